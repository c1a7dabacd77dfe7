"""What a team needs, against every way that a small last round can end; and its chance, against rounds played out."""

from collections import Counter, defaultdict
from itertools import product
from random import Random

import pytest

from scoring.credits import Credits
from scoring.cut.chances import chances, chances_by_ranking
from scoring.cut.field import LastRound, Unfinished
from scoring.cut.needs import Need, needs
from scoring.errors import Impossible
from scoring.finals import final_winner
from scoring.games import tally
from scoring.ranking import USUAL_TIEBREAKS, Record, Result, rank
from scoring.rules import Rules, Scoring
from scoring.sides import BySide, Side
from scoring.simulation import plausible_game

TO_TWO = Rules(target=2)
FIGURES = {
    "wins": lambda results: sum(each.won for each in results),
    "for": lambda results: sum(each.scored for each in results),
    "against": lambda results: -sum(each.conceded for each in results),
    "difference": lambda results: sum(each.scored - each.conceded for each in results),
}


def every_ending(best_of, credits):
    """As side a's result and side b's, from the final scores that the desk would take."""
    finals = set()
    for a, b in product(range(9), repeat=2):
        try:
            winner = final_winner(BySide(a, b), None, TO_TWO, by_clock=True)
        except Impossible:
            continue
        finals.add((winner is Side.A, *(min(each, 2) if credits.capped else each for each in (a, b))))
    series = {(0, 0, 0, 0)}
    for _ in range(best_of):
        series = {
            (won, lost, a, b)
            if max(won, lost) > best_of // 2
            else (won + wins, lost + (not wins), a + more_a, b + more_b)
            for won, lost, a, b in series
            for wins, more_a, more_b in finals
        }
    played = {(Result(won > lost, a, b), Result(lost > won, b, a)) for won, lost, a, b in series}
    return sorted(played | {(Result(False, 0, 2),) * 2})


def small_field(random):
    shape = random.choice(["teams", "teams", "teams", "rotating", "series"])
    sides = {"rotating": [((0, 1), (2, 3))]}.get(shape, [((0,), (1,)), ((2,), (3,))])
    records = [
        Record(entry, tuple(Result(won, 2 if won else other, other if won else 2) for won, other in results))
        for entry in range(random.randint(4, 6))
        for results in [[(random.random() < 0.5, random.randrange(2)) for _ in range(2 + (entry > 3))]]
    ]
    tiebreaks = random.choice(
        [USUAL_TIEBREAKS] * 3 + [("for", "wins"), ("wins", "difference"), ("wins", "head_to_head")]
    )
    matches = [Unfinished(BySide(*each), 3 if shape == "series" else 1) for each in sides]
    credits = Credits(capped=shape == "series" or random.random() < 0.5)
    return LastRound(records, matches, random.randint(1, len(records) - 1), tiebreaks, TO_TWO, credits)


def futures(last):
    """For each entry, every (own result, sure to be in, sure to be out)."""
    found, names = defaultdict(list), [name for name in last.tiebreaks if name in FIGURES]
    for endings in product(*(every_ending(match.best_of, last.credits) for match in last.matches)):
        pairs = (
            pair
            for match, ending in zip(last.matches, endings, strict=True)
            for pair in zip(match.entries, ending, strict=True)
        )
        own = {entry: (result,) for side, result in pairs for entry in side}
        keys = [[FIGURES[name](each.results + own.get(each.entry, ())) for name in names] for each in last.records]
        for entry, key in enumerate(keys):
            above, level = sum(each > key for each in keys), keys.count(key)
            found[entry].append((own.get(entry, [None])[0], above + level <= last.places, above >= last.places))
    return found


