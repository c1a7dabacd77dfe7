"""Opening an event that was exported, here or on another server."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError
from django.utils import timezone

from players.models import Club, Player, User
from scoring.errors import Impossible
from scoring.notation import read_content
from tournaments import replacements
from tournaments.actions.acting import Act, acting
from tournaments.actions.entries import unused_codes
from tournaments.actions.erasing import keep_erased
from tournaments.actions.events import free_slug
from tournaments.actions.games import mark_counting_games
from tournaments.actions.holding_over import Newer, hold_over, newer_sheets
from tournaments.actions.naming import tell_entries_apart
from tournaments.actions.practice import roster_for
from tournaments.actions.roster import show_by_initials
from tournaments.actions.rows import update_rows
from tournaments.actors import Actor
from tournaments.archive.loading import PEOPLE_TABLES, Loader
from tournaments.archive.reading import Batch, damaged, is_from_a_later_release, read_batches, too_new
from tournaments.archive.tables import event_tables
from tournaments.models import Entry, NumberedCard, Sheet, Tournament
from tournaments.queries.access import directs, keeps_roster
from tournaments.queries.attention import attention
from tournaments.queries.floor import floor
from tournaments.queries.forecast import forecast
from tournaments.queries.games import progress_in_play
from tournaments.queries.standings import standings
from tournaments.refusals import Conflict
from tournaments.turns import writing

Replacing = Callable[[Tournament], None]
# What a file that was edited by hand can bring about, however it is well formed.
SIGNS_OF_DAMAGE = (
    ArithmeticError, AssertionError, AttributeError, DataError, Impossible, IntegrityError, LookupError,
    ObjectDoesNotExist, StopIteration, TypeError, ValidationError, ValueError,
)  # fmt: skip


def import_event(file: IO[bytes], club: Club, user: User, *, replacing: Replacing | None = None) -> Tournament:
    """All or nothing. Teams keep their keys, and matches and sheets their ids, so that phones carry on.

    An event that is here is replaced only if there is a `replacing`, which is shown it first, under its lock.
    """
    try:
        sheets = (row for batch in read_batches(file) if batch.table == "sheet" for row in batch.rows)
        in_file = {UUID(row["id"]) for row in sheets} if replacing else set()
        people, batches = [], read_batches(file)
        while (batch := next(batches)).table in PEOPLE_TABLES:
            people.append(batch)
        with writing():
            (row,) = batch.rows
            existing = Tournament.objects.select_for_update().filter(uuid=UUID(row["uuid"])).first()
            if existing and not (replacing and directs(user, existing)):
                raise _already_here(existing, user)
            newer = []
            if existing and replacing:
                replacing(existing)
                newer = newer_sheets(existing, in_file)
            tournament, recoded, to_withhold = _load(row, people, batches, club, existing)
            opened = _open(tournament, user, newer, recoded, was_here=bool(existing))
            for player in to_withhold if keeps_roster(user, opened) else ():
                show_by_initials(player, Actor(user), wanted=True)
            return opened
    except SIGNS_OF_DAMAGE as error:
        # The file is whole, so what makes no sense here may be a later release's format, tiebreak or choice.
        raise (too_new() if is_from_a_later_release(file) else damaged("its parts do not fit together")) from error


def _load(
    row: dict[str, Any], people: list[Batch], rest: Iterator[Batch], club: Club, existing: Tournament | None
) -> tuple[Tournament, int, list[Player]]:
    """Also gives how many short codes had to change, and who should now be shown by initials."""
    settings = Loader(club).values(Tournament, row)
    tournament = (
        _emptied(existing) if existing else Tournament.objects.create(club=club, slug=free_slug(settings["slug"]))
    )
    revision = max(tournament.revision, settings["revision"])
    # A phone's reaching the old computer says nothing of this one.
    own = {"slug": tournament.slug, "revision": revision, "replaced_in": revision + 1, "proven_address": ""}
    own["prospects_version"] = tournament.prospects_version
    Tournament.objects.filter(pk=tournament.pk).update(**settings | own)
    replacements.watched().pop(tournament.pk, None)
    loader, recoded = Loader(tournament.club), 0
    loader.ids[Tournament][row["id"]] = tournament.pk
    tournament.refresh_from_db()
    loader.load_people(people, roster_for(tournament))
    for batch in rest:
        recoded += _recode(batch.rows) if batch.table in ("entry", "numberedcard") else 0
        loader.load(batch)
    keep_erased(tournament)
    return tournament, recoded, loader.to_withhold


def _open(tournament: Tournament, user: User, newer: list[Newer], recoded: int, was_here: bool) -> Tournament:
    with acting(tournament.pk, Actor(user)) as act:
        act.tournament.matches.update(version=act.revision)
        unplaced = hold_over(act, newer)
        _work_out_again(act)
        _read_through(act.tournament)
        counts = {
            "Newer sheets held for the director": len(newer) - len(unplaced),
            "Sheets of matches that the file does not have, kept with this line": len(unplaced),
            "Short codes in use here, and so changed": recoded,
        }
        summary = "Replaced the event from a file" if was_here else "Opened the event from a file"
        summary += "".join(f". {words}: {count:,}" for words, count in counts.items() if count)
        act.record("open", summary, before={"sheets": unplaced} if unplaced else None)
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
        match.games_played = mark_counting_games(match, list(match.games.all())).games_played
        if not match.is_over:
            match.progress = progress_in_play(match, list(match.games.all()))
        update_rows([match], ["games_played", "progress"])


def _read_through(tournament: Tournament) -> None:
    """Whatever would break a page later is met now, while it can still be refused."""
    ZoneInfo(tournament.time_zone)
    now, stages = timezone.now(), {stage.pk: stage for stage in tournament.stages.all()}
    if not stages:
        raise damaged("it has no plan")
    for stage in stages.values():
        standings(stage)
    in_force = Sheet.objects.filter(match__tournament=tournament, pk__in=tournament.matches.values("games__sheet"))
    for stage_id, kept_rules, content in in_force.values_list("match__stage", "match__kept_rules", "content"):
        read_content(content, stages[stage_id].rules_for(kept_rules))
    attention(tournament, floor(tournament, now))
    forecast(tournament, now)
