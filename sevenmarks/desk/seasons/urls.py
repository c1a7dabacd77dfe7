from django.urls import path

from sevenmarks.desk.seasons import views

app_name = "seasons"

urlpatterns = [
    path("", views.seasons, name="list"),
    path("new/", views.new, name="new"),
    path("<int:season_id>/", views.standings, name="desk"),
    path("<int:season_id>/change/", views.change, name="change"),
    path("<int:season_id>/paper/", views.paper, name="paper"),
    path("<int:season_id>/remove/", views.remove, name="remove"),
    path("<int:season_id>/print/", views.printed, name="print"),
    path("<int:season_id>/seed/<slug:slug>/", views.seed, name="seed"),
]
