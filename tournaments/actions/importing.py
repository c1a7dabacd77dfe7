"""Opening an event that was exported, here or on another server."""

from collections.abc import Iterator
from itertools import chain
from typing import IO, Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError
from django.utils import timezone

from players.models import Club, User
from scoring.errors import Impossible
from scoring.notation import read_content
from tournaments.actions.acting import Act, acting
from tournaments.actions.entries import unused_codes
from tournaments.actions.events import free_slug
from tournaments.actions.games import mark_counting_games
from tournaments.actions.naming import tell_entries_apart
from tournaments.actions.practice import roster_for
from tournaments.actors import Actor
from tournaments.archive.loading import PEOPLE_TABLES, Loader
from tournaments.archive.reading import Batch, damaged, is_from_a_later_release, read_batches, too_new
from tournaments.archive.tables import event_tables
from tournaments.models import Entry, NumberedCard, Sheet, Tournament
from tournaments.queries.access import directs
from tournaments.queries.attention import attention
from tournaments.queries.floor import floor
from tournaments.queries.forecast import forecast
from tournaments.queries.standings import standings
from tournaments.refusals import Conflict
from tournaments.turns import writing

# What a file that was edited by hand can bring about, however it is well formed.
SIGNS_OF_DAMAGE = (
    ArithmeticError, AssertionError, AttributeError, DataError, Impossible, IntegrityError, LookupError,
    ObjectDoesNotExist, StopIteration, TypeError, ValidationError, ValueError,
)  # fmt: skip


def import_event(file: IO[bytes], club: Club, user: User, *, replace: bool = False) -> Tournament:
    """All or nothing. Teams keep their keys, and matches and sheets their ids, so that phones carry on."""
    batches = read_batches(file)
    try:
        people = []
        while (batch := next(batches)).table in PEOPLE_TABLES:
            people.append(batch)
        with writing():
            return _load(people, batch, batches, club, user, replace)
    except SIGNS_OF_DAMAGE as error:
        # The file is whole, so what makes no sense here may be a later release's format, tiebreak or choice.
        raise (too_new() if is_from_a_later_release(file) else damaged("its parts do not fit together")) from error


def _load(people: list[Batch], head: Batch, rest: Iterator[Batch], club: Club, user: User, replace: bool) -> Tournament:
    (row,) = head.rows
    settings = Loader(club).values(Tournament, row)
    existing = Tournament.objects.select_for_update().filter(uuid=settings["uuid"]).first()
    if existing and not (replace and directs(user, existing)):
        raise _already_here(existing, user)
    tournament = (
        _emptied(existing) if existing else Tournament.objects.create(club=club, slug=free_slug(settings["slug"]))
    )
    revision = max(tournament.revision, settings["revision"])
    # A phone's reaching the old computer says nothing of this one.
    own = {"slug": tournament.slug, "revision": revision, "proven_address": ""}
    Tournament.objects.filter(pk=tournament.pk).update(**settings | own)
    loader, recoded = Loader(tournament.club), 0
    loader.ids[Tournament][row["id"]] = tournament.pk
    tournament.refresh_from_db()
    loader.load_people(people, roster_for(tournament))
    for batch in rest:
        recoded += _recode(batch.rows) if batch.table in ("entry", "numberedcard") else 0
        loader.load(batch)
    with acting(tournament.pk, Actor(user)) as act:
        act.tournament.matches.update(version=act.revision)
        _work_out_again(act)
        _read_through(act.tournament)
        summary = "Replaced the event from a file" if existing else "Opened the event from a file"
        act.record("open", summary + (f". Short codes in use here, and so changed: {recoded}" if recoded else ""))
    return act.tournament


def _already_here(existing: Tournament, user: User) -> Conflict:
    if not directs(user, existing):
        return Conflict("already_here", "That event is already on this server, under another club.")
    last = timezone.localtime(existing.changes.latest("revision").at, ZoneInfo(existing.time_zone))
    detail = f"{existing.name} is already here, last changed on {last:%B} {last.day} at {last:%H:%M}."
    return Conflict("already_here", detail, slug=existing.slug)


def _emptied(tournament: Tournament) -> Tournament:
    """Its address and its helpers stay."""
    tournament.printed_pieces.all().delete()
    for table in reversed(event_tables()[1:]):
        table.rows_of(tournament).delete()
    return tournament


def _recode(rows: list[dict[str, Any]]) -> int:
    """Short codes are unique on a server, and once in a great while another event here has one of these."""
    codes = [row["code"] for row in rows]
    keys = [row["key"] for row in rows]
    holders = (model.objects.filter(code__in=codes).exclude(key__in=keys) for model in (Entry, NumberedCard))
    taken = set(chain.from_iterable(each.values_list("code", flat=True) for each in holders))
    clashing = [row for row in rows if row["code"] in taken]
    for row, code in zip(clashing, unused_codes(len(clashing)), strict=True):
        row["code"] = code
    return len(clashing)


def _work_out_again(act: Act) -> None:
    """What an older file does not hold, and what this server's roster may have changed."""
    tell_entries_apart(act)
    for match in act.tournament.matches.exclude(games=None).prefetch_related("games"):
        mark_counting_games(list(match.games.all()), match.best_of)


def _read_through(tournament: Tournament) -> None:
    """Whatever would break a page later is met now, while it can still be refused."""
    ZoneInfo(tournament.time_zone)
    now, stages = timezone.now(), {stage.pk: stage for stage in tournament.stages.all()}
    if not stages:
        raise damaged("it has no plan")
    for stage in stages.values():
        standings(stage)
    in_force = Sheet.objects.filter(match__tournament=tournament, pk__in=tournament.matches.values("games__sheet"))
    for stage_id, content in in_force.values_list("match__stage", "content"):
        read_content(content, stages[stage_id].rules)
    attention(tournament, floor(tournament, now))
    forecast(tournament, now)
