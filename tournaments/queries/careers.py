"""A player's record across the public events of a club. Private and practice events leave no trace in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from players.models import START_OF_KEY, Player
from players.names import fold, sort_key
from tournaments.models import Entry, Seat, Stage
from tournaments.queries.played import Played
from tournaments.queries.statistics import Statistics, statistics_from

IN_PUBLIC = Q(entry__tournament__is_public=True, entry__tournament__is_practice=False)
MOST_WORDS_SOUGHT = 8


@dataclass(frozen=True)
class Outing:
    """One event. `stage` names the bracket that the team went on to, if any, and `day` is None until play starts."""

    slug: str
    name: str
    status: str
    day: date | None
    number: int
    team: str
    won: int
    lost: int
    place: int | None
    stage: str
    stage_place: int | None


@dataclass(frozen=True)
class Acquaintance:
    """`won` and `lost` are the games of the player whose career it is."""

    id: int
    name: str
    won: int
    lost: int
    has_career: bool


@dataclass(frozen=True)
class Career:
    player: Player
    events: Sequence[Outing]
    partners: Sequence[Acquaintance]
    opponents: Sequence[Acquaintance]

    @property
    def won(self) -> int:
        return sum(event.won for event in self.events)

    @property
    def lost(self) -> int:
        return sum(event.lost for event in self.events)

    @property
    def titles(self) -> int:
        return sum(event.place == 1 for event in self.events)


Results = dict[int, Counter[bool]]


def public_players(search: str = "") -> QuerySet[Player]:
    """Those who have played a game in public, unless they are shown by initials."""
    played = Q(match__games__counts=True, match__games__is_forfeit=False)
    sat = Seat.objects.filter(IN_PUBLIC, played, player=OuterRef("pk"), is_vacated=False)
    named = [Q(sort_key__contains=sort_key(word)) for word in fold(search).split()[:MOST_WORDS_SOUGHT]]
    return Player.objects.filter(*named, Exists(sat), withheld_name="").order_by(START_OF_KEY, "sort_key", "pk")


def with_careers(ids: Iterable[int]) -> set[int]:
    return set(public_players().filter(pk__in=list(ids)).values_list("pk", flat=True))


def now_known_as(player_id: int) -> int:
    """A merged player's address leads to the player who was kept."""
    return Player.with_merged.filter(pk=player_id).values_list("merged_into", flat=True).first() or player_id


def players_with_careers(entry: Entry) -> list[Player]:
    """None for a private or practice event, whose pages lead to no career."""
    members = entry.members.filter(IN_PUBLIC, player__in=public_players())
    return [member.player for member in members.select_related("player")]


def career_statistics(player: Player) -> Statistics:
    return statistics_from(_seats_of(player))


def career(player: Player) -> Career:
    seats = _seats_of(player)
    entries: Results = defaultdict(Counter)
    partners: Results = defaultdict(Counter)
    opponents: Results = defaultdict(Counter)
    outcomes = {}
    for game, position, entry in (each for each in Played(seats).games if each.game.winner):
        outcomes[game.id] = position, game.winner is game.side
        entries[entry][game.winner is game.side] += 1
    others = Seat.objects.filter(match__in=seats.values("match"), is_vacated=False).exclude(player=player)
    names = {}
    for game_id, their_position, other, name in others.values_list(
        "match__games", "position", "player", "player__name"
    ):
        if game_id in outcomes:
            position, won = outcomes[game_id]
            (opponents if (their_position - position) % 2 else partners)[other][won] += 1
            names[other] = name
    return Career(player, list(_outings(player, entries)), _most_met(partners, names), _most_met(opponents, names))


def _seats_of(player: Player) -> QuerySet[Seat]:
    return player.seats.filter(IN_PUBLIC, is_vacated=False)


def _most_met(results: Results, names: dict[int, str]) -> list[Acquaintance]:
    listed = with_careers(results)
    met = [Acquaintance(pk, names[pk], games[True], games[False], pk in listed) for pk, games in results.items()]
    return sorted(met, key=lambda each: (-each.won - each.lost, -each.won, sort_key(each.name)))


def _outings(player: Player, results: Results) -> Iterator[Outing]:
    """Latest first."""
    entered = player.members.filter(IN_PUBLIC).values_list("entry", flat=True)
    entries = Entry.objects.filter(pk__in={*entered, *results})
    stages = Stage.objects.filter(tournament__in=entries.values("tournament"))
    starts = dict(stages.order_by().values_list("tournament").annotate(Min("started_at")))
    finishes = {
        entry: (place, stage if source else "", stage_place)
        for entry, place, stage, source, stage_place in player.finishes.values_list(
            "entry", "place", "stage__name", "stage__source", "stage_place"
        )
    }
    rows = entries.values_list(
        "tournament", "tournament__created_at", "tournament__time_zone", "tournament__slug", "tournament__name",
        "tournament__status", "pk", "number", "name",
    )  # fmt: skip
    for event, _, zone, slug, name, status, entry, number, team in sorted(
        rows, key=lambda row: starts.get(row[0]) or row[1], reverse=True
    ):
        day = start.astimezone(ZoneInfo(zone)).date() if (start := starts.get(event)) else None
        games = results[entry]
        yield Outing(
            slug, name, status, day, number, team, games[True], games[False], *finishes.get(entry, (None, "", None))
        )
