from django.http import HttpResponse
from django.urls import path

app_name = "printing"
urlpatterns = [path("desk/<slug:slug>/print/logo-<slug:version>.png", lambda request: HttpResponse(), name="logo")]
