"""Recording money. None is collected here, and none of this moves the standings."""

from itertools import accumulate, pairwise
from uuid import UUID, uuid4

from players.models import Player
from scoring.money import WHOLE, Share, dollars
from tournaments.actions.acting import Act, Reach, acting
from tournaments.actors import Actor
from tournaments.models import Entry, PaidBy, Payment, Prize, Purse, Tournament
from tournaments.queries.money import Terms, owed_by, paid_by, purse_of
from tournaments.queries.teams import members_playing, name_entry
from tournaments.refusals import BadInput, Conflict


def set_terms(tournament: Tournament, terms: Terms, actor: Actor) -> None:
    with acting(tournament.pk, actor) as act:
        store_terms(act, terms)
        # The prizes decide which ties the floor asks about.
        act.reach = Reach.STANDINGS
        summary = f"Set the fee at {dollars(terms.fee_cents)}, the host’s share at {terms.host_share}"
        prizes = ", ".join(str(share) for shares in terms.prizes.values() for share in shares)
        act.record("terms", f"{summary}, and {f'prizes of {prizes}' if prizes else 'no prizes'}")


def store_terms(act: Act, terms: Terms) -> None:
    tournament = act.tournament
    if unknown := set(terms.prizes) - set(tournament.stages.values_list("key", flat=True)):
        raise BadInput("no_such_stage", f"This tournament has no stage “{min(unknown)}”.")
    promised = sum(share.basis_points for shares in terms.prizes.values() for share in shares)
    if promised > WHOLE:
        raise BadInput("over_100_percent", f"The prizes add up to {Share(basis_points=promised)}, which is over 100%.")
    host = terms.host_share
    Purse(
        tournament=tournament,
        fee_cents=terms.fee_cents,
        host_cents=host.cents,
        host_basis_points=host.basis_points,
        added_cents=terms.added_cents,
    ).save()
    tournament.prizes.all().delete()
    Prize.objects.bulk_create(
        Prize(tournament=tournament, stage_key=key, place=place, cents=share.cents, basis_points=share.basis_points)
        for key, shares in terms.prizes.items()
        for place, share in enumerate(shares, 1)
        if share
    )


def record_payment(
    entry: Entry, method: PaidBy, actor: Actor, *, cents: int | None = None, note: str = "", id: UUID | None = None
) -> Payment:
    """Without `cents`, whatever the team owes. A negative amount is a refund."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        if id and (earlier := Payment.objects.filter(pk=id).first()):
            if (earlier.entry_id, earlier.method) != (entry.pk, method) or cents not in (None, earlier.cents):
                raise Conflict("id_reused", "A different payment was already recorded from this form. Reload it.")
            return earlier
        cents = owed_by(entry, purse_of(act.tournament)) if cents is None else cents
        if not cents:
            raise Conflict("nothing_owed", f"{name_entry(entry)} owes nothing.")
        _refuse_overdraft(entry, cents)
        payment = add_payment(act, entry, cents, method, note, id)
        act.reach = Reach.OWN_MATCHES
        act.record("payment", describe_payment(payment), entry=entry)
    return payment


def strike_out(payment: Payment, actor: Actor) -> None:
    """For money that never changed hands, such as the wrong button."""
    with acting(payment.entry.tournament_id, actor) as act:
        payment.refresh_from_db(fields=["is_struck_out"])
        if payment.is_struck_out:
            return
        if paid_by(payment.entry) < payment.cents:
            raise Conflict("more_than_paid", "Some of that has been refunded. Strike out the refund first.")
        payment.is_struck_out = True
        payment.save(update_fields=["is_struck_out"])
        act.reach = Reach.OWN_MATCHES
        act.record("payment", f"Struck out: {describe_payment(payment)}", entry=payment.entry)


def add_payment(act: Act, entry: Entry, cents: int, method: PaidBy, note: str = "", id: UUID | None = None) -> Payment:
    return Payment.objects.create(
        id=id or uuid4(), entry=entry, cents=cents, method=method, note=note, taken_by=act.actor.user, taken_at=act.now
    )


def share_out(entry: Entry, first: Player, second: Player) -> None:
    """As evenly as can be, without touching what either brought from an earlier team. A payment may be cut in two."""
    payments = list(entry.payments.filter(is_struck_out=False).order_by("taken_at", "pk"))
    is_theirs = (first.pk, second.pk).__contains__
    brought = sum(each.cents for each in payments if each.share_of_id == first.pk)
    common = [each for each in payments if not is_theirs(each.share_of_id)]
    total = sum(each.cents for each in common)
    due = max(0, min(total, sum(each.cents for each in payments) // 2 - brought))
    so_far = [due * running // (total or 1) for running in accumulate((each.cents for each in common), initial=0)]
    for payment, (before, after) in zip(common, pairwise(so_far), strict=True):
        shares = {first: after - before, second: payment.cents - after + before}
        for player in filter(shares.get, shares):
            payment.share_of, payment.cents = player, shares[player]
            payment.save()
            payment.pk = uuid4()


def bring_shares(act: Act) -> None:
    """From teams that were split, to the teams that their players are in now."""
    left = Payment.objects.filter(entry__tournament=act.tournament, entry__withdrawn_in__isnull=False)
    now_in = members_playing(act.tournament).filter(player__in=left.values("share_of"))
    for player, entry in now_in.values_list("player", "entry"):
        Payment.objects.filter(pk__in=list(left.filter(share_of=player).values_list("pk", flat=True))).update(
            entry=entry
        )


def describe_payment(payment: Payment) -> str:
    did = "paid" if payment.cents > 0 else "was refunded"
    method = PaidBy(payment.method).label.lower()
    return f"{name_entry(payment.entry)}, {payment.entry.name}, {did} {dollars(abs(payment.cents))} by {method}"


def _refuse_overdraft(entry: Entry, change: int) -> None:
    if change < 0 and (paid := paid_by(entry)) + change < 0:
        raise Conflict(
            "more_than_paid", f"{name_entry(entry)} has paid {dollars(paid)} in all, and cannot get back more."
        )
