from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz),
    path("api/v1/", include("sevenmarks.api.urls")),
    path("standby/", include("sevenmarks.standby.views")),
    path("desk/", include("sevenmarks.desk.urls")),
    path("", include("sevenmarks.phone.urls")),
    path("", include("sevenmarks.hall.urls")),
]

handler400 = "sevenmarks.web.errors.bad_request"
handler403 = "sevenmarks.web.errors.forbidden"
handler404 = "sevenmarks.web.errors.not_found"
handler500 = "sevenmarks.web.errors.server_error"
