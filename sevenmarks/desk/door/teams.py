"""The list of teams: entering them, checking them in, and finding one."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from sevenmarks.desk.confirming import confirm_entry
from sevenmarks.web.access import DeskRequest, directing, helping
from sevenmarks.web.forms import refusals_shown_on
from sevenmarks.web.live import Context, live_page
from sevenmarks.web.team_forms import TeamForm
from tournaments.actions.arrivals import check_in
from tournaments.actions.entries import add_entry
from tournaments.models import Tournament
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import entered_partnerships, partnership
from tournaments.queries.whereabouts import whereabouts


@helping
def teams(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _show(request, _team_form(tournament))


@directing
def enter(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = _team_form(tournament, request.POST or None)
    if not form.is_valid():
        return _show(request, form)
    if not form.cleaned_data["namesakes"] and (number := entered_partnerships(tournament).get(partnership(form.team))):
        form.add_error("namesakes", f"These names are already entered, as {tournament.noun} {number}.")
        return _show(request, form)

    def add(*_: object) -> str:
        entry = add_entry(tournament, form.team, request.actor, allow_namesakes=form.cleaned_data["namesakes"])
        return f"{entry.name} {'are team' if len(form.people) > 1 else 'is player'} {entry.number}."

    with refusals_shown_on(form):
        return confirm_entry(request, add, then=reverse("desk:teams", args=[tournament.slug]))
    return _show(request, form)


@require_POST
@helping
def checking_in(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry, present = get_object_or_404(tournament.entries, number=number), "absent" not in request.POST
    return confirm_entry(request, lambda *_: check_in(entry, request.actor, present=present))


@helping
def search(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    found = [each for each in whereabouts(tournament) if typed and each.team.answers_to(typed)]
    return render(request, "desk/door/search.html", {"typed": typed, "found": found})


def _team_form(tournament: Tournament, data: QueryDict | None = None) -> TeamForm:
    return TeamForm(data, players=players_in_an_entry(tournament))


def _show(request: DeskRequest, form: TeamForm) -> HttpResponse:
    tournament = request.tournament

    def context() -> Context:
        here = set(tournament.entries.exclude(checked_in_at=None).values_list("pk", flat=True))
        return {"form": form, "whereabouts": whereabouts(tournament), "here": here}

    return live_page(request, "desk/door/teams.html", tournament.standings_version, context)
