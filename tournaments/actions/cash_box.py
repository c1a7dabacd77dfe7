"""Money other than entry fees: a team's own fee, other takings, expenses, and prizes."""

from uuid import UUID, uuid4

from scoring.money import dollars
from tournaments.actions.acting import Reach, acting
from tournaments.actors import Actor
from tournaments.models import CashItem, Entry, Handover, ItemKind, PaidBy, Stage, Tournament
from tournaments.queries.money import accounts
from tournaments.queries.teams import name_in_full
from tournaments.refusals import Conflict


def set_own_fee(entry: Entry, cents: int | None, actor: Actor) -> None:
    """None for the event's."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        if (before := entry.own_fee_cents) != cents:
            entry.own_fee_cents, act.reach = cents, Reach.OWN_MATCHES
            entry.save(update_fields=["own_fee_cents"])
            fee = "the usual fee" if cents is None else f"a fee of {dollars(cents)}" if cents else "no fee"
            act.record("fee", f"{name_in_full(entry)}, has {fee}", before=before, after=cents, entry=entry)


def record_item(
    tournament: Tournament,
    kind: ItemKind,
    cents: int,
    method: PaidBy,
    actor: Actor,
    note: str = "",
    id: UUID | None = None,
) -> CashItem:
    with acting(tournament.pk, actor) as act:
        given = {"tournament": tournament, "kind": kind, "cents": cents, "method": method}
        if id and CashItem.objects.filter(pk=id).exists():
            if earlier := CashItem.objects.filter(pk=id, **given).first():
                return earlier
            raise Conflict("id_reused", "Something else was already recorded from this form. Reload it.")
        item, act.reach = (
            CashItem.objects.create(id=id or uuid4(), note=note, taken_at=act.now, **given),
            Reach.OWN_MATCHES,
        )
        act.record("cash", describe_item(item))
    return item


def strike_out_item(item: CashItem, actor: Actor) -> None:
    with acting(item.tournament_id, actor) as act:
        item.is_struck_out, act.reach = True, Reach.OWN_MATCHES
        if CashItem.objects.filter(pk=item.pk, is_struck_out=False).update(is_struck_out=True):
            act.record("cash", f"Struck out: {describe_item(item)}")


def describe_item(item: CashItem) -> str:
    words = f"{ItemKind(item.kind).label}: {dollars(item.cents)} by {PaidBy(item.method).label.lower()}"
    return f"{words} ({item.note})" if item.note else words


def hand_over(stage: Stage, entry: Entry, method: PaidBy, actor: Actor, *, cents: int | None = None) -> None:
    """Whatever is still due, or after a correction, due back. `cents` is what that was seen to be."""
    with acting(stage.tournament_id, actor) as act:
        prizes = accounts(act.tournament).prize_list
        due = next((it.due for it in prizes if it.team and (it.stage, it.team.id) == (stage, entry.pk)), 0)
        if not due:
            raise Conflict("nothing_due", f"No prize money is due to {entry.shown_name} in {stage.lower_name}.")
        if cents not in (None, due):
            raise Conflict("stale", f"Nothing was recorded: {entry.shown_name} are now due {dollars(due)}.")
        Handover.objects.create(entry=entry, stage_key=stage.key, cents=due, method=method)
        did = f"Handed {dollars(due)} to" if due > 0 else f"Got back {dollars(-due)} from"
        act.reach = Reach.OWN_MATCHES
        act.record("prize", f"{did} {name_in_full(entry)}, by {PaidBy(method).label.lower()}", entry=entry)


def take_back_handover(stage: Stage, entry: Entry, actor: Actor) -> None:
    """For a prize that was marked by mistake."""
    with acting(stage.tournament_id, actor) as act:
        marked = entry.handovers.filter(stage_key=stage.key)
        if amounts := list(marked.values_list("cents", flat=True)):
            marked.delete()
            act.reach = Reach.OWN_MATCHES
            act.record("prize", f"Struck out {dollars(sum(amounts))} handed to {name_in_full(entry)}", entry=entry)
