import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sevenmarks.settings")
django = get_wsgi_application()

from sevenmarks.front import Front  # noqa: E402  (it imports models, which need Django set up)

application = Front(django)
