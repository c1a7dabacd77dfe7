"""Checking the scores that were typed against the pile of paper."""

from scoring.sides import BySide, Score
from tournaments.actions.acting import Reach, acting
from tournaments.actors import Actor
from tournaments.models import Match
from tournaments.queries.matches import name_match
from tournaments.refusals import Conflict


def check_score(match: Match, game_number: int, on_paper: Score, actor: Actor) -> None:
    """The score is typed a second time, unseen, so that a slip cannot be waved through."""
    with acting(match.tournament_id, actor) as act:
        game = match.games.filter(number=game_number).exclude(accepted_by="").first()
        if game is None:
            raise Conflict("no_score", "This game has no final score to check yet.")
        if (game.score_a, game.score_b) != tuple(on_paper):
            raise Conflict(
                "scores_differ",
                describe_difference(BySide(game.score_a, game.score_b), on_paper),
                score={"a": game.score_a, "b": game.score_b},
            )
        if not game.is_checked:
            game.is_checked = True
            game.save(update_fields=["is_checked"])
            Match.objects.filter(pk=match.pk).update(version=act.revision)
            act.reach = Reach.OWN_MATCHES
            act.record("check", f"Checked {on_paper.a}–{on_paper.b} for {name_match(match)}", match_id=match.pk)


def describe_difference(saved: Score, on_paper: Score) -> str:
    return f"The desk has {saved.a}–{saved.b}, and the paper says {on_paper.a}–{on_paper.b}."
