"""A sheet from the desk counts at once and settles any dispute, but must be made from the sheet in force."""

from scoring.notation import read_content
from scoring.reconcile import Verdict
from scoring.sheets import Content, Forfeit, changes_a_penalty
from tournaments.actions.acting import Act
from tournaments.actions.games import accept, lower_flags, put_in_force
from tournaments.actions.sheets.offers import Offer, begin, store
from tournaments.models import AcceptedBy, FlagKind, Game, Match, Progress
from tournaments.queries.access import directs
from tournaments.queries.games import series_of
from tournaments.refusals import Conflict, NotAllowed


def take_from_desk(act: Act, match: Match, game: Game | None, offer: Offer, content: Content) -> Verdict:
    if offer.sitting not in (None, match.sitting):
        raise Conflict("stale", "Other teams have been put in this match since you opened it.")
    begin(act, match)
    rules = match.rules
    if offer.based_on != (game.sheet_id if game else None):
        now = f"now stands at {game.score_a}–{game.score_b}" if game else "now has no score"
        raise Conflict("stale", f"Someone else has changed this game, which {now}. Look again before saving.")
    if game is None:
        _check_turn(match, offer.game_number)
    is_same = game is not None and read_content(game.sheet.content, rules) == content
    act.is_correction = game is not None and not is_same
    _check_standing(act, match, game, offer, content)
    verdict = Verdict.AGREED if is_same else Verdict.ACCEPTED
    sheet = store(act, match, offer, content, verdict)
    if game is None or not is_same:
        game = put_in_force(match, sheet, content, game)
    accept(game, content, rules, AcceptedBy.DESK)
    lower_flags(act, match.flags.filter(game_number=offer.game_number).exclude(kind=FlagKind.JUDGE))
    return verdict


def _check_standing(act: Act, match: Match, game: Game | None, offer: Offer, content: Content) -> None:
    """A volunteer types scores and mends slips. Anything that takes a judgement is the director's."""
    in_force = read_content(game.sheet.content, match.rules) if game else None
    if isinstance(content, Forfeit) or (game and game.is_forfeit):
        judgement = "record or change a forfeit"
    elif changes_a_penalty(content, in_force, match.rules):
        judgement = "give or lift the director’s penalty"
    elif offer.later:
        judgement = "keep or replay later matches"
    elif match.stage.closed_at:
        judgement = "change a score after the cut"
    elif match.progress == Progress.DISPUTED:
        judgement = "settle a dispute"
    else:
        return
    if not (act.actor.user and directs(act.actor.user, act.tournament)):
        raise NotAllowed("director_only", f"Only a director can {judgement}.")


def _check_turn(match: Match, number: int) -> None:
    games = list(match.games.all())
    if series_of(games, match.best_of).is_over:
        raise Conflict("match_over", f"The match was already decided, so there is no game {number}.")
    if number > len(games) + 1:
        raise Conflict("game_out_of_turn", f"Enter game {len(games) + 1} before game {number}.")
