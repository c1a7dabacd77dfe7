"""The list of teams: entering them, checking them in, and finding one."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from players.entry_lists import UnreadableList, read_entry_list
from sevenmarks.desk.access import DeskRequest, directing, go_back, helping
from sevenmarks.desk.confirming import Question, confirm
from sevenmarks.desk.team_forms import TeamForm
from sevenmarks.forms import refusals_shown_on
from sevenmarks.live import Context, live_page
from tournaments.actions.arrivals import check_in
from tournaments.actions.entries import add_entry, import_entries
from tournaments.models import Tournament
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
    return _show(request, TeamForm(), ListForm())


@directing
def enter(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = TeamForm(request.POST or None)
    if not form.is_valid():
        return _show(request, form, ListForm())
    if not form.cleaned_data["namesakes"] and (number := entered_partnerships(tournament).get(partnership(form.team))):
        form.add_error("namesakes", f"These names are already entered, as team {number}.")
        return _show(request, form, ListForm())
    with refusals_shown_on(form):
        if tournament.stages.exclude(drawn_at=None).exists():
            then = redirect("desk:teams", tournament.slug).url
            question = Question("Fit this team into the draw?", "Enter the team", "Entered.", then, asks_why=False)
            return confirm(request, question, lambda *_: add_entry(tournament, form.team, request.actor))
        entry = add_entry(tournament, form.team, request.actor, allow_namesakes=form.cleaned_data["namesakes"])
        messages.success(request, f"{entry.name} are team {entry.number}.")
        return redirect("desk:teams", tournament.slug)
    return _show(request, form, ListForm())


@directing
def upload(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = ListForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            listed = read_entry_list(form.cleaned_data["file"].read())
        except UnreadableList as error:
            form.add_error("file", f"Nobody was entered. {error}")
            return _show(request, TeamForm(), form)
        with refusals_shown_on(form, "file"):
            created = len(import_entries(tournament, listed, request.actor))
            skipped = f" {len(listed) - created} on the list had been entered already." * (created < len(listed))
            messages.success(request, f"Entered {created} team{'' if created == 1 else 's'}.{skipped}")
            return redirect("desk:teams", tournament.slug)
    return _show(request, TeamForm(), form)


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


def _show(request: DeskRequest, form: TeamForm, list_form: ListForm) -> HttpResponse:
    tournament = request.tournament

    def context() -> Context:
        here = set(tournament.entries.exclude(checked_in_at=None).values_list("pk", flat=True))
        return {"form": form, "list_form": list_form, "whereabouts": whereabouts(tournament), "here": here}

    return live_page(request, "desk/teams.html", tournament.standings_version, context)
