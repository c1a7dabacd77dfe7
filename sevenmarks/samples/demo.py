"""An invented championship, stopped in the middle of its third round."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db.models import F
from django.utils import timezone

from players.models import User
from scoring.hands import Contract, Hand
from scoring.notation import read_rules, write_content
from scoring.sheets import Content, FinalScore, HandByHand, result
from scoring.sides import Side
from scoring.simulation import plausible_game
from sevenmarks.samples.teams import sample_teams
from tournaments.actions.accounts import create_first_account
from tournaments.actions.advancing import advance
from tournaments.actions.entries import import_entries
from tournaments.actions.events import NewTournament, create_tournament
from tournaments.actions.flags import raise_flag
from tournaments.actions.sheets import Offer, submit_sheet
from tournaments.actors import Actor
from tournaments.formats.presets import PRESETS
from tournaments.formats.stages import read_stages
from tournaments.models import Entry, FlagKind, Location, Match, Tournament
from tournaments.queries.access import home_club
from tournaments.turns import writing

TEAMS = 147
ROUNDS_PLAYED = 2
MINUTES_A_ROUND = 35
MINUTES_INTO_THE_ROUND = 16
SHARE_ON_PHONES = 0.6
SHARE_FINISHED = 0.25


@dataclass(frozen=True)
class Demo:
    """`on_phone` is a team that is a few hands into its game."""

    director: User
    tournament: Tournament
    on_phone: Entry


def build_demo(password: str) -> Demo:
    random, preset = Random(42), PRESETS["hallettsville"]
    with writing():
        director = create_first_account("Demo director", password)
        club, desk = home_club(director), Actor(director)
        assert club
        new = NewTournament("Sample State Championship", read_stages(preset.stages, read_rules(preset.rules)), seed=42)
        tournament = create_tournament(club, new, desk)
        import_entries(tournament, sample_teams(TEAMS, random), desk)
        for number in range(ROUNDS_PLAYED):
            for match in _start_round(tournament, desk):
                _finish(match, desk, random)
            _backdate(
                tournament, number + 1, MINUTES_INTO_THE_ROUND + (ROUNDS_PLAYED - number) * MINUTES_A_ROUND, random
            )
        first, disputed, judged, unaccepted, *others = _start_round(tournament, desk)
        _send(first, HandByHand(_game(first, random)[:4]), _phone(first))
        _dispute(disputed, random)
        raise_flag(judged, uuid4(), FlagKind.JUDGE, _phone(judged))
        _send(unaccepted, HandByHand(_game(unaccepted, random)), _phone(unaccepted))
        for match in others:
            if random.random() < SHARE_FINISHED:
                _finish(match, desk, random)
            elif random.random() < SHARE_ON_PHONES:
                _send(match, HandByHand(_game(match, random)[: -random.randint(1, 3)]), _phone(match))
        called_at = F("called_at") - timedelta(minutes=MINUTES_INTO_THE_ROUND)
        tournament.matches.filter(round__number=ROUNDS_PLAYED + 1).update(called_at=called_at)
    on_phone = _phone(first).entry
    assert on_phone
    return Demo(director, tournament, on_phone)


def _start_round(tournament: Tournament, desk: Actor) -> list[Match]:
    advance(tournament, desk)
    return list(tournament.matches.filter(location=Location.TABLE).select_related("stage").order_by("table__number"))


def _game(match: Match, random: Random) -> tuple[Hand, ...]:
    return plausible_game(random, match.rules)


def _phone(match: Match, side: Side = Side.A) -> Actor:
    return Actor(entry=match.slots.get(side=side).entry)


def _send(match: Match, content: Content, sender: Actor, *, confirmed: bool = False) -> None:
    submit_sheet(match, Offer(uuid4(), 1, write_content(content), confirmed=confirmed), sender)


def _finish(match: Match, desk: Actor, random: Random) -> None:
    hands = HandByHand(_game(match, random))
    if random.random() < SHARE_ON_PHONES:
        _send(match, hands, _phone(match), confirmed=True)
    else:
        _send(match, FinalScore(result(hands, match.rules).score), desk)


def _dispute(match: Match, random: Random) -> None:
    agreed = _game(match, random)[:3]
    for side in Side:
        _send(match, HandByHand((*agreed, Contract(Side.A, 31, made=side is Side.A))), _phone(match, side))


def _backdate(tournament: Tournament, round_number: int, minutes_ago: int, random: Random) -> None:
    """So that the forecast has a pace to go by."""
    played = list(tournament.matches.filter(round__number=round_number).exclude(called_at=None).order_by("number"))
    began = timezone.now() - timedelta(minutes=minutes_ago)
    for match in played:
        match.called_at, match.finished_at = began, began + timedelta(minutes=random.randint(16, 31))
    Match.objects.bulk_update(played, ["called_at", "finished_at"])
