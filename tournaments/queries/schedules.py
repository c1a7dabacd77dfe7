"""A stored stage, as the plain values that formats work on."""

from collections import defaultdict

from players.names import fold
from scoring.sides import BySide, Side
from tournaments.formats.groups import group_order
from tournaments.formats.planning import DrawnRound, Feed, Meeting, Schedule, Source, Towns
from tournaments.models import OVER, Member, Progress, Slot, Stage


def schedule_of(stage: Stage) -> Schedule:
    entrants = list(stage.entrants.order_by("seed").values_list("entry", "group", "entry__withdrawn_in"))
    withdrawn = frozenset(entry for entry, _, withdrawn_in in entrants if withdrawn_in)
    groups = defaultdict(list)
    for entry, group, _ in entrants:
        groups[group].append(entry)
    started = {number: bool(at) for number, at in stage.rounds.values_list("number", "started_at")}
    latest = max((number for number in started if started[number]), default=0)
    meetings = _meetings(stage, withdrawn, started)

    def is_open(number: int) -> bool:
        is_current = number == latest or stage.starts_every_round
        return not started[number] or (is_current and not all(meeting.is_over for meeting in meetings[number]))

    changes = list(stage.attendances.values_list("entry", "from_round", "presence")) if stage.takes_absences else []

    def away(number: int) -> frozenset[int]:
        latest = {entry: presence for entry, since, presence in changes if since <= number}
        return frozenset(entry for entry, presence in latest.items() if presence != "here")

    return Schedule(
        field=[entry for entry, _, _ in entrants],
        rounds=[DrawnRound(at, meetings[at], started[at], is_open(at), away(at)) for at in started],
        withdrawn=withdrawn,
        groups=[groups[name] for name in sorted(groups, key=group_order)],
        towns=towns_of(stage) if stage.settings.towns_apart else None,
        bye_is_a_win=stage.crediting.bye_counts,
    )


def towns_of(stage: Stage) -> Towns:
    """Partners may come from two towns, and count as from both."""
    towns = defaultdict(set)
    members = Member.objects.filter(entry__tournament=stage.tournament_id).exclude(player__hometown="")
    for entry, town in members.values_list("entry", "player__hometown"):
        towns[entry].add(fold(town.split(",")[0]))
    return {entry: frozenset(own) for entry, own in towns.items()}


def _meetings(stage: Stage, withdrawn: frozenset[int], started: dict[int, bool]) -> dict[int, list[Meeting]]:
    slots = Slot.objects.filter(match__stage=stage).order_by("match__number", "side")
    rows = list(
        slots.values_list(
            "source", "source_number", "entry", "partner",
            "match__number", "match__round__number", "match__progress", "match__winner", "match__called_at",
        )
    )  # fmt: skip
    meetings = defaultdict(list)
    for pair in map(BySide, rows[::2], rows[1::2]):
        number, in_round, progress, winner, called_at = pair.a[4:]
        sides = pair.map(lambda row: tuple(filter(None, row[2:4])))
        feeds = pair.map(lambda row: Feed(Source(row[0]), row[1]))
        # A bye that a team had been given before it left stays on its record.
        is_leavers_bye = started.get(in_round) and len(sides.a + sides.b) == 1 and withdrawn >= {*sides.a, *sides.b}
        is_fixed = bool(called_at or is_leavers_bye)
        is_over = progress in OVER and progress != Progress.CALLED_OFF
        meetings[in_round].append(Meeting(number, sides, feeds, is_fixed, is_over, Side(winner) if winner else None))
    return meetings
