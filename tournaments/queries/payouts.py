"""Who wins how much. Teams that share a place pool the prizes of the places that they cover."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scoring.money import Share, prize_amounts, split_evenly
from tournaments.models import Stage, Tournament, TournamentStatus
from tournaments.queries.standings import standings
from tournaments.queries.teams import Team


@dataclass(frozen=True)
class Payout:
    """`team` is None until the place is settled."""

    stage: Stage
    place: int
    cents: int
    team: Team | None = None
    shared_by: int = 1


def shares_by_stage(tournament: Tournament) -> dict[Stage, list[Share]]:
    """Each stage's prizes from first place down. Those for a stage that has since left the plan are ignored."""
    places: dict[str, dict[int, Share]] = defaultdict(dict)
    for prize in tournament.prizes.all():
        places[prize.stage_key][prize.place] = prize.share
    return {
        stage: [places[stage.key].get(place + 1, Share()) for place in range(max(places[stage.key], default=0))]
        for stage in tournament.stages.all()
    }


def payouts(tournament: Tournament, fund: int) -> list[Payout]:
    """Once the event is over, a prize that nobody won is left out."""
    by_stage, is_over = shares_by_stage(tournament), tournament.status == TournamentStatus.FINISHED
    amounts = iter(prize_amounts(fund, [share for shares in by_stage.values() for share in shares if share]))
    found: list[Payout] = []
    for stage, shares in by_stage.items():
        if prizes := {place: next(amounts) for place, share in enumerate(shares, 1) if share}:
            own = _of_stage(stage, prizes, is_over)
            found += sorted((each for each in own if each.team or not is_over), key=lambda each: each.place)
    return found


def _of_stage(stage: Stage, amounts: Mapping[int, int], is_over: bool) -> Iterator[Payout]:
    unclaimed = dict(amounts)
    for place, sharing in _settled_places(stage, is_over).items():
        if pooled := [unclaimed.pop(each) for each in range(place, place + len(sharing)) if each in unclaimed]:
            for team, cents in zip(sharing, split_evenly(sum(pooled), len(sharing)), strict=True):
                yield Payout(stage, place, cents, team, len(sharing))
    yield from (Payout(stage, place, cents) for place, cents in unclaimed.items())


def _settled_places(stage: Stage, is_over: bool) -> dict[int, list[Team]]:
    """A place in a knockout is settled once nobody still playing could come to share it."""
    if not stage.started_at:
        return {}
    table = standings(stage)
    rows = [row for row in table.rows if not row.team.is_disqualified]
    places = defaultdict(list)
    for row in rows:
        if row.rank:
            places[row.rank].append(row.team)
    if is_over or stage.closed_at:
        return places
    if not stage.is_knockout:
        return {}
    return {place: sharing for place, sharing in places.items() if sum((row.rank or 0) < place for row in rows) < place}
