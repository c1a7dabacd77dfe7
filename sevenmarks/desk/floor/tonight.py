"""A club night on one page, for a host with a phone: who is here, the tables, and the next round."""

from functools import partial

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from players.names import sort_key
from players.people import LONGEST_NAME, NewTeam, Person
from sevenmarks.web.access import DeskRequest, directing, own_club
from sevenmarks.web.forms import Line, Number, read_form
from sevenmarks.web.live import Context, live_page
from tournaments.actions.acting import locked
from tournaments.actions.attendance import another_round, give_up_seat, keep_a_round_ahead, set_presence
from tournaments.actions.door import enter_at_door
from tournaments.actions.events import change_settings
from tournaments.actions.reusing import same_as_last_week
from tournaments.formats.stages import MOST_ROUNDS
from tournaments.limits import MOST_ENTRIES
from tournaments.models import Progress, Stage, Tournament
from tournaments.models.stages import Presence
from tournaments.queries.attendance import presences
from tournaments.queries.matches import match_views
from tournaments.queries.teams import entered_partnerships, partnership, teams
from tournaments.refusals import Conflict


class TonightForm(forms.Form):
    name = Line(max_length=LONGEST_NAME, required=False)
    after = Number(min_value=0, max_value=MOST_ROUNDS)


class SeatForm(forms.Form):
    leaver = Number(min_value=1, max_value=MOST_ENTRIES, error_messages={"required": "Choose who leaves."})
    sitter = Number(min_value=1, max_value=MOST_ENTRIES, error_messages={"required": "Choose who takes the seat."})


@require_POST
@directing
def again(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if own_club(request).pk != tournament.club_id:
        raise PermissionDenied("Only a director of its club can start another.")
    return redirect("desk:tonight", same_as_last_week(tournament, request.actor).slug)


@directing
def tonight(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    stage = tournament.stages.all()[0]
    if not stage.form.rotates_partners:
        raise Conflict("not_a_mixer", "That page is for an evening of changing partners.")
    if request.method == "POST":
        _save(request, tournament, stage)
        is_adding = request.POST.get("name", "").strip() and "seat" not in request.POST
        return redirect(request.path + "?adding" * bool(is_adding))
    return live_page(request, "desk/floor/tonight.html", tournament.revision, partial(_evening, stage))


def _evening(stage: Stage) -> Context:
    started = stage.rounds.filter(started_at__isnull=False).exclude(started_at=stage.ended_at or timezone.now())
    matches = match_views(last.matches.all()) if (last := started.last()) else []
    everyone, now = teams(stage.tournament_id), presences(stage)
    have_byes = (team for each in matches if each.progress == Progress.BYE for team in each.teams)
    return {
        "stage": stage,
        "after": started.count(),
        "players": sorted(((everyone[pk], said) for pk, said in now.items()), key=lambda it: sort_key(it[0].name)),
        "tables": sorted((each for each in matches if each.called_at), key=lambda each: each.table or 0),
        "sitting_out": [team for team in have_byes if now.get(team.id) != Presence.GONE],
        "playing": [team for each in matches if each.is_at_table for team in each.teams],
        "presences": Presence,
    }


def _save(request: DeskRequest, tournament: Tournament, stage: Stage) -> None:
    """Only what was changed on the page is saved. Before the first round it has ticks, and then three choices."""
    given, typed, wanted = read_form(TonightForm, request), request.POST, {}
    for pk, number in tournament.entries.filter(withdrawn_in=None).values_list("pk", "number"):
        was, said = typed.get(f"was-{number}"), typed.get(f"is-{number}", Presence.GONE)
        if was and said != was and said in Presence.values:
            wanted[pk] = Presence(said)
    newcomer = NewTeam((Person(given["name"]),))
    known_as = entered_partnerships(tournament).get(partnership(newcomer), 0) if given["name"] else 0
    regular = tournament.entries.filter(number=known_as, withdrawn_in=None).first()
    if regular and wanted.get(regular.pk, presences(stage).get(regular.pk)) != Presence.HERE:
        wanted[regular.pk] = Presence.HERE
    with locked(tournament):
        # Someone may have come after the last round that was planned.
        if Presence.HERE in wanted.values():
            keep_a_round_ahead(tournament, given["after"], request.actor)
        if not (tournament.uses_check_in or tournament.stages.exclude(drawn_at=None).exists()):
            # Those left unticked then stay out of the standings. The page showed everyone as here.
            wanted = (
                dict.fromkeys(tournament.entries.filter(withdrawn_in=None).values_list("pk", flat=True), Presence.HERE)
                | wanted
            )
            change_settings(tournament, {"uses_check_in": True}, request.actor)
        set_presence(tournament, wanted, request.actor)
    if regular:
        messages.success(request, f"{regular.shown_name} is on the list already, and is marked as here.")
    elif given["name"]:
        # By itself, so that a name that is refused adds no round and loses no tick.
        with locked(tournament):
            keep_a_round_ahead(tournament, given["after"], request.actor)
            enter_at_door(tournament, newcomer, request.actor)
    if "seat" in typed:
        another_round(tournament, given["after"], request.actor)


@require_POST
@directing
def seat(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    given = read_form(SeatForm, request)
    leaver, sitter = (get_object_or_404(tournament.entries, number=given[name]) for name in ("leaver", "sitter"))
    give_up_seat(leaver, sitter, Presence.GONE, request.actor)
    return redirect("desk:tonight", tournament.slug)
