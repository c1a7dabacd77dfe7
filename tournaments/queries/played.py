"""Games that count, with their hands and who sat where, for any set of matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from scoring.sides import BySide, Side
from scoring.statistics import HandRow, PlayedGame, until_won
from tournaments.models import Game, Hand, Match, Seat, Stage


class Sitter(NamedTuple):
    position: int
    entry: int
    player: int


@dataclass(frozen=True)
class GameAtTable:
    game: PlayedGame
    tournament: int
    sitters: Sequence[Sitter]

    def seen_from(self, position: int) -> PlayedGame:
        return replace(self.game, side=Side.of_seat(position), seat=position)


def games_played(matches: QuerySet[Match]) -> list[GameAtTable]:
    """In the order that they were called. Byes and forfeits are not games."""
    hands, sitters = defaultdict(list), defaultdict(list)
    rows = Hand.objects.filter(game__match__in=matches).order_by("game_id", "number")
    for row in rows.values_list("game", *HandRow._fields):
        hands[row[0]].append(HandRow._make(row[1:]))
    seats = Seat.objects.filter(match__in=matches, is_vacated=False)
    for game, position, entry, player in seats.values_list("match__games", "position", "entry", "player"):
        sitters[game].append(Sitter(position, entry, player))
    stages = Stage.objects.filter(pk__in=matches.values("stage")).values_list("pk", "tournament", "house_rules")
    known = {pk: (tournament, rules["target"]) for pk, tournament, rules in stages}
    return [
        GameAtTable(PlayedGame(pk, score, winner, known[stage][1], until_won(hands[pk])), known[stage][0], sitters[pk])
        for pk, stage, score, winner in _results(matches)
        # A read takes no lock, so a match may be called or cleared between these queries.
        if len(sitters[pk]) == 4 and stage in known
    ]


def _results(matches: QuerySet[Match]) -> Iterator[tuple[int, int, BySide[int], Side]]:
    """A correction can leave a game behind the one that now decides its series, and that game scores nothing."""
    games = Game.objects.filter(match__in=matches, is_forfeit=False).exclude(counted="")
    wins: Counter[tuple[UUID, str]] = Counter()
    for pk, match, stage, best_of, a, b, winner in games.order_by(
        "match__called_at", "match__number", "number"
    ).values_list("pk", "match", "match__stage", "match__best_of", "score_a", "score_b", "winner"):
        if max(wins[match, "a"], wins[match, "b"]) <= best_of // 2:
            wins[match, winner] += 1
            yield pk, stage, BySide(a, b), Side(winner)
