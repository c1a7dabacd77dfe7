"""Everything that a phone shows, in one reply."""

import json
from functools import lru_cache
from typing import Any

from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.renderers import JSONRenderer

from scoring.notation import write_rules
from scoring.sides import Side
from scoring.wording import describe_rules
from sevenmarks.showing.phone_standing import describe_standing
from sevenmarks.showing.phone_tags import seconds_between_polls
from sevenmarks.showing.prospects import say_prospect
from sevenmarks.showing.shapes.base import Line, Shape
from sevenmarks.showing.shapes.matches import ClockSerializer, MatchSerializer
from sevenmarks.showing.shapes.notation import RulesSerializer, choice
from sevenmarks.showing.timetable import next_up
from sevenmarks.web.pairing import standby_address
from tournaments.actors import Actor
from tournaments.models import Tournament, TournamentStatus
from tournaments.models.results import LONGEST_DEVICE
from tournaments.queries import often
from tournaments.queries.clocks import match_clock
from tournaments.queries.matches import MatchView, views_of
from tournaments.queries.phones import PhoneDay, Standing, phone_day


class PhoneMatchSerializer(MatchSerializer):
    """As it is for every phone, with its tournament in the context. `side` and `heard` are then put in for each."""

    side = choice(Side, default=None, allow_null=True, help_text="The team’s own; null for a score sheet’s key.")
    rules = serializers.SerializerMethodField()
    house_rules = serializers.SerializerMethodField(help_text="The rules in sentences.")
    minutes = serializers.IntegerField(
        source="stage.minutes_on_the_clock", allow_null=True, help_text="For each game, or the whole stage."
    )
    level_games = serializers.BooleanField(source="stage.rules.level_games")
    clock = serializers.SerializerMethodField()
    heard = serializers.IntegerField(
        default=0, help_text="How many sheets are stored from `device`. Fewer than it sent means a restored backup."
    )

    @extend_schema_field(RulesSerializer)
    def get_rules(self, match: MatchView) -> dict[str, Any]:
        return write_rules(match.rules)

    def get_house_rules(self, match: MatchView) -> list[str]:
        return describe_rules(match.rules)

    @extend_schema_field(ClockSerializer(allow_null=True))
    def get_clock(self, match: MatchView) -> dict[str, Any] | None:
        clock = match_clock(self.context["tournament"], match)
        return ClockSerializer.write(clock) if clock else None


def _matches_as_json(day: PhoneDay) -> list[dict[str, Any]]:
    """A hand sends four phones for all their matches, of which one has changed, and that one alike for all."""
    tournament = day.tournament
    versions = {match.id.hex: (match.version, tournament.notice_version) for match in day.matches}
    known = {key: kept for key, (version, *kept) in cache.get_many(versions).items() if version == versions[key]}
    if stale := [match.id for match in day.matches if match.id.hex not in known]:
        for view in views_of(often.matches_at_tables(stale)):
            key, sides = view.id.hex, {team.id: str(view.side_of(team.id)) for team in view.teams}
            # As text, which is smaller than a pickle and quicker to read back.
            known[key] = [sides, JSONRenderer().render(PhoneMatchSerializer.write(view, tournament=tournament))]
            cache.set(key, (versions[key], *known[key]))
    own = []
    for match in day.matches:
        if match.id.hex in known:
            sides, text = known[match.id.hex]
            side = sides.get(day.entry.pk) if day.entry else None
            own.append({**json.loads(text), "side": side, "heard": day.heard.get(match.id, 0)})
    return own


@lru_cache
def _standings_path(slug: str) -> str:
    return reverse("hall:standings", args=[slug])


class PhoneEventSerializer(Shape):
    id = serializers.UUIDField(source="uuid")
    name = serializers.CharField()
    status = choice(TournamentStatus)
    needs_acceptance = serializers.BooleanField()
    practice = serializers.BooleanField(source="is_practice")
    standings_page = serializers.SerializerMethodField(help_text="Its path on this server; null for a private event.")

    def get_standings_page(self, tournament: Tournament) -> str | None:
        return _standings_path(tournament.slug) if tournament.is_public else None


class PhoneTeamSerializer(Shape):
    number = serializers.IntegerField()
    name = serializers.CharField(source="shown_name")


class PhoneStandingSerializer(Shape):
    rank = serializers.IntegerField(source="row.rank", allow_null=True)
    wins = serializers.IntegerField(source="row.record.wins")
    losses = serializers.IntegerField(source="row.record.losses")
    summary = serializers.SerializerMethodField(help_text="Where the team stands against the cut.")
    needs = serializers.CharField(default="", help_text="In the last round before a cut, what is proved to do.")
    chance = serializers.CharField(default="", help_text="Of making the cut, and how that is estimated.")

    def get_summary(self, standing: Standing) -> str:
        return describe_standing(standing)

    def to_representation(self, instance: Standing) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if said := say_prospect(instance.row, instance.table, instance.tournament):
            shown["needs"] = f"{said.sentence}."
            shown["chance"] = said.chance and f"Your chance: {said.chance}, if all teams are equal."
        return shown


class PhoneDaySerializer(Shape):
    now = serializers.SerializerMethodField(help_text="The server’s time, which clocks are read against.")
    event = PhoneEventSerializer(source="tournament")
    announcement = serializers.CharField(source="tournament.announcement")
    next_up = serializers.SerializerMethodField(help_text="A break under way, or when the next round should start.")
    team = PhoneTeamSerializer(source="entry", allow_null=True)
    standing = PhoneStandingSerializer(allow_null=True)
    matches = serializers.SerializerMethodField(help_text="In playing order.")
    poll_seconds = serializers.SerializerMethodField(help_text="The least time to leave between polls.")

    standby = serializers.SerializerMethodField(help_text="Where to turn if this server stops answering, or empty.")

    def get_standby(self, day: PhoneDay) -> str:
        return standby_address()

    def get_next_up(self, day: PhoneDay) -> str:
        return next_up(day.tournament)

    def get_poll_seconds(self, day: PhoneDay) -> float:
        return seconds_between_polls(day)

    @extend_schema_field(PhoneMatchSerializer(many=True))
    def get_matches(self, day: PhoneDay) -> list[dict[str, Any]]:
        return _matches_as_json(day)

    @extend_schema_field(serializers.DateTimeField)
    def get_now(self, day: PhoneDay) -> str:
        return timezone.now().isoformat(timespec="milliseconds")


class PhoneQuery(Shape):
    device = Line(max_length=LONGEST_DEVICE, default="", allow_blank=True, help_text="As sent with its sheets.")


def day_as_json(phone: Actor, device: str = "") -> dict[str, Any]:
    day = phone_day(phone, device)
    return PhoneDaySerializer.write(day)
