"""Who wins how much. Teams that share a place pool the prizes of the places that they cover."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models import Q

from scoring.money import Share, in_proportion, prize_amounts, split_evenly
from tournaments.formats.redraw import still_in
from tournaments.models import Game, Progress, Seat, Slot, Stage, Tournament, TournamentStatus
from tournaments.queries.cuts import UNRULED, level_groups
from tournaments.queries.schedules import schedule_of
from tournaments.queries.standings import Row, Standings, standings
from tournaments.queries.teams import Team


@dataclass(frozen=True)
class Payout:
    """`team` is None until the place is settled."""

    stage: Stage
    place: int
    cents: int
    team: Team | None = None
    shared_by: int = 1


@dataclass(frozen=True)
class Claim:
    """Those who finished together. `prizes` are the places that they cover, once those who win nothing are left out."""

    stage: Stage
    place: int
    teams: Sequence[Team]
    prizes: Sequence[int]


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
    """Once the event is over, a prize that nobody won is shared among its stage's winners, or else among all."""
    by_stage, is_over = shares_by_stage(tournament), tournament.status == TournamentStatus.FINISHED
    amounts = iter(prize_amounts(fund, [share for shares in by_stage.values() for share in shares if share]))
    found: list[Payout] = []
    for stage, shares in by_stage.items():
        if prizes := {place: next(amounts) for place, share in enumerate(shares, 1) if share}:
            own = sorted(_of_stage(stage, prizes, is_over), key=lambda each: each.place)
            found += _without_unclaimed(own) if is_over else own
    return [each for each in _without_unclaimed(found) if each.team] if is_over else found


def prize_ties(tournament: Tournament) -> list[Claim]:
    """Those whose teams split prizes that a ruling would part."""
    is_over = tournament.status == TournamentStatus.FINISHED
    return [
        claim
        for stage, shares in shares_by_stage(tournament).items()
        if shares and not stage.is_knockout
        for claim in _claims(stage, is_over)
        if len({dict(enumerate(shares, 1)).get(place, Share()) for place in claim.prizes}) > 1
    ]


def _of_stage(stage: Stage, amounts: Mapping[int, int], is_over: bool) -> Iterator[Payout]:
    unclaimed = dict(amounts)
    for claim in _claims(stage, is_over):
        if pooled := [unclaimed.pop(each) for each in claim.prizes if each in unclaimed]:
            for team, cents in zip(claim.teams, split_evenly(sum(pooled), len(claim.teams)), strict=True):
                yield Payout(stage, claim.place, cents, team, len(claim.teams))
    yield from (Payout(stage, place, cents) for place, cents in unclaimed.items())


def _without_unclaimed(every: list[Payout]) -> list[Payout]:
    won, unclaimed = [each for each in every if each.team], sum(each.cents for each in every if not each.team)
    if not (total := sum(each.cents for each in won)):
        return every
    extras = in_proportion(unclaimed, [each.cents for each in won], total)
    return [replace(each, cents=each.cents + extra) for each, extra in zip(won, extras, strict=True)]


def _claims(stage: Stage, is_over: bool) -> list[Claim]:
    """Only those that are settled."""
    if not stage.started_at or not (stage.is_knockout or is_over or stage.closed_at):
        return []
    table = standings(stage)
    if stage.is_knockout:
        return list(_by_places(table, is_over))
    return [] if table.is_provisional else _by_ranks(table)


def _contenders(table: Standings) -> list[Row]:
    """Those that are still in, or played a game, or sat down to a match that the other side forfeited."""
    games = Game.objects.filter(match__stage=table.stage, counts=True, is_forfeit=False)
    played = set(Seat.objects.filter(match__in=games.values("match"), is_vacated=False).values_list("entry", flat=True))

    if table.stage.ended_at and table.stage.is_knockout:
        staying = table.stage.entrants.filter(Q(entry__withdrawn_in=None) | Q(has_played_out=True))
        still_in = Slot.objects.filter(match__stage=table.stage, match__progress=Progress.CALLED_OFF)
        played |= {entry for slot in still_in.filter(entry__in=staying.values("entry")) for entry in slot.entries}

    def took_part(row: Row) -> bool:
        won_by_forfeit = any(result.won and result.opponents for result in row.record.results)
        return row.team.id in played or (won_by_forfeit and not row.team.is_withdrawn)

    return [row for row in table.places if not row.team.is_disqualified and (row.rank is None or took_part(row))]


def in_the_running(stage: Stage, table: Standings | None = None) -> list[Team]:
    """Those who can still win a knockout. Give its `table` if that has been read already."""
    if not (stage.is_knockout and stage.started_at) or stage.ended_at:
        return []
    for_third = {
        entry for slot in Slot.objects.filter(match__stage=stage, match__winner_place=3) for entry in slot.entries
    }
    unplaced = (row.team for row in (table or standings(stage)).rows if row.rank is None)
    running = [team for team in unplaced if not (team.is_withdrawn or team.id in for_third)]
    if stage.is_bracket:
        return running
    with_a_life = still_in(schedule_of(stage))
    return [team for team in running if team.id in with_a_life]


def _by_places(table: Standings, is_over: bool) -> Iterator[Claim]:
    """A place in a knockout is settled once nobody still playing could come to share it."""
    stage, first = table.stage, 1
    on_a_side = 2 if stage.pairs_players else 1
    contenders = _contenders(table)
    if splitting := [row.team for row in contenders if row.team.number in stage.splitting]:
        first += -(-len(splitting) // on_a_side)
        yield Claim(stage, 1, sorted(splitting, key=lambda team: team.number), range(1, first))
    for place, run in groupby((row for row in contenders if row.team not in splitting), key=lambda row: row.rank):
        teams = [row.team for row in run]
        covered = range(first, first := first + -(-len(teams) // on_a_side))
        above = sum((row.rank or 0) < (place or 0) and not row.team.is_disqualified for row in table.rows)
        if place and (is_over or above < place * on_a_side):
            yield Claim(stage, place, teams, covered)


def _by_ranks(table: Standings) -> list[Claim]:
    """Teams that only lots part finish together. A tie within a group can join two across the groups."""
    rows = _contenders(table)
    rows = [row for row in rows if row.team.id not in table.too_few_games] or rows
    together = {row.team.id: frozenset([row.team.id]) for row in table.rows}
    for tie in level_groups(table, UNRULED):
        joined = frozenset[int]().union(*(together[row.team.id] for row in tie))
        together |= dict.fromkeys(joined, joined)
    positions: dict[frozenset[int], list[int]] = defaultdict(list)
    for position, row in enumerate(rows, start=1):
        positions[together[row.team.id]].append(position)
    return [
        Claim(table.stage, rows[own[0] - 1].rank or own[0], [rows[each - 1].team for each in own], own)
        for own in positions.values()
    ]
