"""The treasurer's pages."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from scoring.money import dollars
from sevenmarks.desk.door.cash_box import OwnFeeForm
from sevenmarks.desk.door.money_fields import Dollars, DollarsOrPercent, Prizes
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Buttons, Line, refusals_shown_on
from sevenmarks.web.live import live_page
from tournaments.actions.acting import locked
from tournaments.actions.money import describe_payment, record_payment, set_terms, strike_out
from tournaments.models import Entry, PaidBy, Payment, Tournament
from tournaments.models.money import LONGEST_NOTE
from tournaments.queries.money import Terms, accounts, overpaid, owed_by, paid_by, payments_of, purse_of
from tournaments.queries.payouts import shares_by_stage
from tournaments.refusals import Conflict


class TermsForm(EditForm):
    fee = Dollars(label="Entry fee", required=False, help_text="For a whole team, or for each player in a mixer.")
    host = DollarsOrPercent(
        label="The host’s share", required=False, help_text="Of the fees taken, such as 25% or $300."
    )
    added = Dollars(label="Added prize money", required=False, help_text="From a sponsor. The host takes none of it.")

    def __init__(self, tournament: Tournament, data: Any) -> None:
        purse, by_stage = purse_of(tournament), shares_by_stage(tournament)
        initial = {
            "fee": dollars(purse.fee_cents) if purse.fee_cents else "",
            "host": purse.host_share or "",
            "added": dollars(purse.added_cents) if purse.added_cents else "",
        }
        super().__init__(data, initial=initial)
        self.stage_keys = [stage.key for stage in by_stage]
        for stage, shares in by_stage.items():
            typed = ", ".join(map(str, shares))
            self.fields[f"prizes-{stage.key}"] = Prizes(label=stage.name, required=False, initial=typed)

    @property
    def prizes(self) -> list[forms.BoundField]:
        return [self[f"prizes-{key}"] for key in self.stage_keys]

    @property
    def terms(self) -> Terms:
        typed = self.cleaned_data
        prizes = {key: typed[f"prizes-{key}"] for key in self.stage_keys}
        return Terms(typed["fee"] or 0, typed["host"], typed["added"] or 0, prizes)


class PaymentForm(forms.Form):
    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)
    amount = Dollars(required=False)
    method = Buttons(label="How", choices=PaidBy.choices, error_messages={"required": "Choose how it was paid."})
    note = Line(max_length=LONGEST_NOTE, required=False, help_text="Such as a check’s number.")
    paid_so_far = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def clean_amount(self) -> int | None:
        """Only a payment may leave it out, for whatever is owed."""
        cents: int | None = self.cleaned_data["amount"]
        if cents == 0 or (cents is None and "refund" in self.data):
            raise forms.ValidationError("Type an amount above nothing.")
        return -cents if cents and "refund" in self.data else cents


@directing
def money(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return live_page(
        request,
        "desk/door/money.html",
        tournament.revision,
        lambda: {"accounts": accounts(tournament), "methods": PaidBy},
    )


@directing
def terms(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = TermsForm(tournament, request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            set_terms(tournament, form.terms, request.actor)
            messages.success(request, "Saved the fee and the prizes.")
            return redirect("desk:money", tournament.slug)
    return render(request, "desk/door/terms.html", {"form": form})


@directing
def account(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number)
    owed, paid, is_refund = owed_by(entry, purse_of(tournament)), paid_by(entry), "refund" in request.POST
    # Sent again, the form is held to the payments that its page then shows.
    typed = {**request.POST.dict(), "paid_so_far": paid} if request.POST else None
    initial = {"amount": dollars(owed) if owed else "", "paid_so_far": paid}
    payment = PaymentForm(None if is_refund else typed, initial=initial)
    refund = PaymentForm(typed if is_refund else None, initial={"paid_so_far": paid}, auto_id="refund-%s")
    if (form := refund if is_refund else payment).is_valid():
        with refusals_shown_on(form):
            messages.success(request, f"{describe_payment(_record(request, entry, form.cleaned_data))}.")
            if extra := overpaid(paid_by(entry), entry.own_fee_cents, purse_of(tournament)):
                words = f"They have now paid {dollars(extra)} more than the fee. It is a gift, unless you refund it."
                messages.warning(request, words)
            return go_back(request)
    context = {
        "entry": entry,
        "payment_form": payment,
        "refund_form": refund,
        "owed": owed,
        "overpaid": overpaid(paid, entry.own_fee_cents, purse_of(tournament)),
        "fee_form": OwnFeeForm(initial={"fee": "" if entry.own_fee_cents is None else dollars(entry.own_fee_cents)}),
        "paid": paid,
        "payments": payments_of(tournament).filter(entry=entry),
    }
    return render(request, "desk/door/account.html", context)


def _record(request: DeskRequest, entry: Entry, typed: dict[str, Any]) -> Payment:
    with locked(request.tournament):
        paid, is_second_press = str(paid_by(entry)), entry.payments.filter(pk=typed["id"]).exists()
        if request.POST.get("paid_so_far", paid) != paid and not is_second_press:
            detail = "Not saved: someone else has recorded money for them since you opened this. Look, then save again."
            raise Conflict("stale", detail)
        method = PaidBy(typed["method"])
        return record_payment(entry, method, request.actor, cents=typed["amount"], note=typed["note"], id=typed["id"])


@require_POST
@directing
def strike(request: DeskRequest, tournament: Tournament, payment_id: UUID) -> HttpResponse:
    strike_out(get_object_or_404(payments_of(tournament), pk=payment_id), request.actor)
    return go_back(request)
