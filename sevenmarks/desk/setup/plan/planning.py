"""The plan of the day: its form and read-back, the size of a cut, and the rules of one part."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.errors import Impossible
from sevenmarks.desk.confirming import Question, Way, confirm, confirm_if_redrawn
from sevenmarks.desk.setup.plan.plan_form import PlanForm
from sevenmarks.desk.setup.rules_form import RulesForm
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.forms import Number, refusals_shown_on
from sevenmarks.web.live import Context
from tournaments.actions.plans import change_plan
from tournaments.actions.previews import preview
from tournaments.formats import FORMATS
from tournaments.formats.sizing import SizedStage, check_size, size_stages
from tournaments.formats.stages import StagePlan, read_stages
from tournaments.limits import MOST_ENTRIES
from tournaments.models import Tournament, TournamentStatus
from tournaments.queries.outlook import outlook
from tournaments.queries.plans import plans_of, sized_for
from tournaments.queries.presets import presets_for
from tournaments.queries.teams import entries_to_draw, is_drawn
from tournaments.refusals import Conflict, Refusal

# To read a plan back before anyone has entered.
USUAL_FIELD = 24


class FieldForm(forms.Form):
    expected = Number(label="How many will enter?", min_value=2, max_value=MOST_ENTRIES, required=False)

    @property
    def size(self) -> int | None:
        size: int | None = self.cleaned_data["expected"] if self.is_valid() else None
        return size


def read_back_of(sized: Sequence[SizedStage], tables: int | None) -> Context:
    try:
        for stage in sized:
            check_size(stage)
    except Impossible as error:
        return {"complaints": [("", str(error))]}
    return {"outlook": outlook(sized, tables)}


@directing
def plan_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    plans, form = _form(request, request.POST or None)
    is_rearranging = "add" in request.POST or "remove" in request.POST
    refusal = ""
    if request.method == "POST" and not is_rearranging and (wanted := form.read()):
        try:
            return _save(request, wanted)
        except (Refusal, Impossible) as error:
            refusal = str(error)
    expected = _expected(request)
    context = {
        "form": form,
        "refusal": refusal,
        "is_unsaved": is_rearranging or "preset" in request.GET,
        "saved_keys": set(tournament.stages.values_list("key", flat=True)),
        "field_form": FieldForm(initial={"expected": expected}),
        "formats": FORMATS,
        "ranked_formats": " ".join(key for key, each in FORMATS.items() if not each.is_knockout),
        "one_clock_formats": " ".join(key for key, each in FORMATS.items() if each.takes("part_clock")),
        "presets": presets_for(tournament.club),
        **(_read_back(request, plans) if request.method == "GET" else {}),
    }
    return render(request, "desk/setup/plan/plan.html", context)


@require_POST
@directing
def plan_read_back(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    """The page asks for this as it is filled in. Nothing is saved."""
    _, form = _form(request, request.POST)
    plans = form.read()
    context = _read_back(request, plans) if plans else {"complaints": form.complaints}
    return render(request, "desk/setup/plan/read_back.html", context)


@directing
def part_rules(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage = get_object_or_404(tournament.stages.exclude(source=None), key=key)
    form = RulesForm(request.POST or None, initial=RulesForm.initial_for(stage.rules))
    if form.is_valid():
        plans = plans_of(list(tournament.stages.all()))
        with refusals_shown_on(form):
            changed = [replace(plan, rules=form.rules) if plan.key == key else plan for plan in plans]
            done, then = f"The rules of the {stage.lower_name} are saved.", reverse("desk:plan", args=[tournament.slug])
            question = Question(
                f"Change the rules of the {stage.lower_name}?", "Change them", done, then, asks_why=False
            )
            return confirm_if_redrawn(request, question, lambda *_: change_plan(tournament, changed, request.actor))
    return render(request, "desk/setup/plan/rules.html", {"form": form, "stage": stage})


def _save(request: DeskRequest, wanted: Sequence[StagePlan]) -> HttpResponse:
    """A final is called the moment that its teams are known, which is before they can ask for a longer one."""
    tournament = request.tournament
    question = Question("Change the plan?", "Change it", "The plan is saved.", request.path, asks_why=False)

    def change(*_: object, called_too: bool = False) -> None:
        change_plan(tournament, wanted, request.actor, called_too=called_too)

    change_all = partial(change, called_too=True)
    is_playing = tournament.status == TournamentStatus.PLAYING
    try:
        is_all_one = not is_playing or preview(tournament, change).seen == preview(tournament, change_all).seen
    except Conflict:
        # As for level games, which no series may be left with. If this is refused too, that is the answer.
        return confirm(request, question, change_all)
    if is_all_one:
        return confirm_if_redrawn(request, question, change)
    note = "Some matches have already been called with the old length. Nothing is saved until you choose."
    explanation = "Choose this if they are still in their first game. Its score is kept; a series shows games won."
    way = Way("Change those called, too", explanation, change_all)
    return confirm(request, replace(question, button="Change only those not called", note=note, other_way=way), change)


def _form(request: DeskRequest, data: QueryDict | None) -> tuple[list[StagePlan], PlanForm]:
    """Until the draw, `?preset=` fills the form in from another plan."""
    stages = list(request.tournament.stages.all())
    preset = None if stages[0].drawn_at else presets_for(request.tournament.club).get(request.GET.get("preset", ""))
    plans = read_stages(preset.stages, stages[0].rules) if preset else plans_of(stages)
    return plans, PlanForm(data, plans, drawn=[stage.key for stage in stages if stage.drawn_at])


def _expected(request: DeskRequest) -> int:
    entered = entries_to_draw(request.tournament).count()
    return FieldForm(request.POST).size or (entered if entered > 3 else USUAL_FIELD)


def _read_back(request: DeskRequest, plans: Sequence[StagePlan]) -> Context:
    tournament = request.tournament
    sized = sized_for(tournament, plans) if is_drawn(tournament) else size_stages(plans, _expected(request))
    return read_back_of(sized, tournament.table_count)
