from django.urls import path

from sevenmarks.phone import codes, installing, league, pages

app_name = "phone"
urlpatterns = [
    path("t/<str:key>/", pages.team, name="team"),
    path("t/<str:key>/league/", league.league, name="league"),
    path("t/<str:key>/calendar.ics", league.calendar, name="calendar"),
    path("m/<str:key>/", pages.match, name="match"),
    path("kitchen/", pages.kitchen, name="kitchen"),
    path("code/", codes.code, name="code"),
    path("phone-worker.js", installing.worker, name="worker"),
    path("phone.webmanifest", installing.manifest, name="manifest"),
]
