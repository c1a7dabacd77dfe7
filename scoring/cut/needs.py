"""What an entry needs, where that can be proved. A tie that its own figures leave counts against each statement.

Matches do not affect each other, so the most entries that can finish above a height is a sum over the matches.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from scoring.cut.endings import endings_of
from scoring.cut.field import Ending, LastRound, Unfinished, ending
from scoring.sides import BySide


class Need(StrEnum):
    NOTHING = "nothing"
    WIN_OR_SCORE = "win-or-score"
    WIN = "win"
    WIN_BY = "win-by"
    HELP = "help"
    OUT = "out"
    # Nothing is proved: it has a match to play, or it has none.
    OPEN = "open"
    OTHERS = "others"


class Needs(NamedTuple):
    """`figure` is the least to score in losing, or the most to concede in a win that reaches the target."""

    need: Need
    figure: int = 0


class _Count:
    """How many entries can be at a height or above at once: at the most with `max`, and at the least with `min`."""

    def __init__(self, last: LastRound, extreme: Callable[[Iterable[int]], int], *, real: bool) -> None:
        heights, measure = last.heights(), last.measure()
        self.of_match: dict[int, list[int]] = {}
        gains: dict[int, set[tuple[int, int]]] = {}
        for index, match in enumerate(last.matches):
            if match.best_of not in gains:
                endings = endings_of(match.best_of, last.rules, last.credits)
                gains[match.best_of] = {(measure(a), measure(b)) for a, b in (endings.real if real else endings.bounds)}
            sides = [[heights.pop(entry) for entry in side if entry in heights] for side in match.entries]
            orders = (
                sorted([*(each + a for each in sides[0]), *(each + b for each in sides[1])])
                for a, b in gains[match.best_of]
            )
            self.of_match[index] = [extreme(kth) for kth in zip(*orders, strict=True)]
        self.all = sorted([*heights.values(), *(each for own in self.of_match.values() for each in own)])

    def reaching(self, height: int, but_match: int | None) -> int:
        own = self.of_match[but_match] if but_match is not None else ()
        return len(self.all) - bisect_left(self.all, height) - sum(each >= height for each in own)


class _Prover:
    def __init__(self, last: LastRound) -> None:
        self.last, self.heights, self.measure = last, last.heights(), last.measure()
        self.most, self.least = _Count(last, max, real=False), _Count(last, min, real=False)
        self.most_really = _Count(last, max, real=True)

    def _is_passed(self, count: _Count, entry: int, index: int, result: Ending, by: int) -> bool:
        """Whether enough others, by `count`, end at least `by` above an entry whose side has `result.a`."""
        entries = self.last.matches[index].entries
        ours, theirs = entries if entry in entries.a else (entries.b, entries.a)
        gains = BySide(self.measure(result.a), self.measure(result.b))
        height = self.heights[entry] + gains.a + by
        beside = [(each, gains.a) for each in ours if each != entry] + [(each, gains.b) for each in theirs]
        above = sum(each in self.heights and self.heights[each] + gain >= height for each, gain in beside)
        return above + count.reaching(height, index) >= self.last.places

    def when_finished(self, entry: int) -> Needs:
        height, places = self.heights[entry], self.last.places
        if self.most.reaching(height, None) <= places:
            return Needs(Need.NOTHING)
        return Needs(Need.OUT if self.least.reaching(height + 1, None) >= places else Need.OTHERS)

    def when_playing(self, entry: int, index: int, match: Unfinished) -> Needs:
        rules, endings = self.last.rules, endings_of(match.best_of, self.last.rules, self.last.credits)
        own = endings.bounds
        if own is not endings.real:
            # Bounds are not endings, so its own worst is set against the opponents' best, and the reverse.
            own = [BySide(ours.a, theirs.b) for ours in own for theirs in own if ours.a.won + theirs.b.won < 2]

        def is_safe(results: Iterable[Ending]) -> bool:
            return not any(self._is_passed(self.most, entry, index, each, by=0) for each in results)

        if is_safe(each for each in own if not each.a.won) and is_safe(own):
            return Needs(Need.NOTHING)
        is_exact = own is endings.real
        if is_safe(each for each in own if each.a.won):
            enough = (
                least
                for least in range(1, rules.target * is_exact)
                if is_safe(each for each in own if not each.a.won and each.a.scored >= least)
            )
            return next((Needs(Need.WIN_OR_SCORE, least) for least in enough), Needs(Need.WIN))
        if match.best_of == 1 and (conceded := self._most_to_concede(is_safe)) is not None:
            return Needs(Need.WIN_BY, conceded)
        if all(self._is_passed(self.least, entry, index, each, by=1) for each in own):
            return Needs(Need.OUT)
        needs_help = all(self._is_passed(self.most_really, entry, index, each, by=1) for each in own)
        return Needs(Need.HELP if needs_help else Need.OPEN)

    def _most_to_concede(self, is_safe: Callable[[Sequence[Ending]], bool]) -> int | None:
        """Scoring more or conceding less never lowers an entry, and never raises its opponents."""
        target = self.last.rules.target
        scores = range(target - (self.last.rules.win_by if self.last.rules.by_marks else 1) + 1)
        first_unsafe = bisect_left(scores, True, key=lambda conceded: not is_safe([ending(target, conceded)]))
        return first_unsafe - 1 if first_unsafe else None


def needs(last: LastRound) -> dict[int, Needs]:
    prover = _Prover(last)
    playing = {entry: index for index, match in enumerate(last.matches) for side in match.entries for entry in side}
    return {
        entry: prover.when_playing(entry, playing[entry], last.matches[playing[entry]])
        if entry in playing
        else prover.when_finished(entry)
        for entry in prover.heights
    }
