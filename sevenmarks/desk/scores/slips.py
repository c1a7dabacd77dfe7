"""One slip of a pile: saying whose it is as its table is typed, and then taking it in or setting it aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone

from scoring.sheets import changes_a_penalty
from scoring.sides import BySide, Score, Side
from sevenmarks.desk.scores.forms import FinalScoreForm
from sevenmarks.desk.scores.games import calls_after, what_stands
from sevenmarks.desk.scores.matches import match_address
from sevenmarks.desk.scores.pile import chosen_round
from sevenmarks.showing.read_back import read_back, read_sheet
from sevenmarks.web.access import DeskRequest, helping
from sevenmarks.web.forms import errors_of
from tournaments.actions.checking import check_score, describe_difference
from tournaments.actions.sheets import submit_sheet
from tournaments.formats.stages import LONGEST_SERIES
from tournaments.formats.wording import counted, mid_sentence
from tournaments.models import Game, Match, Tournament
from tournaments.queries import slips
from tournaments.queries.games import next_game
from tournaments.queries.matches import MatchView, SideView, match_view, match_views
from tournaments.queries.slips import Heading
from tournaments.refusals import Refusal

TABLE_OR_TEAMS = re.compile(r"([0-9]{1,4})(?:[ .,/v-]+([0-9]{1,4}))?")
Reply = dict[str, Any]


class SlipForm(forms.Form):
    """`match` and `game` are those that the typist was shown. `sure` says that the slip really is theirs."""

    a = FinalScoreForm.base_fields["a"]
    b = FinalScoreForm.base_fields["b"]
    match = forms.UUIDField(required=False)
    game = forms.IntegerField(min_value=1, max_value=LONGEST_SERIES, required=False)
    sure = forms.BooleanField(required=False)


@dataclass(frozen=True)
class Slip:
    """`typed` has the scores in the order of the heading."""

    request: DeskRequest
    heading: Heading
    match: MatchView
    number: int
    typed: Score

    @property
    def score(self) -> Score:
        return BySide.split(self.heading.first_side(self.match), *self.typed)

    def form(self, **answers: object) -> FinalScoreForm:
        sent = {**self.request.POST.dict(), "a": self.score.a, "b": self.score.b, **answers}
        return FinalScoreForm(self.match, self.number, sent)

    def reply(self, **said: object) -> Reply:
        return {"href": match_address(self.request, self.match), "game": f"{self.match.id}/{self.number}", **said}


@helping
def slip(request: DeskRequest, tournament: Tournament, checking: bool = False) -> HttpResponse:
    """A reply has `saved` words, or `aside` words with any `remedies`: buttons, each with the fields that it adds."""
    sent = request.POST if request.method == "POST" else request.GET
    typed = TABLE_OR_TEAMS.fullmatch(sent.get("table", "").strip())
    if typed is None:
        return JsonResponse({"aside": "That is neither a table’s number, nor two teams’ with a space between."})
    heading = Heading(tournament, [int(each) for each in typed.groups() if each], chosen_round(request, tournament))
    return JsonResponse((_take if request.method == "POST" else _look_up)(request, heading, checking))


def _look_up(request: DeskRequest, heading: Heading, checking: bool) -> Reply:
    found = (slips.game_to_check if checking else slips.game_to_enter)(heading)
    if found is None:
        return _nothing_there(request, heading, checking)
    match, number = found
    form, first = FinalScoreForm(match, number), heading.first_side(match)
    return {
        "title": _title(match, number),
        "names": [_numbered(match.sides[side]) for side in (first, first.other)],
        "note": what_stands(match, number) if form.game and not checking else "",
        "shown": _shown(match, number),
        "hands": f"{reverse('desk:game', args=[request.tournament.slug, match.id, number, 'hands'])}?pile",
    }


def _take(request: DeskRequest, heading: Heading, checking: bool) -> Reply:
    form = SlipForm(request.POST)
    if not form.is_valid():
        return {"aside": errors_of(form)}
    sent = form.cleaned_data
    typed, found = BySide(sent["a"], sent["b"]), match_views(request.tournament.matches.filter(pk=sent["match"]))
    if not (found and sent["game"]):
        return _nothing_there(request, heading, checking, typed)
    one = Slip(request, heading, found[0], sent["game"], typed)
    return _check(one) if checking else _enter(one, is_sure=sent["sure"])


def _enter(slip: Slip, is_sure: bool) -> Reply:
    form = slip.form()
    if not form.is_valid():
        is_games_won = slip.match.is_series and max(slip.typed) == slip.match.best_of // 2 + 1
        words = errors_of(form) + f" This is best of {slip.match.best_of}: type each game’s own score." * is_games_won
        return slip.reply(aside=words, remedies=list(_other_readings(slip)), isMendable=True)
    stored, outcome = Match.objects.get(pk=slip.match.id), read_back(form.content, slip.match).outcome
    if not (is_sure or stored.sheets.filter(pk=form.offer.id).exists()) and (doubt := _doubt(slip, form)):
        return doubt
    try:
        submit_sheet(stored, form.offer, slip.request.actor)
    except Refusal as refusal:
        match = match_view(stored.pk) or slip.match
        is_beaten = refusal.code == "stale" and match.sitting == form.offer.sitting
        return slip.reply(
            aside=f"{what_stands(match, slip.number)} You typed: {outcome}" if is_beaten else refusal.detail
        )
    return slip.reply(saved=_in_its_series(slip, outcome), calls=calls_after(stored))


def _in_its_series(slip: Slip, outcome: str) -> str:
    match = match_view(slip.match.id) if slip.match.is_series else None
    if match is None:
        return outcome
    if match.winner:
        return f"Game {slip.number}: {outcome} {match.sides[match.winner].name} won the match."
    return f"Game {slip.number}: {outcome} Game {next_game(match.games, match.best_of)} is still to type."


def _other_readings(slip: Slip) -> Iterator[Reply]:
    """What the typist may have had no key for. No question interrupts a pile, so these are asked beside it."""
    readings: dict[str, dict[str, object]] = {
        f"{slip.match.sides[side].name} bid the last hand": {"winner": side} for side in Side
    }
    readings["The clock ended it"] = {"by_clock": "on"}
    for label, answers in readings.items():
        if slip.form(**answers).is_valid():
            yield {"label": label, "fields": answers}


def _doubt(slip: Slip, form: FinalScoreForm) -> Reply | None:
    """A slip that only says what the table's phones have said is in no doubt."""
    heading, match, game, now = slip.heading, slip.match, form.game, timezone.now()
    if game and game.awaits_acceptance and heading.as_typed(match, game) == slip.typed:
        return None
    whose = f"{match.sides.a.name} v {match.sides.b.name}" + f", game {slip.number}" * (match.best_of > 1)
    remedies = [{"label": f"It is for {whose}", "fields": {"sure": "on"}}]
    if repeated := slips.repeated_game(heading, match, slip.typed, now):
        is_open = not (game and game.accepted_by)
        return {**_already_in(slip.request, *repeated), "remedies": remedies * is_open}
    if others := slips.other_candidates(heading, match, now):
        words = "More than one round’s score is out there. Choose the pile’s round, or type the teams’ numbers."
        return slip.reply(aside=words, remedies=[_it_is_for(each) for each in (match, *others)])
    if game and changes_a_penalty(form.content, game.sheet.content_under(match.rules), match.rules):
        words = f"That score leaves out the director’s penalty in {whose}."
        lifting = [{"label": "Lift the penalty", "fields": {"sure": "on"}}] * slip.request.is_director
        return slip.reply(aside=words, remedies=lifting, isMendable=True)
    if match.is_over or not slips.is_too_soon(heading, match, now):
        return None
    words = f"{whose} were called {_ago(match, now)}, and cannot have finished yet."
    if last := slips.last_finished(heading):
        words += f" The match before is in: {read_sheet(last.games[-1].sheet, last).outcome}"
    return slip.reply(aside=words, remedies=remedies, isTooSoon=True, href=match_address(slip.request, last or match))


