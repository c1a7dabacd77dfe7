from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpResponse
from django.urls import path

app_name = "desk"
urlpatterns = [
    path("", lambda r: HttpResponse(), name="home"),
    path("first/<slug:secret>/", lambda r: HttpResponse(), name="first-account"),
    path("join/<slug:key>/", lambda r: HttpResponse(), name="join"),
    path("sign-in/", LoginView.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("<slug:slug>/phones/", lambda r: HttpResponse(), name="phones"),
]
