"""Keeping the sheets that an event has and its file lacks, when the file takes its place."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4

from scoring.notation.fields import Json
from scoring.reconcile import Verdict
from tournaments.actions.acting import Act
from tournaments.models import Flag, FlagKind, Game, Sheet, Tournament


@dataclass(frozen=True)
class Newer:
    """A team is known by its number, which outlasts the replacing."""

    sheet: Sheet
    team: int | None
    was_in_force: bool


def newer_sheets(tournament: Tournament, in_file: Collection[UUID]) -> list[Newer]:
    sheets = Sheet.objects.filter(match__tournament=tournament)
    if not (lacking := {pk: revision for pk, revision in sheets.values_list("pk", "revision") if pk not in in_file}):
        return []
    numbers = dict(tournament.entries.values_list("pk", "number"))
    in_force = set(Game.objects.filter(match__tournament=tournament).values_list("sheet", flat=True))
    in_force |= set(Flag.objects.filter(sheet__in=sheets, lowered_at=None).values_list("sheet", flat=True))
    found = (sheet for sheet in sheets.filter(revision__gte=min(lacking.values())) if sheet.pk in lacking)
    return [Newer(sheet, numbers.get(sheet.entry_id or 0), sheet.pk in in_force) for sheet in found]


def hold_over(act: Act, newer: Sequence[Newer]) -> list[Json]:
    """Each game's last word is flagged for the director. Gives the sheets of matches that the file does not have."""
    matches = set(act.tournament.matches.values_list("pk", flat=True))
    entries = dict(act.tournament.entries.values_list("number", "pk"))
    held = [each for each in newer if each.sheet.match_id in matches]
    for each in held:
        each.sheet.entry_id, each.sheet.verdict, each.sheet.is_held_over = (
            entries.get(each.team or 0),
            Verdict.HELD,
            True,
        )
    Sheet.objects.bulk_create(each.sheet for each in held)
    Flag.objects.bulk_create(
        Flag(
            id=uuid4(),
            match_id=sheet.match_id,
            kind=FlagKind.HELD,
            game_number=sheet.game_number,
            sheet=sheet,
            entry_id=sheet.entry_id,
            device=sheet.device,
            raised_at=act.now,
        )
        for sheet in (each.sheet for each in held if each.was_in_force)
    )
    return [as_history(each.sheet) for each in newer if each.sheet.match_id not in matches]


def as_history(sheet: Sheet) -> Json:
    return {"id": str(sheet.pk), "match": str(sheet.match_id), "game": sheet.game_number, **sheet.content}


def release(sheet: Sheet) -> None:
    """Its sender has sent it again, and it is to be judged afresh."""
    Flag.objects.filter(sheet=sheet).delete()
    sheet.delete()
