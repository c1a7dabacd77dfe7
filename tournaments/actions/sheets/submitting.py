from uuid import UUID, uuid4

from scoring.errors import Impossible
from scoring.notation import read_content, write_content
from scoring.reconcile import Verdict
from scoring.sheets import Content, Forfeit, HandByHand, result
from scoring.sides import Score
from tournaments.actions.acting import Act, Reach, acting
from tournaments.actions.games import update_match
from tournaments.actions.holding_over import release
from tournaments.actions.resolving import Later
from tournaments.actions.settling import settle
from tournaments.actions.sheets.from_desk import take_from_desk
from tournaments.actions.sheets.from_phones import side_of_sender, take_from_phone
from tournaments.actions.sheets.offers import Offer
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import Entry, Location, Match, Sheet
from tournaments.queries import often
from tournaments.queries.games import game_of
from tournaments.queries.matches import names_in
from tournaments.refusals import BadInput, Conflict
from tournaments.turns import writing

OUTCOMES = {
    Verdict.ACCEPTED: "",
    Verdict.AGREED: ", which agrees",
    Verdict.CONFLICT: ", which disagrees with the other phone",
    Verdict.HELD: ", held for the director",
}


def submit_sheet(match: Match, offer: Offer, actor: Actor) -> Verdict:
    """Sending the same sheet again changes nothing, and gives the same verdict."""
    with acting(match.tournament_id, actor) as act:
        match = _fresh(match)
        side = "" if actor.user else side_of_sender(match, offer, actor)
        content = _read(match, offer)
        if earlier := often.sheet.first(offer.id):
            verdict = _verdict_again(earlier, match, offer, content)
            if not earlier.is_held_over:
                return verdict
            release(earlier)
        game = game_of(match, offer.game_number)
        was_accepted = bool(game and game.accepted_by)
        before = game and {"sheet": str(game.sheet_id), "score": {"a": game.score_a, "b": game.score_b}}
        if actor.user:
            verdict = take_from_desk(act, match, game, offer, content)
        else:
            verdict = take_from_phone(act, match, game, offer, content, side)
        outcome = result(content, match.rules)
        if _update(act, match):
            act.reach = Reach.EVERYONE if was_accepted else Reach.STANDINGS
            _check_it_can_go_on(match)
            settle(act, *([match.stage] if match.stage.is_knockout else []), later=offer.later)
        else:
            # Each game of a series adds to the hall's clock.
            moves_clock = match.best_of > 1 and (was_accepted or outcome.winner)
            act.reach = Reach.STANDINGS if moves_clock else Reach.OWN_MATCHES
        act.record(
            "sheet" if actor.user else "phone-sheet",
            f"{_describe(match, offer, content, outcome.score)}{OUTCOMES[verdict]}",
            before=before,
            after={"sheet": str(offer.id), "score": {"a": outcome.score.a, "b": outcome.score.b}},
            reason=offer.reason,
            entry=actor.entry,
            match_id=match.pk,
        )
    return verdict


def restore_sheet(
    sheet: Sheet, actor: Actor, *, later: Later | None = None, reason: str = "", based_on: UUID | None = None
) -> None:
    """Put an earlier sheet's content in force again, as a new sheet. `based_on` is the one in force, as last seen."""
    with writing():
        match = _fresh(sheet.match)
        if sheet.sitting != match.sitting:
            raise Conflict("other_teams", "That score is from when other teams were in this match. Type the right one.")
        game = game_of(match, sheet.game_number)
        based_on = based_on or (game.sheet_id if game else None)
        reason = reason or f"Restored the sheet from {Actor(user=sheet.user, entry=sheet.entry).name}"
        offer = Offer(uuid4(), sheet.game_number, sheet.content, based_on, False, reason, later, sitting=match.sitting)
        submit_sheet(match, offer, actor)


def _fresh(match: Match) -> Match:
    found = often.match_in_round.first(match.pk)
    if found is None:
        raise Conflict("not_played", "This match is no longer in the draw.")
    return found


def _update(act: Act, match: Match) -> bool:
    """Gives whether its result changed. One that has not begun can only have gained a held sheet's flag."""
    if match.called_at:
        return update_match(act, match)
    Match.objects.filter(pk=match.pk).update(version=act.revision)
    return False


def _check_it_can_go_on(match: Match) -> None:
    """A change that reopens a match would otherwise leave the opponents waiting for a team that has gone home."""
    slots = [] if match.location == Location.LEFT else often.slots([match.pk])
    entries = [entry for slot in slots for entry in slot.entries]
    if entries and (gone := Entry.objects.filter(pk__in=entries).exclude(withdrawn_in=None).first()):
        detail = (
            f"{gone.shown_name} withdrew, so this match cannot be reopened. Reinstate them first, or give it a result."
        )
        raise Conflict("withdrawn", detail)


def _read(match: Match, offer: Offer) -> Content:
    if not 1 <= offer.game_number <= match.best_of:
        length = "a single game" if match.best_of == 1 else f"best of {match.best_of}"
        raise BadInput("no_such_game", f"This match is {length}, so it has no game {offer.game_number}.")
    try:
        return read_content(offer.content, match.rules)
    except Impossible as error:
        raise BadInput("impossible", str(error)) from None


def _verdict_again(earlier: Sheet, match: Match, offer: Offer, content: Content) -> Verdict:
    sent = (match.pk, offer.game_number, offer.based_on, offer.confirmed, write_content(content))
    if sent != (earlier.match_id, earlier.game_number, earlier.based_on, earlier.confirmed, earlier.content):
        raise Conflict(
            "id_reused", "A different sheet was already sent with this id. Give each sheet an id of its own."
        )
    return Verdict(earlier.verdict)


def _describe(match: Match, offer: Offer, content: Content, score: Score) -> str:
    place = match.title or match.round.name
    place += f", table {match.table.number}" if match.table else ""
    place += f", game {offer.game_number}" if match.best_of > 1 else ""
    names = names_in(match)
    place += f", {names.a} v {names.b}"
    if isinstance(content, Forfeit):
        who = names[content.by] if content.by else "both teams"
        return f"{place}: {who} forfeited{' this game' * content.this_game_only}"
    after = f" after {counted(len(content.hands), 'hand')}" if isinstance(content, HandByHand) else ""
    return f"{place}: {score.a}–{score.b}{after}"
