"""Whether the bidding was legal. A bid is a number, and None is a pass."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.errors import Impossible
from scoring.rules import FREE_OPENING_MARKS, HAND_POINTS, LOWEST_BID, AllPass, Rules, Special

Bid = int | None
PLAYERS = ("The first player", "The second player", "The third player", "The shaker")
DOUBLES_NEEDED = {Special.SPLASH: "three", Special.PLUNGE: "four"}


@dataclass(frozen=True)
class Auction:
    """`fault` is the turn of the first illegal bid, counted from 0. `allowed` is the next player's choices."""

    fault: int | None
    allowed: tuple[Bid, ...]
    reasons: tuple[str, ...]


def judge_auction(bids: Sequence[Bid], rules: Rules) -> Auction:
    if len(bids) > len(PLAYERS):
        raise Impossible(f"Each of the four players has one turn, so there cannot be {len(bids)} bids.")
    reasons = []
    for turn, bid in enumerate(bids):
        if bid not in allowed_bids(bids[:turn], rules):
            return Auction(turn, (), (_why_not(bid, bids[:turn], rules),))
        if bid and bid > _ceiling(bids[:turn]):
            jumps = (f"a {each}, holding {DOUBLES_NEEDED[each]} doubles" for each in _jumps(rules)[bid])
            reasons.append(f"{PLAYERS[turn]} may jump to {bid} only as {', or '.join(jumps)}.")
    allowed = allowed_bids(bids, rules)
    return Auction(None, allowed, (*reasons, _next_turn(bids, allowed) if allowed else _outcome(bids)))


def allowed_bids(bids: Sequence[Bid], rules: Rules) -> tuple[Bid, ...]:
    """After legal `bids`."""
    if len(bids) == len(PLAYERS):
        return ()
    highest, ceiling, jumps = _highest(bids), _ceiling(bids), _jumps(rules)
    raises = (bid for bid in rules.bids if bid > highest and (bid <= ceiling or bid in jumps))
    is_stuck = len(bids) == len(PLAYERS) - 1 and not highest and rules.all_pass is AllPass.FORCED
    return tuple(raises) if is_stuck else (None, *raises)


def _highest(bids: Sequence[Bid]) -> int:
    return max(filter(None, bids), default=0)


def _ceiling(bids: Sequence[Bid]) -> int:
    return max(FREE_OPENING_MARKS * HAND_POINTS, _highest(bids) + HAND_POINTS)


def _jumps(rules: Rules) -> dict[int, list[Special]]:
    """A splash or a plunge may be bid at its least marks over any lower bid."""
    jumps: dict[int, list[Special]] = {}
    for special in DOUBLES_NEEDED:
        if least := rules.least_marks(special):
            jumps.setdefault(least * HAND_POINTS, []).append(special)
    return jumps


def _why_not(bid: Bid, before: Sequence[Bid], rules: Rules) -> str:
    if bid is None:
        return f"The shaker cannot pass: under these house rules, after three passes the bid is at least {LOWEST_BID}."
    if bid < LOWEST_BID:
        rule = f"the least bid is {LOWEST_BID}"
    elif bid > HAND_POINTS and bid % HAND_POINTS:
        rule = "above 42, bids go up by marks (84, 126, 168)"
    elif bid <= _highest(before):
        rule = f"it does not beat the bid of {_highest(before)}"
    else:
        rule = f"anyone may go to 84, but above that a raise is exactly one mark, so the most was {_ceiling(before)}"
        for jump, specials in _jumps(rules).items():
            rule += f", or {jump} as a {' or '.join(specials)}" if jump > _ceiling(before) else ""
    return f"{PLAYERS[len(before)]} cannot bid {bid}: {rule}."


def _next_turn(bids: Sequence[Bid], allowed: Sequence[Bid]) -> str:
    points = [bid for bid in allowed if bid and bid <= HAND_POINTS]
    choices = [f"{points[0]} to {points[-1]}"] if len(points) > 1 else list(map(str, points))
    *others, last = choices + [str(bid) for bid in allowed if bid and bid > HAND_POINTS]
    listed = f"{', '.join(others)} or {last}" if others else last
    return f"{PLAYERS[len(bids)]} {'may pass, or' if None in allowed else 'is stuck, and must'} bid {listed}."


def _outcome(bids: Sequence[Bid]) -> str:
    if not (highest := _highest(bids)):
        return "All four passed, as these house rules allow. Nobody scores, and the shake moves on."
    return f"Each bid beat the last by a legal step. {PLAYERS[bids.index(highest)]} wins the bid at {highest}."
