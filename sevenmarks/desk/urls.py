from django.http import HttpResponse
from django.urls import path

app_name = "desk"
urlpatterns = [
    path("", lambda r: HttpResponse(), name="home"),
    path("first/<slug:secret>/", lambda r: HttpResponse(), name="first-account"),
]
