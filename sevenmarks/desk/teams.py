"""The list of teams: entering them, checking them in, and finding one."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from players.entry_lists import UnreadableList, read_entries
from sevenmarks.desk.access import DeskRequest, directing, go_back, helping
from sevenmarks.desk.confirming import Question, confirm
from sevenmarks.desk.plan.partners import PlayerListForm
from sevenmarks.desk.team_forms import TeamForm
from sevenmarks.forms import refusals_shown_on
from sevenmarks.live import Context, live_page
from tournaments.actions.arrivals import check_in
from tournaments.actions.entries import add_entry, import_entries
from tournaments.models import Tournament
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import entered_partnerships, partnership
from tournaments.queries.whereabouts import whereabouts


class ListForm(forms.Form):
    file = forms.FileField(
        label="A list of teams",
        help_text="A CSV file with a column for each player, or plain text with a team on each line.",
        allow_empty_file=True,
        error_messages={"required": "Choose a file."},
    )


@helping
def teams(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _show(request, _team_form(tournament), ListForm())


@directing
def enter(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = _team_form(tournament, request.POST or None)
    if not form.is_valid():
        return _show(request, form, ListForm())
    if not form.cleaned_data["namesakes"] and (number := entered_partnerships(tournament).get(partnership(form.team))):
        form.add_error("namesakes", f"These names are already entered, as {tournament.noun} {number}.")
        return _show(request, form, ListForm())
    with refusals_shown_on(form):
        if tournament.stages.exclude(drawn_at=None).exists():
            then, noun = redirect("desk:teams", tournament.slug).url, tournament.noun
            question = Question(
                f"Fit this {noun} into the draw?", f"Enter the {noun}", "Entered.", then, asks_why=False
            )
            return confirm(request, question, lambda *_: add_entry(tournament, form.team, request.actor))
        entry = add_entry(tournament, form.team, request.actor, allow_namesakes=form.cleaned_data["namesakes"])
        messages.success(request, f"{entry.name} {'are team' if len(form.people) > 1 else 'is player'} {entry.number}.")
        return redirect("desk:teams", tournament.slug)
    return _show(request, form, ListForm())


@directing
def upload(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = ListForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            listed = read_entries(form.cleaned_data["file"].read(), players_in_an_entry(tournament))
        except UnreadableList as error:
            form.add_error("file", f"Nobody was entered. {error}")
            return _show(request, _team_form(tournament), form)
        with refusals_shown_on(form, "file"):
            created = len(import_entries(tournament, listed, request.actor))
            skipped = f" {len(listed) - created} on the list had been entered already." * (created < len(listed))
            messages.success(request, f"Entered {created} {tournament.noun}{'' if created == 1 else 's'}.{skipped}")
            return redirect("desk:teams", tournament.slug)
    return _show(request, _team_form(tournament), form)


@require_POST
@helping
def checking_in(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    check_in(get_object_or_404(tournament.entries, number=number), request.actor, present="absent" not in request.POST)
    return go_back(request)


@helping
def search(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    found = [each for each in whereabouts(tournament) if typed and each.team.answers_to(typed)]
    return render(request, "desk/search.html", {"typed": typed, "found": found})


def _team_form(tournament: Tournament, data: QueryDict | None = None) -> TeamForm:
    return TeamForm(data, players=players_in_an_entry(tournament))


def _show(request: DeskRequest, form: TeamForm, list_form: ListForm) -> HttpResponse:
    tournament = request.tournament
    if len(form.people) == 1:
        list_form.fields["file"] = PlayerListForm.base_fields["file"]

    def context() -> Context:
        here = set(tournament.entries.exclude(checked_in_at=None).values_list("pk", flat=True))
        return {"form": form, "list_form": list_form, "whereabouts": whereabouts(tournament), "here": here}

    return live_page(request, "desk/teams.html", tournament.standings_version, context)
