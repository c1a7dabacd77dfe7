"""The floor for writes: the same server and database, with a bare Django view that stores one row.

Run as `sevenmarks` would be, it has only the middleware that gives a reply its length, and answers at /bare/.
"""

import os
import sys
from uuid import uuid4

from django.conf import settings
from django.core.management import execute_from_command_line
from django.http import HttpResponse
from django.urls import include, path
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

PROGRAM = (sys.executable, "-m", __spec__.name)


def store_a_row(request):
    from django.contrib.sessions.models import Session

    from tournaments.turns import writing

    with writing():
        Session.objects.create(session_key=uuid4().hex, session_data=request.body.decode(), expire_date=timezone.now())
    return HttpResponse("{}")


urlpatterns = SimpleLazyObject(lambda: [path("bare/", store_a_row), path("", include("sevenmarks.urls"))])

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "sevenmarks.settings"
    settings.MIDDLEWARE, settings.ROOT_URLCONF = ["django.middleware.common.CommonMiddleware"], __name__
    execute_from_command_line()
