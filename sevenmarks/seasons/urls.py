from django.urls import include, path

from sevenmarks.seasons import desk, public

app_name = "seasons"

at_desk = [
    path("", desk.seasons, name="list"),
    path("new/", desk.new, name="new"),
    path("<int:season_id>/", desk.standings, name="desk"),
    path("<int:season_id>/change/", desk.change, name="change"),
    path("<int:season_id>/remove/", desk.remove, name="remove"),
    path("<int:season_id>/print/", desk.printed, name="print"),
    path("<int:season_id>/seed/<slug:slug>/", desk.seed, name="seed"),
]
urlpatterns = [
    path("desk/club/seasons/", include(at_desk)),
    path("seasons/<int:season_id>/", public.standings, name="public"),
]
