"""The real settings, kept away from the data folder of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

os.environ["SEVENMARKS_DATA"] = tempfile.mkdtemp(prefix="sevenmarks-tests-")
atexit.register(shutil.rmtree, os.environ["SEVENMARKS_DATA"], ignore_errors=True)

from sevenmarks.settings import *  # noqa: E402, F403
from sevenmarks.settings import STATIC_ROOT  # noqa: E402

REDIS_URL = ""
STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
