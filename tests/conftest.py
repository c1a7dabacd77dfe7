import gc
from collections import Counter
from contextlib import nullcontext

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from hypothesis import HealthCheck, settings
from rest_framework.authtoken.models import Token

from players.models import User
from sevenmarks.web.throttling import limiter
from tests.support.clients import Api
from tests.support.postgresql import postgresql_server
from tournaments.actions.accounts import ensure_organiser

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if connection.vendor == "postgresql":
        items[:] = filter(_is_repeated_on_postgresql, items)
    if hasattr(config, "workerinput"):
        # The longest files have one or two tests. Started last, they would leave the other workers idle.
        tests_in = Counter(item.path for item in items)
        items.sort(key=lambda item: tests_in[item.path])


def _is_repeated_on_postgresql(item):
    """Those that use this process's database, unless most of their time goes on a browser or on making PDFs."""
    uses_database = "db" in item.fixturenames or item.get_closest_marker("django_db")
    draws = item.get_closest_marker("chromium") or (item.get_closest_marker("pdf") and item.path.name != "test_jobs.py")
    return uses_database and not draws


def pytest_collection_finish():
    """Everything imported lasts for the whole run, and the collector need not go over it again and again."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    with postgresql_server(connection.settings_dict["PORT"]) if connection.vendor == "postgresql" else nullcontext():
        yield


@pytest.fixture(autouse=True)
def empty_caches():
    cache.clear()
    limiter.cache_clear()


def _api_of(name):
    return Api(f"Token {Token.objects.create(user=ensure_organiser(name)).key}")


def _signed_in(name):
    client = Client()
    client.force_login(User.objects.get(username=name))
    return client


@pytest.fixture
def director(db):
    """The API, as the organiser whose club owns the tournaments of a test."""
    return _api_of("director")


@pytest.fixture
def outsider(db):
    """The API, as the organiser of another club."""
    return _api_of("outsider")


@pytest.fixture
def stranger(db):
    return Api()


@pytest.fixture
def desk(director):
    """The pages, signed in as the director."""
    return _signed_in("director")


@pytest.fixture
def outsiders_desk(outsider):
    return _signed_in("outsider")
