"""Teams that agree to share a knockout's top prizes."""

from tournaments.actions.acting import Act, Reach, acting
from tournaments.actors import Actor
from tournaments.models import Stage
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
        before, stage.splitting, stage.lapsed_split = stage.splitting, numbers, []
        stage.save(update_fields=["splitting", "lapsed_split"])
        did = f"{name_numbers(numbers).capitalize()} split the top prizes" if wanted else "Took back the split"
        act.record("split-prizes", f"{did} of {stage.lower_name}", before=before, after=numbers, reason=reason)


def review_split(act: Act, stage: Stage) -> None:
    """It is off once another team can win, or has won, and on again once its own teams are the ones at the top."""
    if stage.splitting and not _at_the_top(stage, places=1) <= set(stage.splitting):
        stage.splitting, stage.lapsed_split = [], stage.splitting
        act.remark = "The split of the prizes is off, since another team can now win"
    elif stage.lapsed_split and _at_the_top(stage, places=len(stage.lapsed_split)) == set(stage.lapsed_split):
        stage.splitting, stage.lapsed_split = stage.lapsed_split, []
        act.remark = "The split of the prizes is on again"
    else:
        return
    stage.save(update_fields=["splitting", "lapsed_split"])
    act.reach = Reach.EVERYONE


def _at_the_top(stage: Stage, places: int) -> set[int]:
    """Those who can still win, or have one of the first `places`."""
    placed = (row.team for row in standings(stage).rows if row.rank and row.rank <= places)
    return {team.number for team in (*in_the_running(stage), *placed)}
