"""Reading the plans that formats make, and playing them out with no database."""

from collections import Counter
from dataclasses import replace
from random import Random

from scoring.sides import BySide, Side
from tournaments.formats import FORMATS
from tournaments.formats.planning import DrawnRound, Meeting, Options, Schedule
from tournaments.formats.resolver import Node, Presence, resolve


def plan(form, teams, seed=1, **options):
    """Team N has seed N."""
    return FORMATS[form].plan(range(1, teams + 1), Options(**options), Random(seed))


def sides_of(rounds):
    return [[match.feeds.map(lambda feed: feed.entries) for match in each.matches] for each in rounds]


def meetings(rounds):
    return Counter(frozenset(sides.a + sides.b) for each in rounds for sides in each if sides.b)


def byes(rounds):
    return Counter(sides.a[0] for each in rounds for sides in each if not sides.b)


def everyone_in(matches):
    return sorted(entry for sides in matches for entry in sides.a + sides.b)


def schedule_of(rounds, field, played=0, **details):
    """The first `played` rounds are over, and the rest have not started."""
    drawn = [
        DrawnRound(
            number,
            [Meeting(0, sides, BySide(None, None), number <= played and bool(sides.b)) for sides in matches],
            is_started=number <= played,
            is_open=number > played,
        )
        for number, matches in enumerate(rounds, start=1)
    ]
    return Schedule(field, drawn, **details)


def after_mending(schedule, mended):
    kept = {each.number: each.fixed + mended.get(each.number, each.movable) for each in schedule.rounds}
    return [matches for _, matches in sorted((mended | kept).items())]


def by_lot(seed):
    random = Random(seed)
    return lambda sides: random.choice(list(Side))


def favourite(sides):
    return Side.A if sides.a < sides.b else Side.B


def play_out(form, teams, pick=favourite, seed=1, **options):
    """Run any format to its end through the resolver. Gives the finished schedule, and its planned matches."""
    form, field = FORMATS[form], range(1, teams + 1)
    rounds = [list(each.matches) for each in plan(form.key, teams, seed, **options)]
    seeds, nodes, resolved = {seed: seed for seed in field}, {}, {}

    def schedule():
        def meeting(match):
            found = resolved[match.number]
            sides = found.occupants.map(lambda occupant: occupant.entries)
            return Meeting(match.number, sides, match.feeds, True, found.is_over, found.winner)

        return Schedule(field, [DrawnRound(n, list(map(meeting, each))) for n, each in enumerate(rounds, 1)])

    for number, matches in enumerate(rounds, start=1):
        if not matches:
            matches += form.pair_next(schedule(), number, Options(**options), Random(seed + number))
        nodes |= {match.number: Node(match.number, match.feeds, BySide(None, None)) for match in matches}
        resolved = resolve(nodes.values(), seeds, {})
        for match in matches:
            occupants = resolved[match.number].occupants
            if all(occupant.presence is Presence.HERE for occupant in occupants):
                seated = occupants.map(lambda occupant: occupant.entries)
                nodes[match.number] = replace(nodes[match.number], seated=seated, is_over=True, winner=pick(seated))
        if form.pair_next or number == len(rounds):
            resolved = resolve(nodes.values(), seeds, {})
        if form.place and None in form.place(schedule()).values():
            rounds.append([])
    return schedule(), {match.number: match for matches in rounds for match in matches}


def rounds_of(schedule):
    return [[meeting.sides for meeting in each.meetings if meeting.entries] for each in schedule.rounds]


def played(schedule):
    return [meeting for meeting in schedule.meetings if all(meeting.sides)]


def loser(meeting):
    return meeting.sides[meeting.winner.other][0]
