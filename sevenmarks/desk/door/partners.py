"""Players who came without a partner: pairing them by hand, or from the hat."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from players.entry_lists import UnreadableList, read_player_list
from players.people import LONGEST_NAME, Person
from sevenmarks.desk.confirming import Action, confirm_entry, confirm_player
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.forms import Line, refusals_shown_on
from tournaments.actions.singles import (
    add_single,
    draw_partners,
    import_singles,
    pair_singles,
    remove_single,
    split_team,
)
from tournaments.formats.wording import counted
from tournaments.models import Single, Tournament
from tournaments.queries.teams import singles_of, teams
from tournaments.refusals import BadInput


class SingleForm(forms.Form):
    name = Line(label="Player", max_length=LONGEST_NAME, error_messages={"required": "Type the player’s name."})
    hometown = Line(label="Hometown", max_length=LONGEST_NAME, required=False)
    second_pot = forms.BooleanField(
        label="Put them in the second pot",
        help_text="For a draw that gives each team one from each, such as an old hand and a newcomer.",
        required=False,
    )


class PlayerListForm(forms.Form):
    file = forms.FileField(
        label="A list of players",
        help_text="A name on each line, or a CSV file with columns such as Name and Town.",
        allow_empty_file=True,
        error_messages={"required": "Choose a file."},
    )


@directing
def partners(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = SingleForm(request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data
        with refusals_shown_on(form):
            person, pot = Person(typed["name"], typed["hometown"]), 1 + typed["second_pot"]
            add = partial(add_single, tournament, person, request.actor, pot=pot)
            return confirm_player(request, person.name, lambda *_: add(), request.path)
    return _show(request, form, PlayerListForm())


@require_POST
@directing
def upload(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = PlayerListForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            listed = read_player_list(form.cleaned_data["file"].read())
        except UnreadableList as error:
            form.add_error("file", f"Nobody was added. {error}")
            return _show(request, SingleForm(), form)
        added = len(import_singles(tournament, listed, request.actor))
        skipped = f" {len(listed) - added} on the list had been entered already." * (added < len(listed))
        messages.success(request, f"Put {counted(added, 'player')} in the hat.{skipped}")
        return redirect("desk:partners", tournament.slug)
    return _show(request, SingleForm(), form)


@require_POST
@directing
def pair(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    ticked = _ticked(request)
    if len(ticked) != 2:
        raise BadInput("invalid", "Tick the two players who are to be partners.")
    one, other = ticked
    done = f"{one.player.name} and {other.player.name} are a team."
    return _make_teams(request, done, lambda *_: pair_singles(one, other, request.actor))


@require_POST
@directing
def draw(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    from_pots = "pots" in request.POST
    return _make_teams(
        request, "The partners are drawn.", lambda *_: draw_partners(tournament, request.actor, from_pots=from_pots)
    )


@require_POST
@directing
def remove(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    ticked = _ticked(request)
    if not ticked:
        raise BadInput("invalid", "Tick the players to take out of the hat.")
    for single in ticked:
        remove_single(single, request.actor)
    return go_back(request)


@require_POST
@directing
def split(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    split_team(get_object_or_404(tournament.entries, number=number), request.actor)
    return go_back(request)


def _ticked(request: DeskRequest) -> list[Single]:
    ticked = set(request.POST.getlist("single"))
    return [single for single in singles_of(request.tournament) if str(single.pk) in ticked]


def _make_teams(request: DeskRequest, done: str, action: Action) -> HttpResponse:
    return confirm_entry(request, action, done, reverse("desk:partners", args=[request.tournament.slug]))


def _show(request: DeskRequest, form: SingleForm, list_form: PlayerListForm) -> HttpResponse:
    tournament = request.tournament
    singles = list(singles_of(tournament).order_by("pot", "player__sort_key", "pk"))
    undrawn = tournament.entries.filter(entrants=None, withdrawn_in=None).values_list("pk", flat=True)
    context = {
        "form": form,
        "list_form": list_form,
        "singles": singles,
        "has_two_pots": len({single.pot for single in singles}) == 2,
        "teams": teams(tournament.pk, only=set(undrawn)).values(),
    }
    return render(request, "desk/door/partners.html", context)
