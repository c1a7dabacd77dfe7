from django.urls import path

from sevenmarks.desk.printing import views

app_name = "printing"
urlpatterns = [
    path("blank/", views.blank_page, name="blank"),
    path("documents/<uuid:job_id>/", views.job_page, name="job"),
    path("documents/<uuid:job_id>/file/", views.job_file, name="file"),
    path("<slug:slug>/print/", views.print_page, name="page"),
    path("<slug:slug>/print/logo-<slug:version>.png", views.logo, name="logo"),
]
