"""How the event is set up: its settings, house rules, tables and helpers."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from sevenmarks.desk.confirming import Question, confirm_if_redrawn
from sevenmarks.desk.scores.seating import MoveForm
from sevenmarks.desk.setup.rules_form import RulesForm
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.addresses import desk_address
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Buttons, Line, Moment, Number, Text, YesOrNo, read_form, refusals_shown_on
from sevenmarks.web.validators import time_zones, validate_time_zone
from tournaments.actions.events import change_settings
from tournaments.actions.helpers import cancel_invitation, invite, remove_helper
from tournaments.actions.moving import close_table
from tournaments.actions.removing import why_event_stays
from tournaments.limits import MOST_TABLES
from tournaments.models import Role, Tournament
from tournaments.models.events import LONGEST_ABOUT, LONGEST_EVENT_NAME, LONGEST_OWN_RULES, LONGEST_VENUE
from tournaments.queries.access import helpers_of, keeps_roster, open_invitations
from tournaments.queries.plans import planned_stages


class SettingsForm(EditForm):
    name = Line(max_length=LONGEST_EVENT_NAME)
    starts_at = Moment(label="When it starts", required=False)
    venue = Line(label="Where", max_length=LONGEST_VENUE, required=False)
    about = Text(
        label="About it", max_length=LONGEST_ABOUT, required=False, help_text="For the public pages and the poster."
    )
    table_count = Number(
        label="Tables in the hall",
        min_value=1,
        max_value=MOST_TABLES,
        required=False,
        help_text="Leave it empty if there are enough. With too few, matches wait their turn.",
    )
    uses_check_in = YesOrNo(label="Who is in the draw?", yes="Only those who check in", no="Everyone entered")
    needs_acceptance = YesOrNo(
        label="A game scored on a phone counts", yes="Once the opponents accept it", no="At once"
    )
    shows_prospects = YesOrNo(
        label="In the last round before a cut, show what each team needs?", yes="Show it", no="Hide it"
    )
    is_public = YesOrNo(label="Who can follow it?", yes="Anyone", no="Only the desk, and players their own games")
    time_zone = forms.CharField(validators=[validate_time_zone], widget=forms.TextInput(attrs={"list": "time-zones"}))


class OwnRulesForm(EditForm):
    own_rules = Text(
        label="Your own rules",
        max_length=LONGEST_OWN_RULES,
        required=False,
        help_text="For the public pages, the sign-up page and the printed rules. They change no score.",
        widget=forms.Textarea(attrs={"rows": 14}),
    )


class InvitationForm(forms.Form):
    role = Buttons(choices=[(role, role) for role in (Role.DIRECTOR, Role.VOLUNTEER)])


@directing
def settings_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = SettingsForm(
        request.POST or None, initial={name: getattr(tournament, name) for name in SettingsForm.base_fields}
    )
    if not tournament.stages.exclude(source=None).exists():
        del form.fields["shows_prospects"]
    if form.is_valid():
        question = Question("Change the number of tables?", "Change it", "Saved.", request.path, asks_why=False)
        with refusals_shown_on(form):
            return confirm_if_redrawn(
                request, question, lambda *_: change_settings(tournament, form.cleaned_data, request.actor)
            )
    context = {
        "form": form,
        "time_zones": sorted(time_zones()),
        "plan": planned_stages(tournament),
        "closed_tables": tournament.tables.filter(is_closed=True),
        "can_be_deleted": keeps_roster(request.user, tournament) and not why_event_stays(tournament),
    }
    return render(request, "desk/setup/settings.html", context)


@directing
def house_rules(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    is_own = "own_rules" in request.POST
    form = RulesForm(
        None if is_own else request.POST or None, initial=RulesForm.initial_for(tournament.stages.all()[0].rules)
    )
    own_form = OwnRulesForm(request.POST if is_own else None, initial={"own_rules": tournament.own_rules})
    sent = own_form if is_own else form
    if sent.is_valid():
        words, rules = (own_form.cleaned_data, None) if is_own else ({}, form.rules)
        question = Question("Change the house rules?", "Change them", "Saved.", request.path, asks_why=False)
        with refusals_shown_on(sent):
            return confirm_if_redrawn(
                request, question, lambda *_: change_settings(tournament, words, request.actor, rules)
            )
    return render(request, "desk/setup/rules.html", {"form": form, "own_form": own_form})


@require_POST
@directing
def table(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    number, closed = read_form(MoveForm, request)["table"], "open" not in request.GET
    done, then = (
        f"Table {number} is {'out of' if closed else 'back in'} use.",
        reverse("desk:setup", args=[tournament.slug]),
    )
    words = "Take {} out of use" if closed else "Put {} back in use"
    question = Question(words.format(f"table {number}") + "?", words.format("it"), done, then, asks_why=False)
    return confirm_if_redrawn(
        request, question, lambda *_: close_table(tournament, number, request.actor, closed=closed)
    )


@directing
def helpers(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        address = desk_address(request, tournament)
        links = [(each, address + reverse("desk:join", args=[each.key])) for each in open_invitations(tournament)]
        return render(request, "desk/setup/helpers.html", {"helpers": helpers_of(tournament), "invitations": links})
    if "remove" in request.POST:
        remove_helper(tournament, request.POST["remove"], request.actor)
    elif "cancel" in request.POST:
        cancel_invitation(get_object_or_404(tournament.invitations, key=request.POST["cancel"]), request.actor)
    else:
        invite(tournament, Role(read_form(InvitationForm, request)["role"]), request.actor)
    return go_back(request)
