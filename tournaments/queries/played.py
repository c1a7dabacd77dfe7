"""The games that count, and their hands, as seen from some seats."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Min, QuerySet, Sum

from scoring.sides import BySide, Side
from scoring.statistics import HandGroup, PlayedGame
from tournaments.models import Game, Hand, Seat, Stage

SIDES = {side.value: side for side in Side}


class Sat(NamedTuple):
    game: PlayedGame
    position: int
    entry: int


class Played:
    """`seats` holds at most one in each match. Byes and forfeits are not games."""

    def __init__(self, seats: QuerySet[Seat]) -> None:
        self.seats = seats
        # In the order that they were first entered.
        self.games: list[Sat] = []
        # A correction can leave a game behind the one that now decides its series, and that game scores nothing.
        self.surplus: list[int] = []
        counted = Game.objects.filter(match__seats__in=seats, is_forfeit=False).exclude(counted="").order_by("number")
        rows = counted.values_list(
            "pk", "match__stage", "match__number", "match__best_of", "match__seats__position", "match__seats__entry",
            "score_a", "score_b", "winner", "hand_count", "winners_low", "losers_lead",
        )  # fmt: skip
        stages = Stage.objects.filter(pk__in={row[1] for row in rows})
        targets = dict(stages.values_list("pk", "house_rules__target"))
        wins: Counter[tuple[int, int, str]] = Counter()
        decided = set()
        for pk, stage, match, best_of, position, entry, a, b, winner, hands, low, lead in rows:
            if (stage, match) in decided:
                self.surplus.append(pk)
                continue
            wins[stage, match, winner] += 1
            if wins[stage, match, winner] > best_of // 2:
                decided.add((stage, match))
            game = PlayedGame(
                pk, Side.of_seat(position), BySide(a, b), SIDES[winner], targets[stage], hands, (low, lead)
            )
            self.games.append(Sat(game, position, entry))
        self.games.sort(key=lambda each: each.game.id)

    def hand_groups(self) -> list[HandGroup]:
        """SQL does the adding up, since a long career has too many hands to fetch."""
        hands = Hand.objects.filter(game__match__seats__in=self.seats).exclude(game__in=self.surplus).order_by()
        kinds = hands.values_list("game__match__seats__position", "side", "seat", "bid", "made", "special", "trump")
        return list(map(HandGroup._make, kinds.annotate(Count("pk"), Count("took"), Sum("took"), Min("game"))))
