"""The games that count, and their hands, as seen from some seats."""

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
        counted = Game.objects.filter(match__seats__in=seats, is_forfeit=False, counts=True).order_by("pk")
        rows = counted.values_list(
            "pk", "match__stage", "match__seats__position", "match__seats__entry",
            "score_a", "score_b", "winner", "hand_count", "winners_low", "losers_lead", "match__kept_rules",
        )  # fmt: skip
        stages = Stage.objects.filter(pk__in={row[1] for row in rows})
        targets = {
            pk: {None: target} | {kept: rules["target"] for kept, rules in enumerate(earlier)}
            for pk, target, earlier in stages.values_list("pk", "house_rules__target", "earlier_rules")
        }
        for pk, stage, position, entry, a, b, winner, hands, low, lead, kept in rows:
            game = PlayedGame(
                pk, Side.of_seat(position), BySide(a, b), SIDES.get(winner), targets[stage][kept], hands, (low, lead)
            )
            self.games.append(Sat(game, position, entry))

    def hand_groups(self) -> list[HandGroup]:
        """SQL does the adding up, since a long career has too many hands to fetch."""
        hands = Hand.objects.filter(game__match__seats__in=self.seats, game__counts=True).order_by()
        kinds = hands.values_list("game__match__seats__position", "side", "seat", "bid", "made", "special", "trump")
        return list(map(HandGroup._make, kinds.annotate(Count("pk"), Count("took"), Sum("took"), Min("game"))))
