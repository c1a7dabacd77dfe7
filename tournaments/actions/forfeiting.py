"""The forfeit of a team that leaves in mid-match, and taking it back if the team returns in time."""

from contextlib import suppress
from uuid import uuid4

from django.db import transaction
from django.db.models import Q

from scoring.notation import read_content, write_content
from scoring.reconcile import Verdict
from scoring.sheets import Forfeit
from scoring.sides import Side
from tournaments.actions.acting import Act
from tournaments.actions.games import accept, accept_finished_games, lower_flags, put_in_force, update_match
from tournaments.actions.resolving import resolve_stage
from tournaments.models import OVER, AcceptedBy, Entry, Game, Location, Match, Sheet, Slot
from tournaments.queries.games import game_of
from tournaments.queries.matches import matches_of_entry, slots_holding
from tournaments.queries.steps_back import WITHDREW, is_withdrawal
from tournaments.refusals import Conflict


def finish_what_can_be(act: Act, entry: Entry) -> list[Slot]:
    """Accept its finished games. Gives its side of each match that is still under way after that."""
    own = slots_holding([entry]).filter(match__called_at__isnull=False)
    under_way = list(own.exclude(match__progress__in=OVER).select_related("match__stage"))
    for slot in under_way:
        accept_finished_games(slot.match)
        update_match(act, slot.match)
    return [slot for slot in under_way if slot.match.location != Location.LEFT]


def forfeit(act: Act, match: Match, side: Side) -> None:
    accepted = set(match.games.exclude(accepted_by="").values_list("number", flat=True))
    number, content = next(each for each in range(1, match.best_of + 1) if each not in accepted), Forfeit(side)
    game = game_of(match, number)
    sheet = Sheet.objects.create(
        id=uuid4(),
        match=match,
        sitting=match.sitting,
        game_number=number,
        based_on=game.sheet_id if game else None,
        content=write_content(content),
        verdict=Verdict.ACCEPTED,
        reason=WITHDREW,
        user=act.actor.user,
        revision=act.revision,
        received_at=act.now,
    )
    accept(put_in_force(match, sheet, content, game), content, match.rules, AcceptedBy.DESK)
    lower_flags(act, match.flags.all())
    update_match(act, match)


def forfeit_for_leavers(act: Act, match: Match) -> None:
    """For a match that is under way again, and that a team has left in the meantime."""
    gone = Q(entry__withdrawn_in__isnull=False) | Q(partner__withdrawn_in__isnull=False)
    if match.called_at and match.location != Location.LEFT and (slot := match.slots.filter(gone).first()):
        match.stage.entrants.filter(entry__in=slot.entries).update(has_played_out=False)
        forfeit(act, match, Side(slot.side))


def lift_forfeits(act: Act, entry: Entry, left_in: int) -> None:
    """Of a team that is back. A forfeit stands where its round is over, or its winners are in their next match."""
    games = Game.objects.filter(match__in=matches_of_entry(entry.pk), match__stage__closed_at=None, counts=True)
    for game in games.filter(sheet__revision__gte=left_in).select_related("sheet", "match__stage"):
        if _is_forfeit_by(entry, game) and not _round_is_over(game):
            with suppress(Conflict), transaction.atomic():
                _lift(act, game)


def _is_forfeit_by(entry: Entry, game: Game) -> bool:
    return is_withdrawal(game.sheet) and entry.pk in game.match.slots.get(side=game.sheet.content["forfeit"]).entries


def _round_is_over(game: Game) -> bool:
    """The hall has moved on since the forfeit, and would have to wait for this one table."""
    match, since = game.match, game.sheet.received_at
    if not match.stage.goes_by_rounds:
        return False
    others = Match.objects.filter(round=match.round_id)
    is_played_out = not others.exclude(progress__in=OVER).exists()
    has_ended = is_played_out and others.filter(finished_at__gt=since).exclude(games__sheet__reason=WITHDREW).exists()
    return has_ended or match.stage.rounds.filter(started_at__gt=since).exists()


def _lift(act: Act, game: Game) -> None:
    """Its hands are in force again. If somebody else at the table has left meanwhile, the forfeit becomes theirs."""
    match, lifted = game.match, game.sheet
    if earlier := Sheet.objects.filter(pk=lifted.based_on).first() if lifted.based_on else None:
        put_in_force(match, earlier, read_content(earlier.content, match.rules), game)
    else:
        game.delete()
    match.flags.filter(lowered_at=lifted.received_at).update(lowered_at=None)
    update_match(act, match)
    forfeit_for_leavers(act, match)
    if match.stage.is_knockout:
        resolve_stage(act, match.stage)
