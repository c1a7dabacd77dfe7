"""A sheet as it arrives, and the checks that hold whoever sent it."""

from dataclasses import dataclass
from uuid import UUID

from scoring.notation import write_content
from scoring.notation.fields import Json
from scoring.reconcile import Verdict
from scoring.sheets import Content
from tournaments.actions.acting import Act
from tournaments.actions.resolving import Later
from tournaments.actions.rows import insert_row
from tournaments.actions.seating import seat_players
from tournaments.formats.resolver import Presence
from tournaments.models import Match, Progress, Sheet
from tournaments.refusals import Conflict


@dataclass(frozen=True)
class Offer:
    """`device` tells two phones with one key apart. `sitting` and `version` are the match's, as it was last seen."""

    id: UUID
    game_number: int
    content: Json
    based_on: UUID | None = None
    confirmed: bool = False
    reason: str = ""
    later: Later | None = None
    device: str = ""
    sitting: int | None = None
    version: int | None = None
    intent: str = ""


def begin(act: Act, match: Match) -> None:
    """A match that is only waiting for a table begins with its first sheet: its teams have found somewhere to sit."""
    if match.called_at:
        return
    if match.progress == Progress.CALLED_OFF:
        raise Conflict("not_played", f"This match is not played: {match.stage.lower_name} was ended early.")
    if match.is_over:
        raise Conflict("not_played", "This match is not played: one side has no team.")
    if match.slots.exclude(presence=Presence.HERE).exists():
        raise Conflict("not_started", "Both teams of this match are not known yet.")
    if not (match.stage.started_at if match.stage.is_bracket else match.round.started_at):
        raise Conflict("not_started", f"{match.round.name} has not been started at the desk yet.")
    seat_players([match])
    match.called_at = act.now


def store(
    act: Act, match: Match, offer: Offer, content: Content, verdict: Verdict, side: str = "", sitting: int = 0
) -> Sheet:
    sheet = Sheet(
        id=offer.id,
        match=match,
        sitting=sitting or match.sitting,
        game_number=offer.game_number,
        based_on=offer.based_on,
        content=write_content(content),
        confirmed=offer.confirmed,
        intent=offer.intent,
        verdict=verdict,
        reason=offer.reason,
        user=act.actor.user,
        entry=act.actor.entry,
        side=side,
        device=offer.device,
        revision=act.revision,
        received_at=act.now,
    )
    insert_row(sheet)
    return sheet
