"""The one settings file. With no environment set, it suits a laptop in a hall; docs/hosting.md lists the rest."""

import os
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from csp.constants import NONE, SELF

from sevenmarks.serving.data_folder import data_folder, stored_secret
from tournaments.journal import PRAGMAS

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and the manual inside the package; a checkout keeps them beside it.
BUNDLED = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_FOLDER = data_folder()
SECRET_KEY = os.environ.get("SEVENMARKS_SECRET") or stored_secret(DATA_FOLDER)
DEBUG = os.environ.get("SEVENMARKS_DEBUG") == "1"
# Set by `sevenmarks demo` alone: its desk opens from a link, with no password.
IS_DEMO = os.environ.get("SEVENMARKS_DEMO") == "1"

# A hosted site names its one address. A laptop answers to whatever address the hall's router gave it.
PUBLIC_URL = os.environ.get("SEVENMARKS_URL", "").rstrip("/")
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "127.0.0.1", "localhost"] if PUBLIC_URL else ["*"]
TRUSTED_PROXIES = [
    ip_network(each, strict=False) for each in os.environ.get("SEVENMARKS_PROXIES", "").replace(",", " ").split()
]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
else:
    # Browsers ignore this header on plain http, and complain about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "sevenmarks",
    "tournaments",
    "players",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    # Not "rest_framework" itself: it has only pages for browsing, whose tags would load all of it into the worker.
    "rest_framework.authtoken",
    "drf_spectacular",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "sevenmarks.web.middleware.require_a_whole_body",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "sevenmarks.web.errors.explain_wrong_method",
    "sevenmarks.web.middleware.watch_for_replacements",
    "sevenmarks.web.middleware.DatabaseTrouble",
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: [SELF] for name in ("default-src", "form-action")},
        **{name: [NONE] for name in ("object-src", "base-uri", "frame-ancestors")},
        "img-src": [SELF, "data:"],
    }
}
SILENCED_SYSTEM_CHECKS = [
    "security.W002",  # The Content-Security-Policy forbids framing.
    "security.W005",  # HSTS for a host's other subdomains is not ours to decide,
    "security.W021",  # and nor is preloading its domain.
]
# Some forms have two fields for each team. A request's size is limited anyway.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000
ROOT_URLCONF = "sevenmarks.urls"
WSGI_APPLICATION = "sevenmarks.wsgi.application"

DATABASES: dict[str, Any]
if database_url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.parse(database_url, conn_max_age=None, conn_health_checks=True)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / "sevenmarks.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "init_command": PRAGMAS,
                # A deferred transaction that starts to write fails at once instead of waiting its turn.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# With it, documents are Celery tasks for `sevenmarks worker`. Without, `serve` makes them in a child process.
REDIS_URL = os.environ.get("REDIS_URL", "")
CACHES: dict[str, Any] = {
    # Matches as phones are sent them. Each has its version, so every process can keep its own and none is stale.
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 10_000, "CULL_FREQUENCY": 20},
    },
}

# With no host, no e-mail is queued, and the desk says so.
EMAIL_HOST = os.environ.get("SEVENMARKS_SMTP_HOST", "")
EMAIL_HOST_USER = os.environ.get("SEVENMARKS_SMTP_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("SEVENMARKS_SMTP_PASSWORD", "")
EMAIL_USE_SSL = os.environ.get("SEVENMARKS_SMTP_SECURITY") == "tls"
EMAIL_USE_TLS = os.environ.get("SEVENMARKS_SMTP_SECURITY") not in ("tls", "none")
EMAIL_PORT = int(os.environ.get("SEVENMARKS_SMTP_PORT") or (465 if EMAIL_USE_SSL else 587))
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = os.environ.get("SEVENMARKS_SMTP_FROM") or EMAIL_HOST_USER

AUTH_USER_MODEL = "players.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "desk:sign-in"
LOGIN_REDIRECT_URL = "desk:home"
LOGOUT_REDIRECT_URL = "hall:home"
SESSION_COOKIE_AGE = 60 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "sevenmarks.web.errors.expired_form"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BUNDLED / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "sevenmarks.web.access.desk_tournament",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "sevenmarks.templatetags.events",
                "sevenmarks.templatetags.pieces",
            ],
        },
    }
]
FORM_RENDERER = "sevenmarks.web.forms.Renderer"

STATIC_URL = "/static/"
# A download comes with an empty database and collected static files, which take a laptop ten seconds to make.
READY_MADE = PACKAGE / "ready-made"
STATIC_ROOT = (READY_MADE if READY_MADE.exists() else DATA_FOLDER) / "static"
STORAGES = {"staticfiles": {"BACKEND": "sevenmarks.serving.static_storage.HashedModules"}}
WHITENOISE_ALLOW_ALL_ORIGINS = False

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = "America/Chicago"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"without_keys": {"()": "sevenmarks.web.logs.WithoutKeys"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "without_keys"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Every refusal would otherwise be logged, with any key in its address.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "sevenmarks.api.authentication.TeamKeyAuthentication",
        "sevenmarks.api.authentication.MatchKeyAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["sevenmarks.api.previews.PreviewIsOffered"],
    "DEFAULT_PARSER_CLASSES": ["sevenmarks.api.parsing.ObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "sevenmarks.api.schema.SchemaWithRefusals",
    "EXCEPTION_HANDLER": "sevenmarks.api.refusals.handle",
    # Escaping keeps a reply valid whatever text a refusal quotes back.
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Seven Marks",
    "DESCRIPTION": "Scorekeeping for Texas 42 tournaments.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay in place, instead of becoming components with invented names.
    "POSTPROCESSING_HOOKS": [],
}
