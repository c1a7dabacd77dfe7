"""The statistics of a game, a team and an event."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Max

from scoring.feats import Feat, feats
from scoring.notation import read_content
from scoring.rules import Rules
from scoring.sheets import HandByHand, result
from scoring.sides import BySide, Side
from scoring.statistics import Figures, HandRow, PlayedGame, Rate, figures, until_won
from tournaments.models import Entry, Game, Match, Seat, Tournament
from tournaments.queries.played import GameAtTable, games_played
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
    counted = Game.objects.filter(match__tournament=tournament).exclude(counted="")
    games = counted.aggregate(count=Count("pk"), latest=Max("sheet__revision"))
    return f"{tournament.standings_version}.{games['count']}.{games['latest'] or 0}"


def statistics_of(games: Sequence[PlayedGame]) -> Statistics:
    return Statistics(figures(games), _named(feats(games)))


def game_figures(game: Game, rules: Rules) -> BySide[Figures]:
    """From the sheet in force, so a game has them before it is over."""
    content = read_content(game.sheet.content, rules)
    tally = result(content, rules)
    hands: Sequence[HandRow] = list(
        map(HandRow.of, content.hands if isinstance(content, HandByHand) else (), tally.awards or ())
    )
    scored = until_won(hands) if tally.winner else hands
    return BySide.each(
        lambda side: figures([PlayedGame(game.pk, tally.score, tally.winner, rules.target, scored, side)])
    )


def team_statistics(entry: Entry) -> Statistics:
    matches = Match.objects.filter(pk__in=entry.seats.filter(is_vacated=False).values("match"))
    return statistics_of(
        [
            each.seen_from(min(positions))
            for each in games_played(matches)
            if (positions := [sitter.position for sitter in each.sitters if sitter.entry == entry.pk])
        ]
    )


def event_statistics(tournament: Tournament) -> EventStatistics:
    played = games_played(tournament.matches.all())
    whole, known = statistics_of([each.game for each in played]), teams(tournament.pk)
    bids, defences = _outcomes(played)
    return EventStatistics(whole.figures, whole.feats, _leaders(bids, True, known), _leaders(defences, False, known))


Outcomes = dict[int, Counter[bool | None]]


def _outcomes(played: Sequence[GameAtTable]) -> tuple[Outcomes, Outcomes]:
    """How often each entry's bids were made or not, and the same for the bids against it."""
    bids: Outcomes = defaultdict(Counter)
    defences: Outcomes = defaultdict(Counter)
    for each in played:
        made = {side: [hand.made for hand in each.game.hands if hand.side == side] for side in Side}
        for entry, side in {sitter.entry: Side.of_seat(sitter.position) for sitter in each.sitters}.items():
            bids[entry].update(made[side])
            defences[entry].update(made[side.other])
    return bids, defences


def _leaders(outcomes: Outcomes, made: bool, known: dict[int, Team]) -> list[Leader]:
    """Level teams are parted by who needed fewer hands."""
    leaders = [
        Leader(team, Rate(times[made], times[True] + times[False]))
        for entry, team in known.items()
        if (times := outcomes[entry])[made]
    ]
    return sorted(leaders, key=lambda each: (-each.rate.times, each.rate.of))[:MOST_LEADERS]


def _named(found: Sequence[Feat]) -> list[NamedFeat]:
    seats = Seat.objects.filter(match__games__in=[feat.game for feat in found], is_vacated=False).order_by("position")
    names: dict[tuple[int, Side], dict[int, str]] = defaultdict(dict)
    places = {}
    for game, position, entry, name, slug, event, match in seats.values_list(
        "match__games",
        "position",
        "entry",
        "entry__name",
        "entry__tournament__slug",
        "entry__tournament__name",
        "match",
    ):
        names[game, Side.of_seat(position)][entry] = name
        places[game] = slug, event, match

    def name_of(game: int, side: Side) -> str:
        return " & ".join(names[game, side].values())

    return [
        NamedFeat(feat, name_of(feat.game, feat.side), name_of(feat.game, feat.side.other), *places[feat.game])
        for feat in found
        if feat.game in places
    ]
