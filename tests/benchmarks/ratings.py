"""How well ratings predict unseen games in simulated clubs with known skills, and how long they take."""

import statistics
import time
from collections import Counter
from math import exp
from random import Random

from scoring.ratings import rate

CLUBS, PLAYERS, UNSEEN = 40, 24, 1000
# In log odds. A partnership one standard deviation above another then wins about 62 games in 100.
SPREAD = 0.35


def games_of(skills, count, random, regulars=None):
    """With `regulars`, half the games are played with the same partner, who then hides or lends skill."""
    for _ in range(count):
        one, two, three, four = random.sample(range(len(skills)), 4)
        if regulars and random.random() < 0.5 and one ^ 1 != three:
            two, four = one ^ 1, three ^ 1
        edge = skills[one] + skills[two] - skills[three] - skills[four]
        yield (one, two), (three, four), int(random.random() > 1 / (1 + exp(-edge)))


def share_right(figures, games):
    edges = ((sum(figures[it] for it in one) - sum(figures[it] for it in other), won) for one, other, won in games)
    return statistics.mean(0.5 if not edge else (edge < 0) == won for edge, won in edges)


def one_club(seed, games_each):
    random = Random(seed)
    skills = [random.gauss(0, SPREAD) for _ in range(PLAYERS)]
    seen = list(games_of(skills, games_each * PLAYERS // 4, random, regulars=True))
    wins, played = Counter(it for game in seen for it in game[game[2]]), Counter(it for a, b, _ in seen for it in a + b)
    rated = {player: rating.points for player, rating in rate(seen).items()}
    unseen = list(games_of(skills, UNSEEN, random))
    return [share_right(each, unseen) for each in (rated, {it: wins[it] / played[it] for it in played}, skills)]


def main():
    for games_each in (20, 100, 400):
        shares = map(statistics.mean, zip(*(one_club(seed, games_each) for seed in range(CLUBS)), strict=True))
        print(games_each, "games each: rating {:.1%}, win rate {:.1%}, true skill {:.1%}".format(*shares))
    games = list(games_of([0] * 500, 100_000, Random(0)))
    began = time.process_time()
    rate(games)
    print(f"100,000 games: {time.process_time() - began:.1f} s")


if __name__ == "__main__":
    main()
