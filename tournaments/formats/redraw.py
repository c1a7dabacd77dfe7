"""Out after two losses, with each round drawn afresh from a winners' box and a losers' box.

What is drawn is not a team but a ticket: “winner of match 5”. The stage thus grows into a bracket a round at a
time, and the resolver carries corrections and walkovers through it as it does through any other.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from scoring.sides import BySide, Side
from tournaments.formats.matching import cheapest_pairs
from tournaments.formats.planning import (
    Feed,
    Format,
    Meeting,
    Options,
    PlannedMatch,
    PlannedRound,
    Schedule,
    Source,
    drawn,
    loser_of,
    round_name,
    seeded,
    winner_of,
)
from tournaments.formats.wording import describe_series

LIVES = 2
BOXES = ("winners’ box", "losers’ box")
# It outweighs any sum of lots, which are distances in the shuffled box.
REMATCH = 10**6


@dataclass(frozen=True)
class Ticket:
    team: int
    feed: Feed
    losses: int


def plan(field: Sequence[int], options: Options, random: Random) -> list[PlannedRound]:
    """The bye of an odd field is drawn against the next seed, so that a late team takes its place."""
    seeds = [*random.sample(range(1, len(field) + 1), len(field)), *[len(field) + 1] * (len(field) % 2)]
    best_of = options.series_length(1, _rounds_after(len(field), 0))
    pairs = zip(seeds[::2], seeds[1::2], strict=True)
    matches = (PlannedMatch(number, BySide(seeded(a), seeded(b)), best_of) for number, (a, b) in enumerate(pairs, 1))
    return [PlannedRound(round_name(1), tuple(matches))]


def pair_next(schedule: Schedule, number: int, options: Options, random: Random) -> list[PlannedMatch]:
    tickets = [ticket for ticket in _tickets(schedule) if ticket.team not in schedule.withdrawn]
    boxes = [[ticket for ticket in tickets if ticket.losses == losses] for losses in range(LIVES)]
    best_of = options.series_length(number, _rounds_after(*map(len, boxes)))
    if len(tickets) == 2 and boxes[1]:
        return [_final(schedule, BySide(*boxes[0], *boxes[1]), best_of)]
    # Only a marker of what is at stake, which keeps the desk from swapping teams between the boxes.
    stakes = (None, len(tickets) - len(boxes[1]) // 2 + 1)
    pairs = [(losses, feeds) for losses, box in enumerate(boxes) for feeds in _draw_box(box, schedule, random)]
    return [
        PlannedMatch(match, feeds, best_of, f"{round_name(number)}, {BOXES[losses]}", loser_place=stakes[losses])
        for match, (losses, feeds) in enumerate(pairs, schedule.next_match)
    ]


def _draw_box(box: Sequence[Ticket], schedule: Schedule, random: Random) -> Iterator[BySide[Feed]]:
    """The bye goes to a team that has had fewest, and rematches are avoided where the box allows."""
    met = Counter(frozenset(meeting.entries) for meeting in schedule.meetings)
    feeds = {ticket.team: ticket.feed for ticket in random.sample(box, len(box))}
    idle = [min(feeds, key=lambda team: met[frozenset((team,))])] if len(box) % 2 else []
    position = {team: index for index, team in enumerate(feeds) if team not in idle}

    def cost(one: int, other: int | None) -> int | None:
        return None if other is None else REMATCH * met[frozenset((one, other))] + position[other] - position[one]

    yield from (BySide(feeds[a], feeds[b]) for a, b in cheapest_pairs(list(position), cost) if b is not None)
    yield from (BySide(feeds[team], drawn()) for team in idle)


def _final(schedule: Schedule, finalists: BySide[Ticket], best_of: int) -> PlannedMatch:
    """An unbeaten team is on side a, so that a second final is fed only for as long as side b has won the first."""
    feeds, title = finalists.map(lambda ticket: ticket.feed), "Final"
    if finalists.a.losses and feeds.a.number == feeds.b.number:
        again = Feed(Source.AGAIN, feeds.a.number)
        feeds, title = BySide(again, again), "Second final"
    return PlannedMatch(schedule.next_match, feeds, best_of, title, winner_place=1, loser_place=2)


def _tickets(schedule: Schedule) -> Iterator[Ticket]:
    """One for each team that has a life left and is between matches."""
    meetings = [meeting for meeting in schedule.meetings if meeting.entries]
    losses = _losses_going_in(schedule.meetings)
    latest = {team: meeting for meeting in meetings for team in meeting.entries}
    # Where the director let later play stand after a correction, another team holds this one's ticket.
    used = {feed for meeting in meetings for feed in meeting.feeds}
    for seed, team in enumerate(schedule.field, start=1):
        meeting = latest.get(team)
        if meeting is None:
            yield Ticket(team, seeded(seed), 0)
        elif meeting.winner:
            side = Side.A if team in meeting.sides.a else Side.B
            has_lost = side is not meeting.winner
            feed = loser_of(meeting.number) if has_lost else winner_of(meeting.number)
            if (lost := losses[meeting.number][side] + has_lost) < LIVES and feed not in used:
                yield Ticket(team, feed, lost)


def _losses_going_in(meetings: Sequence[Meeting]) -> dict[int, BySide[int]]:
    """Counted along the feeds, so that a team is always in the box that its ticket belongs to."""
    winners = {meeting.number: meeting.winner or Side.A for meeting in meetings}
    losses: dict[int, BySide[int]] = {}

    def carried_by(feed: Feed) -> int:
        match feed.source:
            case Source.WINNER:
                return losses[feed.number][winners[feed.number]]
            case Source.LOSER:
                return losses[feed.number][winners[feed.number].other] + 1
            case _:
                return int(feed.source is Source.AGAIN)

    for meeting in meetings:
        losses[meeting.number] = meeting.feeds.map(carried_by)
    return losses


def still_in(schedule: Schedule) -> set[int]:
    """A team that has lost its last life has no place until the rest of its round is over."""
    playing = (team for meeting in schedule.meetings if not meeting.is_over for team in meeting.entries)
    return {*playing, *(ticket.team for ticket in _tickets(schedule))}


def rounds_to_follow(schedule: Schedule, number: int) -> int:
    """As was reckoned when that round was drawn."""
    losses, meetings = _losses_going_in(schedule.meetings), schedule.rounds[number - 1].meetings
    # A place that waits on a replayed match has no team yet, and is no bye.
    boxes = Counter(
        losses[each.number][side]
        for each in meetings
        for side in Side
        if each.sides[side] or each.feeds[side].source in (Source.WINNER, Source.LOSER, Source.AGAIN)
    )
    return _rounds_after(boxes[0], boxes[1])


def place(schedule: Schedule) -> dict[int, int | None]:
    """Teams that go out in the same round share a place. One that left with a life in hand comes just above them."""
    with_a_life = {ticket.team for ticket in _tickets(schedule)}
    lasted: dict[int, float] = dict.fromkeys(schedule.field, 0)
    for each in schedule.rounds:
        lasted |= {team: each.number if match.is_over else inf for match in each.meetings for team in match.entries}
    for team in with_a_life:
        lasted[team] += 0.5 if team in schedule.withdrawn else inf
    unfinished = (each.number for each in schedule.rounds if not all(match.is_over for match in each.meetings))
    undecided_from = min(unfinished, default=inf)
    spans = sorted(lasted.values())
    is_won = spans[-2:-1] != spans[-1:]

    def place_of(span: float) -> int | None:
        if is_won and span == spans[-1] and undecided_from == inf:
            return 1
        return max(2, len(spans) - bisect_right(spans, span) + 1) if span < undecided_from else None

    return {team: place_of(span) for team, span in lasted.items()}


def _boxes_by_round(unbeaten: int, beaten: int) -> Iterator[tuple[int, int]]:
    """Whoever wins, the boxes shrink the same way. It ends with the final."""
    while unbeaten > 1 or unbeaten + beaten > 2:
        yield unbeaten, beaten
        unbeaten, beaten = unbeaten - unbeaten // 2, beaten - beaten // 2 + unbeaten // 2
    yield unbeaten, beaten


def _rounds_after(unbeaten: int, beaten: int) -> int:
    return len(list(_boxes_by_round(unbeaten, beaten))) - 1


def describe(teams: int, options: Options) -> str:
    series = describe_series(options, ("in the final",))
    return f"play until they have lost twice, redrawn each round from a winners’ box and a losers’ box{series}"


def outline(teams: int, options: Options) -> list[tuple[int, int]]:
    held = [max(1, unbeaten // 2 + beaten // 2) for unbeaten, beaten in _boxes_by_round(teams, 0)]
    return [(matches, options.series_length(number, len(held) - number)) for number, matches in enumerate(held, 1)]


FORMAT = Format(
    "redraw",
    "Redraw from two boxes",
    "Out after two losses. Each round the unbeaten draw among themselves, as do the once-beaten.",
    plan,
    describe,
    outline,
    guaranteed=lambda teams, options: LIVES,
    options=frozenset({"best_of"}),
    pair_next=pair_next,
    place=place,
)
