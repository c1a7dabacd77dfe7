import pytest
from django.test import Client
from hypothesis import HealthCheck, settings
from rest_framework.authtoken.models import Token

from players.models import User
from tests.support.clients import Api
from tournaments.actions.accounts import ensure_organiser

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
