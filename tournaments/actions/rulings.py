"""What the director decides ahead of the cut: ties, and who is staying."""

from collections.abc import Collection, Sequence

from django.db.models import Q

from scoring.ranking import RULING
from tournaments.actions.acting import acting
from tournaments.actors import Actor
from tournaments.models import Stage
from tournaments.queries.cuts import level_groups
from tournaments.queries.standings import standings
from tournaments.queries.teams import name_numbers
from tournaments.refusals import BadInput, Conflict


def rule_on_tie(stage: Stage, order: Sequence[int], actor: Actor, *, reason: str = "") -> None:
    """`order` holds team numbers, best first. Level teams that it leaves out follow them, and stay level."""
    with acting(stage.tournament_id, actor) as act:
        stage.refresh_from_db()
        if stage.is_knockout or RULING not in stage.tiebreaks:
            raise Conflict("no_rulings", f"Ties in {stage.lower_name} are not settled by a ruling.")
        if not order or len(set(order)) < len(order):
            raise BadInput("bad_order", "Name each one in the tie once at most, best first.")
        groups = level_groups(standings(stage))
        tie = next((rows for rows in groups if set(order) <= {row.team.number for row in rows}), None)
        if tie is None:
            raise Conflict(
                "not_tied", f"There is no tie that holds {name_numbers(order)}. Look at the standings again."
            )
        heights = {number: len(order) - place for place, number in enumerate(order)}
        is_across_groups = len({row.group for row in tie}) > 1
        for row in tie:
            ruled, height = stage.entrants.filter(entry=row.team.id), heights.get(row.team.number, 0)
            if is_across_groups:
                ruled.update(ruling_across=height, ruled_across_in=act.revision)
            else:
                ruled.update(ruling=height, ruled_in=act.revision)
        level = sorted(row.team.number for row in tie)
        names = {row.team.number: row.team.name for row in tie}
        summary = f"Ruled on the tie of {name_numbers(level)}: first {', then '.join(map(names.__getitem__, order))}"
        act.record("ruling", summary, after=list(order), reason=reason)


def take_back_ruling(stage: Stage, number: int, actor: Actor) -> None:
    """The latest that team `number` had a part in. Its teams are level again."""
    with acting(stage.tournament_id, actor) as act:
        own = stage.entrants.filter(entry__number=number).first()
        if own is None or not (latest := max(own.ruled_in, own.ruled_across_in)):
            raise Conflict("no_ruling", f"There is no ruling on {name_numbers([number])} to take back.")
        ruled = stage.entrants.filter(Q(ruled_in=latest) | Q(ruled_across_in=latest))
        level = sorted(ruled.values_list("entry__number", flat=True))
        ruled.filter(ruled_in=latest).update(ruling=0, ruled_in=0)
        ruled.filter(ruled_across_in=latest).update(ruling_across=0, ruled_across_in=0)
        act.record("ruling", f"Took back the ruling on the tie of {name_numbers(level)}")


def set_leaving(stage: Stage, leaving: Collection[int], actor: Actor) -> None:
    """These team numbers, and no others, go home unless they make the top cut. They keep their ranks."""
    with acting(stage.tournament_id, actor) as act:
        if not stage.feeds.filter(drawn_at=None).exists():
            raise Conflict("already_drawn", "Nothing is left to draw. Withdraw a team that is leaving instead.")
        named = stage.entrants.filter(entry__number__in=leaving)
        if unknown := set(leaving) - set(named.values_list("entry__number", flat=True)):
            raise BadInput("not_in_stage", f"{stage.name} does not have {name_numbers(sorted(unknown))}.")
        before = sorted(stage.entrants.filter(is_leaving=True).values_list("entry__number", flat=True))
        after = sorted(set(leaving))
        if before != after:
            stage.entrants.update(is_leaving=False)
            named.update(is_leaving=True)
            going = name_numbers(after) if after else "nobody"
            act.record("leaving", f"Going home after {stage.lower_name}: {going}", before=before, after=after)