def _it_is_for(match: MatchView) -> Reply:
    label = f"It is {mid_sentence(match.name)}: {match.sides.a.name} v {match.sides.b.name}"
    return {"label": label, "fields": {**_shown(match, next_game(match.games, match.best_of) or 1), "sure": "on"}}


def _shown(match: MatchView, number: int) -> Reply:
    in_force = next((game.sheet_id for game in match.games if game.number == number), "")
    return {"match": match.id, "game": number, "id": uuid4(), "sitting": match.sitting, "based_on": in_force}


def _check(slip: Slip) -> Reply:
    try:
        check_score(Match.objects.get(pk=slip.match.id), slip.number, slip.score, slip.request.actor)
    except Refusal as refusal:
        words = refusal.detail
        if isinstance(saved := refusal.facts.get("score"), dict):
            words = describe_difference(BySide.split(slip.heading.first_side(slip.match), *saved.values()), slip.typed)
        return slip.reply(aside=words, isMendable=True)
    game = slip.form().game
    return slip.reply(saved=f"The paper agrees: {read_sheet(game.sheet, slip.match).outcome if game else ''}")


def _nothing_there(request: DeskRequest, heading: Heading, checking: bool, typed: Score | None = None) -> Reply:
    last = slips.last_finished(heading)
    if last is None:
        return {"aside": f"There is no {'score to check' if checking else 'match in play'} there."}
    if typed and not checking and (game := slips.game_with_score(heading, last, typed)):
        return _already_in(request, last, game)
    state = "Nothing is left to check there" if checking else "Already in" + ", with another score" * bool(typed)
    if typed and not checking and slips.game_with_score(heading, last, BySide(typed.b, typed.a)):
        state = "Already in, with the other team winning"
    outcome = read_sheet(last.games[-1].sheet, last).outcome
    return {"aside": f"{state}. {last.name}: {outcome}", "href": match_address(request, last)}


def _already_in(request: DeskRequest, match: MatchView, game: Game) -> Reply:
    words = f"Already in. {_title(match, game.number)}: {read_sheet(game.sheet, match).outcome}"
    return {"aside": words, "href": match_address(request, match), "isRepeat": True}


def _title(match: MatchView, number: int) -> str:
    return match.name + f", game {number}" * (match.best_of > 1)


def _numbered(side: SideView) -> str:
    numbers = " and ".join(filter(None, (team.number_tag for team in side.teams)))
    return f"{side.name} ({numbers})" if numbers else side.name


def _ago(match: MatchView, now: datetime) -> str:
    minutes = (now - (match.called_at or now)) // timedelta(minutes=1)
    return f"{counted(minutes, 'minute')} ago" if minutes else "just now"
