"""The statistics of a game, a team and an event."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Max, Min, QuerySet

from scoring.feats import Feat, feats
from scoring.notation import read_content
from scoring.rules import Rules
from scoring.sheets import HandByHand, result
from scoring.sides import BySide, Side
from scoring.statistics import Figures, HandGroup, HandRow, PlayedGame, Rate, figures, until_won
from tournaments.models import Entry, Game, Hand, Seat, Tournament
from tournaments.namesakes import with_distinction
from tournaments.queries.played import Played
from tournaments.queries.teams import Team, teams

MOST_LEADERS = 5


@dataclass(frozen=True)
class NamedFeat:
    feat: Feat
    by: str
    against: str
    slug: str
    event: str
    match: UUID


@dataclass(frozen=True)
class Leader:
    team: Team
    rate: Rate


@dataclass(frozen=True)
class Statistics:
    figures: Figures
    feats: Sequence[NamedFeat]


@dataclass(frozen=True)
class EventStatistics(Statistics):
    most_made: Sequence[Leader]
    most_sets: Sequence[Leader]


def statistics_version(tournament: Tournament) -> str:
    """A game of a series, or a mended bid, can change the figures and leave the standings as they were."""
    counted = Game.objects.filter(match__tournament=tournament, counts=True)
    games = counted.aggregate(count=Count("pk"), latest=Max("sheet__revision"))
    return f"{tournament.standings_version}.{games['count']}.{games['latest'] or 0}"


def game_figures(game: Game, rules: Rules) -> BySide[Figures]:
    """From the sheet in force, so a game has them before it is over."""
    content = read_content(game.sheet.content, rules)
    tally = result(content, rules)
    rows = list(map(HandRow.of, content.hands if isinstance(content, HandByHand) else (), tally.awards or ()))
    hands = until_won(rows) if tally.winner else rows
    played = PlayedGame(game.pk, None, tally.score, tally.winner, rules.target, len(hands), (0, 0))
    return BySide(0, 1).map(lambda seat: figures([played], [HandGroup.of(hand, seat, game.pk) for hand in hands]))


def statistics_from(seats: QuerySet[Seat]) -> Statistics:
    played = Played(seats)
    return _statistics([each.game for each in played.games], played.hand_groups())


def team_statistics(entry: Entry) -> Statistics:
    return statistics_from(_one_for_each_entry(entry.seats.all()))


def event_statistics(tournament: Tournament) -> EventStatistics:
    seats = Seat.objects.filter(match__tournament=tournament, is_vacated=False)
    played, known = Played(seats.filter(position=0)), teams(tournament.pk)
    whole = _statistics(
        [each.game._replace(side=None) for each in played.games],
        [group._replace(position=None) for group in played.hand_groups()],
    )
    made: dict[int, Counter[bool]] = defaultdict(Counter)
    sets: dict[int, Counter[bool]] = defaultdict(Counter)
    contracts = Hand.objects.filter(game__match__seats__in=_one_for_each_entry(seats), made__isnull=False)
    for entry, position, side, was_made, hands in (
        contracts.filter(game__counts=True)
        .order_by()
        .values_list("game__match__seats__entry", "game__match__seats__position", "side", "made")
        .annotate(Count("pk"))
    ):
        if side == Side.of_seat(position):
            made[entry][bool(was_made)] += hands
        else:
            sets[entry][not was_made] += hands
    return EventStatistics(whole.figures, whole.feats, _leaders(made, known), _leaders(sets, known))


def _one_for_each_entry(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """A partnership has two seats in a match, and its hands must not be counted twice."""
    first = seats.filter(is_vacated=False).values("match", "entry").annotate(first=Min("pk")).values("first")
    return Seat.objects.filter(pk__in=first)


def _statistics(games: Sequence[PlayedGame], groups: Sequence[HandGroup]) -> Statistics:
    return Statistics(figures(games, groups), _named(feats(games, groups)))


def _leaders(outcomes: dict[int, Counter[bool]], known: dict[int, Team]) -> list[Leader]:
    """Level teams are parted by who needed fewer hands."""
    leaders = [
        Leader(team, Rate(times[True], times.total())) for pk, team in known.items() if (times := outcomes[pk])[True]
    ]
    return sorted(leaders, key=lambda each: (-each.rate.times, each.rate.of))[:MOST_LEADERS]


def _named(found: Sequence[Feat]) -> list[NamedFeat]:
    seats = Seat.objects.filter(match__games__in=[feat.game for feat in found], is_vacated=False).order_by("position")
    names: dict[tuple[int, Side], dict[int, str]] = defaultdict(dict)
    places = {}
    for game, position, entry, name, distinction, slug, event, match in seats.values_list(
        "match__games",
        "position",
        "entry",
        "entry__name",
        "entry__distinction",
        "entry__tournament__slug",
        "entry__tournament__name",
        "match",
    ):
        names[game, Side.of_seat(position)][entry] = with_distinction(name, distinction)
        places[game] = slug, event, match

    def name_of(game: int, side: Side) -> str:
        return " & ".join(names[game, side].values())

    return [
        NamedFeat(feat, name_of(feat.game, feat.side), name_of(feat.game, feat.side.other), *places[feat.game])
        for feat in found
        if feat.game in places
    ]
