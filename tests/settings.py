"""The real settings, kept away from the data folder of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

from tests.support.postgresql import url_at
from tests.support.server import free_port

os.environ["SEVENMARKS_DATA"] = tempfile.mkdtemp(prefix="sevenmarks-tests-")
atexit.register(shutil.rmtree, os.environ["SEVENMARKS_DATA"], ignore_errors=True)
# The first process to get here outlasts the workers that it starts.
os.environ.setdefault("SEVENMARKS_TEST_RUN", os.environ["SEVENMARKS_DATA"])
os.environ.pop("DATABASE_URL", None)
os.environ.pop("REDIS_URL", None)
os.environ.pop("SEVENMARKS_SMTP_HOST", None)
if os.environ.get("TEST_DATABASE") == "postgresql":
    os.environ["DATABASE_URL"] = url_at(free_port())

from sevenmarks.settings import *  # noqa: E402, F403
from sevenmarks.settings import DATABASES, STATIC_ROOT  # noqa: E402

REDIS_URL = ""
STATIC_ROOT.mkdir()
if "DATABASE_URL" not in os.environ:
    # One connection runs every query of the site, and would keep preparing each again.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
