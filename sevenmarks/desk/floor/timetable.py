"""A day that runs early or late, and its breaks."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from scoring.errors import Impossible
from sevenmarks.desk.confirming import Question, confirm, point_to_reprints
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.forms import Line, Moment, Number, read_form, refusals_shown_on
from tournaments.actions.breaks import plan_break, remove_break
from tournaments.actions.ending import end_early
from tournaments.actions.plans import LAST_MATCHES, add_round, shorten
from tournaments.actions.splits import split_prizes
from tournaments.formats.stages import MOST_ROUNDS
from tournaments.formats.wording import counted, listed
from tournaments.models import Stage, Tournament
from tournaments.models.events import LONGEST_BREAK_NAME
from tournaments.models.matches import IS_OWED
from tournaments.queries.forecast import forecast
from tournaments.queries.payouts import in_the_running
from tournaments.queries.plans import has_room_for_a_round
from tournaments.queries.steps import early_starts, matches_out, next_steps, stages_to_end
from tournaments.refusals import BadInput

USUAL_LUNCH = timedelta(hours=1)


class BreakForm(forms.Form):
    name = Line(label="What is it?", max_length=LONGEST_BREAK_NAME, initial="Lunch")
    starts_at = Moment(label="From")
    ends_at = Moment(label="Until")


class WhichBreakForm(forms.Form):
    which = Number(min_value=1, max_value=2**31)


class ShorterForm(forms.Form):
    target = Number(min_value=1, max_value=9999, required=False)
    without = forms.ChoiceField(choices=LAST_MATCHES, required=False)

    def clean(self) -> None:
        if not (self.errors or any(self.cleaned_data.values())):
            raise forms.ValidationError("Type what games are now played to.")


class RoundForm(forms.Form):
    after = Number(min_value=0, max_value=MOST_ROUNDS)


@directing
def timetable(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    now = timezone.localtime()
    noon = timezone.localtime(max(now, tournament.starts_at or now)).replace(hour=12, minute=0)
    start = noon if noon > now else now.replace(minute=0) + timedelta(hours=1)
    form = BreakForm(request.POST or None, initial={"starts_at": start, "ends_at": start + USUAL_LUNCH})
    if form.is_valid():
        with refusals_shown_on(form):
            plan_break(tournament, actor=request.actor, **form.cleaned_data)
            return redirect(request.path)
    expected = forecast(tournament, now)
    in_play = tournament.stages.filter(drawn_at__isnull=False, closed_at=None, ended_at=None)
    context = {
        "form": form,
        "forecast": expected,
        "ends_at": expected.ends_at(now),
        "to_end": stages_to_end(tournament),
        "to_shorten": [
            (stage, {name: words for name, words in LAST_MATCHES.items() if _plays(stage, name)})
            for stage in stages_to_end(tournament)
            if not stage.ended_at
        ],
        "to_split": [
            stage
            for stage in in_play.filter(key__in=tournament.prizes.values("stage_key"))
            if stage.splitting or len(in_the_running(stage)) > 1
        ],
        "to_lengthen": [(stage, stage.rounds.count()) for stage in in_play if has_room_for_a_round(tournament, stage)],
        "early_starts": [] if next_steps(tournament) else early_starts(tournament),
    }
    return render(request, "desk/floor/timetable.html", context)


def _plays(stage: Stage, option: str) -> bool:
    return stage.is_bracket and stage.form.takes(option) and getattr(stage.settings, option)


@require_POST
@directing
def shorter(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage, given = get_object_or_404(tournament.stages, key=key), read_form(ShorterForm, request)
    what = f"games to {given['target']}" if given["target"] else f"no {LAST_MATCHES[given['without']]}"
    note = "You can change it back here." if given["target"] else "You can put it back under Set-up, in the plan."
    question = Question(f"{stage.name}: play {what}?", "Change it", "Changed.", note=note, asks_why=False)
    try:
        return confirm(request, question, lambda *_: shorten(stage, request.actor, **given))
    except Impossible as error:
        raise BadInput("impossible", str(error)) from None


@require_POST
@directing
def split(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage, wanted = get_object_or_404(tournament.stages, key=key), "undo" not in request.POST
    note = "Those who can still win share the top prizes evenly, and play on for the title."
    question = Question("Split the money?", "Split it", "The top prizes are split.", note=note)
    question = question if wanted else Question("Take back the split?", "Take it back", "Prizes go by place again.")
    return confirm(request, question, lambda _, why: split_prizes(stage, request.actor, wanted=wanted, reason=why))


@require_POST
@directing
def drop_break(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    remove_break(tournament, read_form(WhichBreakForm, request)["which"], request.actor)
    return go_back(request)


@require_POST
@directing
def one_more_round(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage, after = get_object_or_404(tournament.stages, key=key), read_form(RoundForm, request)["after"]
    add_round(tournament, request.actor, stage=stage, after=after)
    messages.success(request, f"{stage.name} now has {counted(stage.rounds.count(), 'round')}.")
    point_to_reprints(request)
    return redirect("desk:floor", tournament.slug)


@require_POST
@directing
def finish(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, key=request.GET["only"]) if "only" in request.GET else None
    stages = [each for each in stages_to_end(tournament) if stage in (None, each)]
    floor = reverse("desk:floor", args=[tournament.slug])
    # A second press would otherwise give up the scores that the first one waits for.
    if not stages or request.POST.get("ended") not in (None, str(all(each.ended_at for each in stages))):
        return redirect(floor)
    note = "Matches that are not finished count for nobody."
    note += " Teams still in share the best place left, and its prizes." * any(each.is_knockout for each in stages)
    if tournament.matches.filter(IS_OWED, stage__in=stages, stage__ended_at=None).exists():
        note += " Scores that are owed are still waited for."
    question = Question(f"End {listed([each.lower_name for each in stages])} now?", "End it", then=floor, note=note)
    # A club night's rounds to come were never asked for, so with every table in there is nothing to warn of.
    is_its_usual_end = stages[0].is_club_night and not matches_out(tournament)
    return confirm(
        request,
        question,
        lambda _, why: end_early(tournament, request.actor, stage=stage, reason=why),
        ask=not is_its_usual_end,
    )
