"""Entering a list from a file or the clipboard. Only the browser holds the list, and sends it for each preview."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from players.entry_lists import Choices, Fate, Reading, UnreadableList, read_list
from players.entry_lists.columns import ROLES, ROLES_OF_ONE_PLAYER
from players.entry_lists.reading import read_answers
from sevenmarks.desk.confirming import point_to_reprints
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.forms import Number, errors_of, refusals_shown_on
from sevenmarks.web.live import Context
from tournaments.actions import previews
from tournaments.actions.entries import import_list
from tournaments.formats.wording import counted
from tournaments.models import Entry, PaidBy, Payment, Tournament
from tournaments.queries.lists import Outcome, examine, fates, paid_ahead, sift
from tournaments.queries.money import purse_of
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import is_drawn
from tournaments.refusals import Refusal

ROWS_AT_THE_TOP, MOST_LINES_SHOWN = 5, 300
NOT_RECORDED = "none"


class ListForm(forms.Form):
    file = forms.FileField(
        label="Choose a file",
        help_text="A spreadsheet, a Word document, CSV or plain text.",
        required=False,
        allow_empty_file=True,
    )
    pasted = forms.CharField(
        label="Or paste the list",
        help_text="Cells copied from a spreadsheet, or a line for each entry.",
        widget=forms.Textarea(attrs={"rows": 3, "spellcheck": "false"}),
        required=False,
        strip=False,
    )
    sheet = forms.CharField(required=False, strip=False)
    columns = forms.MultipleChoiceField(choices=[(key, key) for key in ("", *ROLES)], required=False)
    first_row = Number(min_value=1, required=False)
    rows_pair_up = forms.BooleanField(required=False)
    answers = forms.CharField(required=False)
    paid_by = forms.ChoiceField(choices=[*PaidBy.choices, (NOT_RECORDED, "Do not record it")], required=False)

    def reading(self, tournament: Tournament) -> Reading:
        if not self.is_valid():
            return Reading(fault=errors_of(self))
        given = self.cleaned_data
        content = given["file"].read() if given["file"] else given["pasted"].encode(errors="replace")
        try:
            answers = read_answers(given["answers"])
        except UnreadableList as error:
            return Reading(fault=str(error))
        choices = Choices(given["sheet"], given["columns"], given["first_row"], given["rows_pair_up"], (), answers)
        return read_list(content, players_in_an_entry(tournament), choices)


def _different_rows(request: DeskRequest) -> set[int]:
    return {int(row) for row in request.POST.getlist("different_rows") if row.isdecimal() and len(row) < 10}


def _entering(request: DeskRequest, form: ListForm, reading: Reading) -> Callable[[], list[Entry]]:
    paid_by = next((method for method in PaidBy if method == form.cleaned_data["paid_by"]), None)
    different = _different_rows(request)
    return partial(
        import_list, request.tournament, reading.listed, request.actor, different_rows=different, paid_by=paid_by
    )


def _what_joining_does(request: DeskRequest, form: ListForm, reading: Reading) -> Context:
    try:
        return {"consequences": previews.preview(request.tournament, _entering(request, form, reading))}
    except Refusal as refusal:
        return {"obstacle": refusal.detail}


@directing
def upload(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        return render(request, "desk/door/list.html", {"form": ListForm()})
    form = ListForm(request.POST, request.FILES)
    reading = form.reading(tournament)
    if reading.problem:
        form.add_error(None, f"Nobody was entered. {reading.problem}")
    else:
        with refusals_shown_on(form):
            enter = _entering(request, form, reading)
            singles = sum(line.outcome is Outcome.SINGLE for line in sift(tournament, reading.listed))
            payments = Payment.objects.filter(entry__tournament=tournament)
            paid_before = payments.count()
            entries = (
                previews.as_seen(tournament, enter, request.POST.get("seen", "")) if is_drawn(tournament) else enter()
            )
            point_to_reprints(request)
            also = f" Put {counted(singles, 'player')} in the hat, to wait for a partner." * bool(singles)
            skipped = len(reading.listed) - len(entries) - singles
            also += f" Skipped {skipped} that had been entered, listed twice or withdrawn." * bool(skipped)
            fees = payments.count() - paid_before
            also += f" Recorded {counted(fees, 'fee')} as paid ahead." * bool(fees)
            messages.success(request, f"Entered {counted(len(entries), tournament.noun)}.{also}")
            return redirect("desk:teams", tournament.slug)
    return render(request, "desk/door/list.html", {"form": form})


@require_POST
@directing
def preview(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    """The part of the page below the list."""
    form, different_rows = ListForm(request.POST, request.FILES), _different_rows(request)
    reading = form.reading(tournament)
    lines = examine(tournament, reading.listed, different_rows) if reading.listed else []
    first_row = reading.layout.first_row if reading.layout else 1
    above = [row for row in reading.table.rows if row.number < first_row][-2:]
    top = above + [row for row in reading.table.rows if row.number >= first_row][: ROWS_AT_THE_TOP - len(above)]
    roles, is_for_teams = reading.roles, players_in_an_entry(tournament) == 2
    doubtful = [line for line in lines if line.queries or line.outcome is Outcome.REPEAT or line.row in different_rows]
    fee = purse_of(tournament).fee_cents
    # With no fee set, any will do to find whether the list marks anyone as paid.
    paid = list(filter(None, paid_ahead(lines, fee or 1)))
    rows = [] if reading.fault else [each for each in fates(reading.rows, lines) if each.fate is not Fate.QUESTION]
    # However long the list, whatever is not simply entered is shown.
    shown = (
        rows[:MOST_LINES_SHOWN]
        + [each for each in rows[MOST_LINES_SHOWN:] if each.fate is not Fate.ENTRY][:MOST_LINES_SHOWN]
    )
    context = {
        "form": form,
        "fee": fee,
        "payers": len(paid),
        "paid": sum(paid),
        "reading": reading,
        "roles": roles,
        "role_names": {key: name for key, (_, name) in ROLES.items()} if is_for_teams else ROLES_OF_ONE_PLAYER,
        "first_row": first_row,
        "is_for_teams": is_for_teams,
        "top": [(row.number, [row.cell(index) for index in range(len(roles))]) for row in top],
        "may_pair_up": is_for_teams and reading.layout and not reading.layout.columns.has_two_players,
        "doubtful": doubtful[:MOST_LINES_SHOWN],
        "different_rows": different_rows,
        "questions": reading.questions[:MOST_LINES_SHOWN],
        "rows": shown,
        "left_out": {row for row, names in read_answers(form.data.get("answers", "")).items() if not names.strip()}
        if rows
        else (),
        "unshown": len(rows) - len(shown),
        "singles": sum(line.outcome is Outcome.SINGLE for line in lines),
        "new": sum(line.is_new for line in lines),
        "skipped": sum(bool(line.reason) for line in lines),
        "returning": sum(line.returning for line in lines),
    }
    if context["new"] and not reading.problem and is_drawn(tournament):
        context |= _what_joining_does(request, form, reading)
    return render(request, "desk/door/parts/list_preview.html", context)
