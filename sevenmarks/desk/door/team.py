"""One team at the desk, and whatever befalls it."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from players.people import Person
from sevenmarks.desk.confirming import Question, confirm, confirm_if_redrawn, confirm_player
from sevenmarks.showing.results import result_for
from sevenmarks.web.access import DeskRequest, directing, helping
from sevenmarks.web.addresses import hall_address, team_link
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Number, read_form
from sevenmarks.web.live import Context
from sevenmarks.web.team_forms import SubstituteForm, TeamForm
from tournaments.actions import absences, arrivals, entries, moving
from tournaments.actions.acting import locked
from tournaments.actions.editing import NewName, edit_entry
from tournaments.actions.removing import why_it_stays
from tournaments.actions.resolving import Later
from tournaments.limits import MOST_TABLES
from tournaments.models import Entry, Tournament
from tournaments.queries.alternates import next_in_line, takes_alternates
from tournaments.queries.details import details_for
from tournaments.queries.matches import MatchView, match_views, matches_of_entry
from tournaments.queries.teams import entries_with_players
from tournaments.queries.underway import has_played
from tournaments.queries.whereabouts import whereabouts
from tournaments.refusals import Conflict, Refusal


class FixedTableForm(EditForm):
    table = Number(
        label="Their table",
        help_text="For players who cannot move about. Empty it to let them move again.",
        min_value=1,
        max_value=MOST_TABLES,
        required=False,
    )


def _entry(tournament: Tournament, number: int) -> Entry:
    return get_object_or_404(entries_with_players(tournament), number=number)


def _address(tournament: Tournament, entry: Entry) -> str:
    return reverse("desk:team", args=[tournament.slug, entry.number])


def _named(tournament: Tournament, number: int) -> str:
    return f"{tournament.noun.capitalize()} {number}"


def _from_its_side(match: MatchView, entry: Entry) -> Context:
    side = match.side_of(entry.pk)
    assert side
    return {
        "match": match,
        "opponents": match.sides[side.other].name,
        "partner": next((team.name for team in match.sides[side].teams if team.id != entry.pk), ""),
        "has_won": match.winner is side,
        "result": result_for(match, side),
    }


@helping
def team(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = _entry(tournament, number)
    typed, question = request.POST or None if request.is_director else None, ""
    form = TeamForm.editing(entry, details_for(request.user, tournament), typed)
    if form.is_valid():
        meaning = next((each for each in NewName if each == request.POST.get("new_name")), None)
        try:
            waits = edit_entry(entry, form.team, request.actor, new_name=meaning)
        except Refusal as refusal:
            if refusal.code == "spelling_or_person":
                question = refusal.detail
            else:
                form.add_error(None, refusal.detail)
        else:
            also = " They play in other events too, so the new name or hometown waits for a director of the club."
            messages.success(request, f"Saved.{also * waits}")
            return redirect(_address(tournament, entry))
    address = hall_address(request, tournament)
    context = {
        "entry": entry,
        "form": form,
        "question": question,
        "table_form": FixedTableForm(initial={"table": entry.fixed_table}),
        "where": next(each for each in whereabouts(tournament) if each.team.id == entry.pk),
        "matches": [_from_its_side(match, entry) for match in match_views(matches_of_entry(entry.pk))],
        "address": address,
        "link": team_link(address, entry.key),
        "can_be_removed": request.is_director and not why_it_stays(entry),
        "brackets": [
            (stage, next_in_line(stage))
            for stage in tournament.stages.filter(entrants__entry=entry).exclude(source=None)
            if request.is_director and takes_alternates(stage) and not has_played(entry, stage)
        ],
    }
    return render(request, "desk/door/team.html", context)


@require_POST
@directing
def withdraw(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry, disqualify = _entry(tournament, number), "disqualify" in request.POST
    verb, done = ("Disqualify", "disqualified") if disqualify else ("Withdraw", "withdrawn")
    note = "Their finished games stand, and a match under way is forfeited. You can reinstate them later."
    named = _named(tournament, number)
    question = Question(f"{verb} {entry.shown_name}?", verb, f"{named} is {done}.", _address(tournament, entry), note)
    return confirm(
        request, question, lambda _, why: absences.withdraw(entry, request.actor, why, disqualify=disqualify)
    )


@require_POST
@directing
def reinstate(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = _entry(tournament, number)
    question = Question(
        title=f"Reinstate {entry.shown_name}?",
        button="Reinstate",
        done=f"{_named(tournament, number)} is back in.",
        then=_address(tournament, entry),
        note="They get their places in the draw back, as far as play since then allows.",
        asks_why=False,
        laters=[Later.REPLAY],
    )
    return confirm(request, question, lambda later, _: absences.reinstate(entry, request.actor, replay=bool(later)))


@require_POST
@directing
def substitute(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry, given = _entry(tournament, number), read_form(SubstituteForm, request)
    with locked(tournament):
        if (leaver := entry.members.filter(player=given["leaver"]).first()) is None:
            raise Conflict("already_replaced", "Someone has already taken that player’s place, so nothing was changed.")
        change = partial(arrivals.substitute, entry, leaver.position, Person(given["name"]), request.actor)
        done, then = f"{given['name']} plays as {tournament.noun} {number} from now on.", _address(tournament, entry)
        return confirm_player(request, given["name"], lambda *_: change(), then, done, leaves_the_hat=True)


@require_POST
@directing
def fix_table(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = _entry(tournament, number)
    table = read_form(FixedTableForm, request, initial={"table": entry.fixed_table})["table"]
    done = f"{_named(tournament, number)} {f'stays at table {table}' if table else 'can move about'}."
    title = f"Keep {entry.shown_name} at table {table}?" if table else f"Let {entry.shown_name} move about?"
    question = Question(title, "Save their table", done, _address(tournament, entry), asks_why=False)
    return confirm_if_redrawn(request, question, lambda *_: moving.fix_table(entry, table, request.actor))


@require_POST
@directing
def replace_key(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = _entry(tournament, number)
    question = Question(
        title=f"Give {entry.shown_name} a new link and code?",
        button="Replace them",
        done="The old card no longer works. Print a new one, or let them scan this page.",
        then=_address(tournament, entry),
        note="The old card stops working on every phone, and this cannot be undone.",
        asks_why=False,
    )
    return confirm(request, question, lambda *_: entries.replace_key(entry, request.actor))
