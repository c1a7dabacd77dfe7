"""A small model of an event that shares no code with the product: the results that should count, and their sums."""

from collections import defaultdict
from typing import NamedTuple

OVER = ("done", "bye", "void")


class Result(NamedTuple):
    a: int
    b: int
    forfeit: str | None = None
    hands: int = 0
    this_game_only: bool = False

    @property
    def winner(self):
        return None if self.a == self.b else "a" if self.a > self.b else "b"


def result_of(content):
    """Of a sheet to 7 marks whose hands are all worth one. None while it is unfinished."""
    if forfeit := content.get("forfeit"):
        return Result(7 * (forfeit == "b"), 7 * (forfeit == "a"), forfeit, 0, content.get("this_game_only", False))
    if "score" in content:
        return Result(**content["score"])
    a, b = (sum(hand.get("by", "b") == side for hand in content["hands"]) for side in "ab")
    return Result(a, b, hands=a + b) if max(a, b) == 7 else None


def accepted_in(match):
    return {game["number"]: result_of(game["content"]) for game in match["games"] if game["counted_by"]}


class Ledger:
    """`accepted` holds what was sent and taken, by match and game. `cleared` holds what a preview said would go."""

    def __init__(self):
        self.accepted, self.cleared, self.leavers = defaultdict(dict), defaultdict(list), set()
        self.called_off = set()

    def write(self, match, number, content):
        self.accepted[match["id"]].pop(number, None)
        if result := result_of(content):
            self.accepted[match["id"]][number] = result

    def clear(self, match_id):
        self.cleared[match_id].append(self.accepted.pop(match_id, {}))

    def follow(self, matches, numbers_on, may_forfeit):
        """Unasked, the product may only bring back what it cleared, or record or lift a leaver's forfeit."""
        for match in matches:
            stored, ours = accepted_in(match), self.accepted[match["id"]]

            def played(games, match=match):
                left = {side for side in "ab" if self.leavers.intersection(numbers_on(match, side))}
                return {number: game for number, game in games.items() if game.forfeit not in left}

            if stored != ours:
                earlier = [played(each) for each in self.cleared[match["id"]] if not ours]
                assert played(stored) in (*[played(ours)] * may_forfeit, *earlier), (match, ours)
                self.accepted[match["id"]] = stored

    def counting(self, match):
        games, counting = {} if match["id"] in self.called_off else self.accepted[match["id"]], {}
        for number, game in sorted(games.items()):
            ends_it = game.forfeit and not game.this_game_only
            if ends_it or number == len(counting) + 1:
                counting[number] = game
            winners = [each.winner for each in counting.values()]
            if ends_it or max(map(winners.count, "ab")) > match["best_of"] // 2:
                break
        return counting

    def outcome(self, match):
        """Whether it is decided, and for whom."""
        games = list(self.counting(match).values())
        if games and ((games[-1].forfeit and not games[-1].this_game_only) or not games[-1].winner):
            return True, games[-1].winner
        winners = [game.winner for game in games]
        winner = next((side for side in "ab" if winners.count(side) > match["best_of"] // 2), None)
        return bool(winner), winner

    def records(self, matches, numbers_on, started, bye):
        """Wins, losses, for and against, by team. `bye` is None in a knockout, and () where a bye is worth nothing."""
        lines = defaultdict(list)
        for match in matches:
            (is_decided, winner), games = self.outcome(match), self.counting(match).values()
            in_round = [each for each in matches if each["round"] == match["round"]]
            has_result = any(self.outcome(each)[0] for each in in_round) or all(it["status"] in OVER for it in in_round)
            is_level = is_decided and not winner and not any(game.forfeit for game in games)
            for side, other in ("ab", "ba"):
                scored, conceded = (sum(getattr(game, each) for game in games) for each in (side, other))
                line = None
                if is_level:
                    line = 0, 0, scored, conceded
                elif is_decided:
                    line = winner == side, winner != side, scored, conceded + 7 * (winner is None)
                elif match["winner"] == side and bye is not None and match["round"] in started and has_result:
                    line = (1, 0, 7, 0) if numbers_on(match, other) else bye and (1, 0, *bye)
                for team in numbers_on(match, side) if line else ():
                    lines[team].append(line)
        sums = {team: tuple(map(sum, zip(*own, strict=True))) for team, own in lines.items()}
        return defaultdict(lambda: (0, 0, 0, 0), sums)
