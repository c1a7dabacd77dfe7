from contextlib import nullcontext

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from hypothesis import HealthCheck, settings
from rest_framework.authtoken.models import Token

from players.models import User
from tests.support.clients import Api
from tests.support.postgresql import postgresql_server
from tournaments.actions.accounts import ensure_organiser

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The run on PostgreSQL repeats only the tests that use this process's database, and no browser."""
    if connection.vendor == "postgresql":
        items[:] = [item for item in items if "db" in item.fixturenames or item.get_closest_marker("django_db")]
        items[:] = [item for item in items if not item.get_closest_marker("chromium")]


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    with postgresql_server(connection.settings_dict["PORT"]) if connection.vendor == "postgresql" else nullcontext():
        yield


@pytest.fixture(autouse=True)
def empty_caches():
    for cache in caches.all():
        cache.clear()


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
