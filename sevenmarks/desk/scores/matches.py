"""A match's page: its games, every version of them, and what has been flagged."""

from dataclasses import dataclass
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.reconcile import first_difference
from sevenmarks.desk.scores.forms import GAME_FORMS, GameForm
from sevenmarks.web.access import DeskRequest, directing, go_back, helping
from tournaments.actions.flags import dismiss_flag
from tournaments.models import Flag, Game, Match, Tournament
from tournaments.queries.clocks import match_clock
from tournaments.queries.games import next_game
from tournaments.queries.history import Version, turning_points, version_of, versions
from tournaments.queries.matches import MatchView, match_view


@dataclass(frozen=True)
class Objection:
    """A flag, with the two versions that it is about where there are two."""

    flag: Flag
    in_force: Version | None
    other: Version | None

    @property
    def differs_at(self) -> int | None:
        return first_difference(self.in_force.tally, self.other.tally) if self.in_force and self.other else None


def found_match(tournament: Tournament, match_id: UUID) -> tuple[Match, MatchView]:
    match, view = get_object_or_404(tournament.matches, pk=match_id), match_view(match_id)
    if view is None:
        raise Http404
    return match, view


@helping
def match_page(request: DeskRequest, tournament: Tournament, match_id: UUID) -> HttpResponse:
    return show_match(request, found_match(tournament, match_id)[1])


@require_POST
@directing
def dismiss(request: DeskRequest, tournament: Tournament, match_id: UUID, flag_id: UUID) -> HttpResponse:
    dismiss_flag(get_object_or_404(found_match(tournament, match_id)[0].flags, pk=flag_id), request.actor)
    return go_back(request)


def match_address(request: DeskRequest, match: MatchView) -> str:
    return reverse("desk:match", args=[request.tournament.slug, match.id])


def show_match(request: DeskRequest, match: MatchView, opened: GameForm | None = None) -> HttpResponse:
    """`opened` is the form that the page opens at."""
    games: dict[int, Game | None] = {game.number: game for game in match.games}
    if all(side.is_here for side in match.sides) and (due := next_game(match.games, match.best_of)):
        games.setdefault(due, None)
    editors = []
    for number, game in sorted(games.items()):
        is_opened = bool(opened and opened.number == number)
        chosen = opened if opened and is_opened else GAME_FORMS["score"](match, number)
        editors.append((number, game, chosen, is_opened or not (game and game.accepted_by)))
    in_force = {game.number: version_of(game.sheet, match) for game in match.games}
    context = {
        "match": match,
        "clock": match_clock(request.tournament, match),
        "editors": editors,
        "objections": [
            Objection(flag, in_force.get(flag.game_number or 0), version_of(flag.sheet, match) if flag.sheet else None)
            for flag in match.flags
        ],
        "versions": turning_points(versions(match)),
        "in_force": {game.number: game.sheet_id for game in match.games},
    }
    return render(request, "desk/scores/match.html", context)