def truest(future):
    """The strongest statement that holds, and whether each kind of statement does."""

    def is_safe(when):
        return all(is_in for own, is_in, _ in future if when(own))

    def holds(need, figure):
        return {
            Need.NOTHING: lambda: is_safe(lambda own: True),
            Need.WIN_OR_SCORE: lambda: is_safe(lambda own: own.won or own.scored >= figure),
            Need.WIN: lambda: is_safe(lambda own: own.won),
            Need.WIN_BY: lambda: is_safe(lambda own: own.won and own.scored >= 2 and own.conceded <= figure),
            Need.OUT: lambda: all(is_out for *_, is_out in future),
            Need.HELP: lambda: {own for own, _, is_out in future if is_out} == {own for own, *_ in future},
        }.get(need, lambda: True)()

    playing = [(Need.WIN_OR_SCORE, 1), (Need.WIN, 0), (Need.WIN_BY, 1), (Need.WIN_BY, 0), (Need.OUT, 0), (Need.HELP, 0)]
    others = [*playing, (Need.OPEN, 0)] if future[0][0] else [(Need.OUT, 0), (Need.OTHERS, 0)]
    return next(each for each in [(Need.NOTHING, 0), *others] if holds(*each)), holds


def test_each_statement_holds_in_every_future_and_for_single_games_none_is_stronger():
    seen = Counter()
    for seed in range(120):
        last = small_field(Random(seed))
        said = needs(last)
        for entry, future in futures(last).items():
            strongest, holds = truest(future)
            assert holds(*said[entry]), (seed, entry)
            assert said[entry] == strongest or last.matches[0].best_of > 1, (seed, entry)
            seen[said[entry].need] += 1
    assert set(seen) == set(Need)


@pytest.mark.parametrize("rules", [Rules(), Rules(scoring=Scoring.POINTS, target=250)], ids=["marks", "points"])
@pytest.mark.long_run
def test_chances_are_calibrated_on_rounds_that_are_played_out(rules):
    """Each event's games are stopped part way, forecast, and then finished as they had been dealt."""
    random, bands = Random(1), defaultdict(list)
    games = [plausible_game(random, rules) for _ in range(500)]
    finals = [tally(hands, rules) for hands in games]

    def result(final, side):
        return Result(final.winner is side, final.score[side], final.score[side.other])

    for _ in range(6):
        dealt = random.sample(range(len(games)), 60)
        earlier = [tuple(result(random.choice(finals), Side.A) for _ in range(2)) for _ in range(120)]
        matches = [
            Unfinished(BySide((2 * at,), (2 * at + 1,)), score=tally(games[game][: random.randrange(3)], rules).score)
            for at, game in enumerate(dealt)
        ]
        matches = [each._replace(score=BySide(0, 0)) if max(each.score) >= rules.target else each for each in matches]
        last = LastRound([Record(*each) for each in enumerate(earlier)], matches, 45, USUAL_TIEBREAKS, rules)
        forecast = chances(last, random)
        finished = [
            Record(entry, (*own, result(finals[dealt[entry // 2]], Side("ab"[entry % 2]))), lot=random.getrandbits(32))
            for entry, own in enumerate(earlier)
        ]
        assert sum(forecast.values()) == pytest.approx(45)
        for place, each in enumerate(rank(finished)):
            bands[min(3, int(4 * forecast[each.record.entry]))].append((forecast[each.record.entry], place < 45))
    for band in bands.values():
        expected, made = map(sum, zip(*band, strict=True))
        assert abs(made - expected) <= 3 * sum(chance * (1 - chance) for chance, _ in band) ** 0.5
    assert [len(band) > 30 for band in bands.values()] == [True] * 4


def test_a_lead_in_the_game_in_play_counts_by_either_method():
    last = LastRound([Record(0), Record(1)], [Unfinished(BySide((0,), (1,)), score=BySide(6, 5))], 1, ["wins"], Rules())
    by_ranking = chances_by_ranking(last, lambda records: [rank(records)[0].record.entry], Random(1))
    # The trailing side needs two single marks running, or one bid of 84: about 1/4 + 1/200.
    assert (chances(last, Random(1))[0], by_ranking[0]) == (
        pytest.approx(0.745, abs=0.03),
        pytest.approx(0.745, abs=0.08),
    )
