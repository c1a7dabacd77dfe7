"""Teams that agree to share a knockout's top prizes."""

from collections.abc import Sequence

from tournaments.actions.acting import Act, Reach, acting
from tournaments.actors import Actor
from tournaments.models import Progress, Slot, Stage
from tournaments.queries.payouts import in_the_running
from tournaments.queries.standings import standings
from tournaments.queries.teams import name_numbers
from tournaments.refusals import Conflict


def split_prizes(stage: Stage, actor: Actor, *, wanted: bool = True, reason: str = "") -> None:
    """Those who can still win share the top prizes evenly, and play on for the title."""
    with acting(stage.tournament_id, actor) as act:
        stage.refresh_from_db()
        if bool(stage.splitting) == wanted:
            return
        numbers = sorted(team.number for team in in_the_running(stage)) if wanted else []
        if wanted and len(numbers) < 2:
            raise Conflict("no_split", f"{stage.name} is not a knockout with teams still playing for first place.")
        before, stage.splitting = stage.splitting, numbers
        stage.split_basis = {"teams": numbers, "results": _results_of_others(stage, numbers)} if wanted else {}
        stage.save(update_fields=["splitting", "split_basis"])
        did = f"{name_numbers(numbers).capitalize()} split the top prizes" if wanted else "Took back the split"
        act.record("split-prizes", f"{did} of {stage.lower_name}", before=before, after=numbers, reason=reason)


def review_split(act: Act, stage: Stage) -> None:
    """It is off once another team can win, or has won. Undoing that brings it back, and beating that team does not."""
    if not (agreed := stage.split_basis.get("teams")):
        return
    was_on, results = bool(stage.splitting), _results_of_others(stage, agreed)
    is_on = _can_win(stage) <= set(agreed) and (was_on or results == stage.split_basis["results"])
    if is_on:
        stage.split_basis["results"] = results
    stage.splitting = agreed if is_on else []
    stage.save(update_fields=["splitting", "split_basis"])
    if is_on != was_on:
        act.remark = f"The split of the prizes is {'on again' if is_on else 'off, since another team can now win'}"
        act.reach = Reach.EVERYONE


def _can_win(stage: Stage) -> set[int]:
    """Or has won."""
    table = standings(stage)
    if not stage.started_at:
        return {row.team.number for row in table.rows if not row.team.is_withdrawn}
    winners = (row.team for row in table.rows if row.rank == 1)
    return {team.number for team in (*in_the_running(stage, table), *winners)}


def _results_of_others(stage: Stage, agreed: Sequence[int]) -> list[list[int]]:
    """Match, team and whether it won, for both sides of each match that another team played towards first place."""
    played = stage.matches.filter(progress=Progress.DONE, games_played__gt=0).exclude(winner_place=3)
    slots = Slot.objects.filter(match__in=played).values_list("match__number", "entry__number", "side", "match__winner")
    with_others = {match for match, team, *_ in slots if team not in agreed}
    return sorted([match, team, side == winner] for match, team, side, winner in slots if match in with_others)
