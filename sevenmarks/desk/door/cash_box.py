"""A team's own fee, other takings and expenses, and handing over prizes."""

import re
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from sevenmarks.desk.door.money_fields import Dollars
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.forms import Buttons, Line, read_form, refusals_shown_on
from tournaments.actions import cash_box
from tournaments.models import ItemKind, PaidBy, Tournament
from tournaments.models.money import LONGEST_NOTE
from tournaments.queries.money import accounts


class OwnFeeForm(forms.Form):
    fee = Dollars(label="Their own fee", required=False, help_text="0 for none. Leave it empty for the usual fee.")


class ItemForm(forms.Form):
    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    kind = Buttons(label="What is it?", choices=ItemKind.choices, error_messages={"required": "Choose what it is."})
    cents = Dollars(label="Amount")
    method = Buttons(label="How", choices=PaidBy.choices, initial=PaidBy.CASH)
    note = Line(max_length=LONGEST_NOTE, required=False, help_text="Such as who gave it, or what was bought.")

    def clean_cents(self) -> int:
        if not self.cleaned_data["cents"]:
            raise forms.ValidationError("Type an amount above nothing.")
        return int(self.cleaned_data["cents"])


class HandoverForm(forms.Form):
    method = forms.ChoiceField(choices=PaidBy.choices, required=False)


@require_POST
@directing
def own_fee(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number)
    cash_box.set_own_fee(entry, read_form(OwnFeeForm, request)["fee"], request.actor)
    return go_back(request)


@directing
def items(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if (form := ItemForm(request.POST or None)).is_valid():
        with refusals_shown_on(form):
            item = cash_box.record_item(tournament, actor=request.actor, **form.cleaned_data)
            messages.success(request, f"{cash_box.describe_item(item)}.")
            return redirect(request.path)
    context = {"form": form, "items": tournament.cash_items.all(), "accounts": accounts(tournament)}
    return render(request, "desk/door/cash_items.html", context)


@require_POST
@directing
def strike_item(request: DeskRequest, tournament: Tournament, item_id: UUID) -> HttpResponse:
    cash_box.strike_out_item(get_object_or_404(tournament.cash_items, pk=item_id), request.actor)
    return go_back(request)


@require_POST
@directing
def prize(request: DeskRequest, tournament: Tournament, key: str, number: int) -> HttpResponse:
    """With no way of payment, the mark is taken back. The address gives the amount that the page showed."""
    stage, entry = get_object_or_404(tournament.stages, key=key), get_object_or_404(tournament.entries, number=number)
    if method := read_form(HandoverForm, request)["method"]:
        seen = request.GET.get("cents", "")
        cents = int(seen) if re.fullmatch("-?[0-9]{1,12}", seen) else None
        cash_box.hand_over(stage, entry, PaidBy(method), request.actor, cents=cents)
    else:
        cash_box.take_back_handover(stage, entry, request.actor)
    return go_back(request)
