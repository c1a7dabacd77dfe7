"""A team's card, entered whole. Each game that the opponents' card has already given is checked against it."""

from dataclasses import dataclass, replace

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from scoring.sheets import result
from scoring.sides import Side
from sevenmarks.desk.scores.forms import FinalScoreForm
from sevenmarks.desk.scores.games import what_stands
from sevenmarks.web.access import DeskRequest, helping
from sevenmarks.web.forms import errors_of
from tournaments.actions.checking import check_score
from tournaments.actions.sheets import submit_sheet
from tournaments.formats.wording import counted
from tournaments.models import Entry, Match, MatchStatus, Tournament
from tournaments.queries.games import next_game
from tournaments.queries.matches import MatchView, match_view, match_views, matches_of_entry
from tournaments.refusals import Conflict, Refusal


@dataclass
class CardLine:
    match: MatchView
    number: int
    side: Side
    ours: str = ""
    theirs: str = ""
    by_clock: bool = False
    won: str = ""
    error: str = ""

    @property
    def key(self) -> str:
        return f"{self.match.id}-{self.match.sitting}-{self.number}"

    @property
    def opponents(self) -> str:
        return self.match.sides[self.side.other].name

    @property
    def standing(self) -> str:
        """Never the score itself: the card is typed unseen, so that it is a real check."""
        game = next((game for game in self.match.games if game.number == self.number and game.accepted_by), None)
        return "" if game is None else "Checked" if game.is_checked else "Entered"


@helping
def choose_card(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    typed = request.GET.get("team", "").strip()
    if typed.isascii() and typed.isdecimal() and len(typed) < 6 and tournament.entries.filter(number=typed).exists():
        return redirect("desk:card", tournament.slug, int(typed))
    return render(request, "desk/scores/card.html", {"typed": typed})


@helping
def card(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number)
    lines = _lines(entry, request.POST)
    if request.method == "POST":
        typed = [line for line in lines if line.ours or line.theirs]
        for line in typed:
            try:
                _enter(request, entry, line)
            except Refusal as refusal:
                line.error = refusal.detail
        if not any(line.error for line in typed):
            messages.success(request, f"Card {number} is in: {counted(len(typed), 'game')}.")
            return redirect("desk:cards", tournament.slug)
    has_points = any(not line.match.rules.by_marks for line in lines)
    return render(request, "desk/scores/card.html", {"entry": entry, "lines": lines, "has_points": has_points})


def _lines(entry: Entry, typed: QueryDict) -> list[CardLine]:
    lines = []
    for match in match_views(matches_of_entry(entry.pk)):
        side = match.side_of(entry.pk)
        if side and all(each.is_here for each in match.sides) and not (match.is_forfeit or match.is_called_off):
            games = match.best_of if next_game(match.games, match.best_of) else len(match.games)
            lines += [CardLine(match, number, side) for number in range(1, games + 1)]
    for line in lines:
        line.ours, line.theirs, line.won = (
            typed.get(f"{name}-{line.key}", "").strip() for name in ("ours", "theirs", "won")
        )
        line.by_clock = f"clock-{line.key}" in typed
    return lines


def _enter(request: DeskRequest, entry: Entry, line: CardLine) -> None:
    match, view = Match.objects.get(pk=line.match.id), match_view(line.match.id) or line.match
    blank = FinalScoreForm(view, line.number)
    typed = {name: blank[name].value() for name in ("id", "based_on")} | {
        "sitting": line.match.sitting,
        line.side: line.ours,
        line.side.other: line.theirs,
        "by_clock": line.by_clock,
        "winner": {"us": line.side, "them": line.side.other}.get(line.won),
    }
    form, this_card = FinalScoreForm(view, line.number, typed), f"card {entry.number}"
    if not form.is_valid():
        raise Conflict("impossible", errors_of(form))
    game, on_card = form.game, result(form.content, form.rules)
    if view.status is MatchStatus.DISPUTED:
        raise Conflict("disputed", "This game is disputed, so one card cannot settle it.")
    is_finished = game and (game.is_finished or game.accepted_by)
    if game and is_finished and (*on_card.score, on_card.winner or "") != (game.score_a, game.score_b, game.winner):
        raise Conflict("scores_differ", f"This card differs. {what_stands(view, line.number)}")
    if not (game and game.accepted_by):
        submit_sheet(match, replace(form.offer, device=this_card), request.actor)
    elif game.sheet.device != this_card:
        check_score(match, line.number, on_card.score, request.actor)
