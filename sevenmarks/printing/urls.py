from django.urls import path

from sevenmarks.printing import views

app_name = "printing"
urlpatterns = [
    path("desk/blank/", views.blank_page, name="blank"),
    path("desk/documents/<uuid:job_id>/", views.job_page, name="job"),
    path("desk/documents/<uuid:job_id>/file/", views.job_file, name="file"),
    path("desk/<slug:slug>/print/", views.print_page, name="page"),
    path("desk/<slug:slug>/print/logo-<slug:version>.png", views.logo, name="logo"),
]
