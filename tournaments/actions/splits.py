"""Teams that agree to share a knockout's top prizes."""

from math import inf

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
    """It is off once another team can win, or has won. Undoing that brings it back, and beating that team does not."""
    if not (agreed := stage.splitting or stage.lapsed_split):
        return
    places = _best_places(stage)
    best_outsider = min((place for number, place in places.items() if number not in agreed), default=inf)
    if stage.splitting and best_outsider == 1:
        stage.splitting, stage.lapsed_split = [], agreed
        act.remark = "The split of the prizes is off, since another team can now win"
    elif stage.lapsed_split and best_outsider >= max(2, *(places.get(number, 1) for number in agreed)):
        stage.lapsed_split = []
        if act.is_correction or act.is_reinstating:
            stage.splitting, act.remark = agreed, "The split of the prizes is on again"
    else:
        return
    stage.save(update_fields=["splitting", "lapsed_split"])
    act.reach = Reach.EVERYONE


def _best_places(stage: Stage) -> dict[int, int]:
    """By team number. One that has no place yet and cannot win is playing for third."""
    running = in_the_running(stage)
    rows = (row for row in standings(stage).rows if row.rank or not row.team.is_withdrawn)
    return {row.team.number: row.rank or (1 if row.team in running else 3) for row in rows}
