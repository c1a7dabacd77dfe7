"""Which game a slip of paper is about, and whether it could be an earlier game's slip, typed again or late."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from scoring.sides import BySide, Score, Side
from tournaments.models import OVER, AcceptedBy, Game, Location, Match, Round, Tournament
from tournaments.models.matches import IS_OWED
from tournaments.queries.clocks import time_played
from tournaments.queries.forecast import SHORTEST_GAME, usual_minutes
from tournaments.queries.games import next_game
from tournaments.queries.matches import MatchView, match_views, slots_holding


@dataclass(frozen=True)
class Heading:
    """What a slip names: a table's number or two teams' numbers, and its round if the typist has chosen one."""

    tournament: Tournament
    numbers: Sequence[int]
    round: Round | None = None

    @property
    def is_table_alone(self) -> bool:
        return len(self.numbers) == 1 and self.round is None

    @property
    def matches(self) -> QuerySet[Match]:
        matches = self.round.matches.all() if self.round else self.tournament.matches.all()
        if len(self.numbers) == 1:
            return matches.filter(table__number=self.numbers[0])
        one, other = (slots_holding(self.tournament.entries.filter(number=number)) for number in self.numbers)
        facing = Q(pk__in=[])
        for side in Side:
            ours, theirs = one.filter(side=side), other.filter(side=side.other)
            facing |= Q(pk__in=ours.values("match")) & Q(pk__in=theirs.values("match"))
        return matches.filter(facing)

    def first_side(self, match: MatchView) -> Side:
        """Two teams are shown, and scored, in the order in which they were typed."""
        is_turned = len(self.numbers) == 2 and any(team.number == self.numbers[0] for team in match.sides.b.teams)
        return Side.B if is_turned else Side.A

    def as_typed(self, match: MatchView, game: Game) -> Score:
        return BySide.split(self.first_side(match), game.score_a, game.score_b)


def still_out(tournament: Tournament) -> QuerySet[Match]:
    placed = Q(table__isnull=False) | Q(needs_table=False) | IS_OWED
    matches = tournament.matches.filter(placed, round__started_at__isnull=False, stage__closed_at=None)
    return matches.exclude(progress__in=OVER)


def unchecked(tournament: Tournament) -> QuerySet[Match]:
    typed = Game.objects.filter(
        accepted_by=AcceptedBy.DESK, is_checked=False, is_forfeit=False, sheet__user__isnull=False
    )
    return tournament.matches.filter(pk__in=typed.filter(match__tournament=tournament).values("match"))


def game_to_enter(heading: Heading) -> tuple[MatchView, int] | None:
    """With no round chosen, a table means the score that is owed there, or else the match in play there."""
    found = open_matches(heading)
    if not found and not heading.is_table_alone:
        found = match_views(heading.matches & still_out(heading.tournament))
    return next(((match, number) for match in found if (number := next_game(match.games, match.best_of))), None)


def open_matches(heading: Heading) -> list[MatchView]:
    found = match_views(heading.matches.filter(Q(location=Location.TABLE) | IS_OWED))
    return sorted(found, key=lambda match: not match.is_owed)


def other_candidates(heading: Heading, match: MatchView, now: datetime) -> list[MatchView]:
    """Beside a match whose score is owed, those that have had time to end and that the slip could equally be for."""
    others = (each for each in open_matches(heading) if each.id != match.id) if match.is_owed else ()
    return [each for each in others if each.is_owed or not _is_young(heading, each, now)]


def game_to_check(heading: Heading) -> tuple[MatchView, int] | None:
    """The earliest that is unchecked."""
    found = match_views((heading.matches & unchecked(heading.tournament)).order_by("called_at"))
    games = ((match, game) for match in found for game in match.games)
    return next(((match, game.number) for match, game in games if game.accepted_by and not game.is_checked), None)


def last_finished(heading: Heading) -> MatchView | None:
    finished = heading.matches.filter(progress__in=OVER).exclude(games=None).order_by("-finished_at")
    return next(iter(match_views(finished[:1])), None)


def game_with_score(heading: Heading, match: MatchView | None, typed: Score) -> Game | None:
    if match is None:
        return None
    return next((game for game in match.games if game.accepted_by and heading.as_typed(match, game) == typed), None)


def repeated_game(heading: Heading, match: MatchView, typed: Score, now: datetime) -> tuple[MatchView, Game] | None:
    """The game that already has this score: an earlier one of the series, or one of the table's last match.

    Two matches running do sometimes end alike, so that stops counting once the second is half a usual game old.
    """
    is_behind = heading.tournament.matches.filter(IS_OWED).exists() and not match.is_owed
    candidates = (match, last_finished(heading) if is_behind or _is_young(heading, match, now) else None)
    return next(((each, game) for each in candidates if each and (game := game_with_score(heading, each, typed))), None)


def is_too_soon(heading: Heading, match: MatchView, now: datetime) -> bool:
    """It was called too lately to have been played, and the slip could be an earlier match's.

    The day's first matches are never too soon, since tables often sit down before the desk starts the round.
    """
    if match.is_owed or any(game.sheet.user_id for game in match.games):
        return False
    if match.round.was_moved_on_to and heading.is_table_alone:
        return _is_young(heading, match, now)
    if time_played(heading.tournament, match, now) >= SHORTEST_GAME:
        return False
    earlier = heading.tournament.matches if heading.is_table_alone else heading.matches
    return earlier.filter(finished_at__lte=match.called_at or now).exists()


def _is_young(heading: Heading, match: MatchView, now: datetime) -> bool:
    return not match.is_owed and time_played(heading.tournament, match, now) < timedelta(
        minutes=usual_minutes(match.stage) / 2
    )
