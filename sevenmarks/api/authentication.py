"""`Authorization: Team …` and `Match …`, for phones. Organisers use the framework's own tokens."""

from abc import ABC, abstractmethod

from django.contrib.auth.models import AnonymousUser
from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from tournaments.actors import Actor
from tournaments.queries.phones import entry_with_key, match_with_key


class KeyAuthentication(BaseAuthentication, ABC):
    keyword: str

    @abstractmethod
    def actor_for(self, key: str) -> Actor | None: ...

    def authenticate(self, request: Request) -> tuple[AnonymousUser, Actor] | None:
        keyword, _, key = get_authorization_header(request).decode("latin-1").partition(" ")
        if keyword.lower() != self.keyword.lower():
            return None
        actor = self.actor_for(key.strip())
        if actor is None:
            raise AuthenticationFailed("This key is not known here. Ask at the desk for a new card.", "unknown_key")
        return AnonymousUser(), actor


class TeamKeyAuthentication(KeyAuthentication):
    keyword = "Team"

    def actor_for(self, key: str) -> Actor | None:
        entry = entry_with_key(key)
        return Actor(entry=entry) if entry else None


class MatchKeyAuthentication(KeyAuthentication):
    keyword = "Match"

    def actor_for(self, key: str) -> Actor | None:
        match = match_with_key(key)
        return Actor(match=match) if match else None
