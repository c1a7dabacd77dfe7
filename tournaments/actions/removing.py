"""Removing a team or an event that was a mistake, while it has not played."""

from collections.abc import Callable

from django.db.models import Q, QuerySet, Sum

from players.models import Player
from players.people import NewTeam, Person
from scoring.money import dollars
from tournaments.actions.acting import Act, acting, locked
from tournaments.actions.entries import enter_teams, unused_codes
from tournaments.actions.late_changes import mend_draw
from tournaments.actions.naming import tell_entries_apart
from tournaments.actions.practice import roster_for
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.seating import unseat
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.archive.tables import event_tables
from tournaments.formats.resolver import Presence
from tournaments.models import Entry, Flag, Handover, NumberedCard, Payment, Sheet, Slot, Stage, Tournament
from tournaments.queries.matches import matches_of_entry, slots_holding
from tournaments.queries.money import paid_by
from tournaments.queries.steps_back import with_play
from tournaments.queries.teams import members_playing, name_in_full
from tournaments.refusals import Conflict

REMOVED = "remove-entry"


def why_it_stays(entry: Entry) -> str:
    has_record = (
        with_play(matches_of_entry(entry.pk)).exists()
        or Sheet.objects.filter(entry=entry).exists()
        or entry.entrants.filter(Q(stage__closed_at__isnull=False) | Q(stage__ended_at__isnull=False)).exists()
        or entry.handovers.exists()
    )
    return f"{entry.shown_name} have played, so their record stays. Withdraw them instead." * has_record


def remove_entry(entry: Entry, actor: Actor, reason: str = "") -> None:
    """The draw is mended as for a team that never came. Its line of history holds enough to enter it again."""
    with acting(entry.tournament_id, actor) as act:
        if not (found := act.tournament.entries.filter(pk=entry.pk).first()):
            return
        if why := why_it_stays(entry := found):
            raise Conflict("has_played", why)
        if paid := paid_by(entry):
            raise Conflict(
                "has_paid", f"{entry.shown_name} have paid {dollars(paid)}. Refund it or strike it out first."
            )
        if _moves_money(entry.payments.all()):
            detail = f"{entry.shown_name} paid one way and were refunded another, which the cash box must keep."
            raise Conflict("has_paid", f"{detail} Withdraw them instead.")
        members = entry.members.values_list("player__uuid", "player__name")
        was = {"number": entry.number, "name": entry.name * entry.has_own_name, "seed": entry.seed}
        was |= {"players": [[str(uuid), name] for uuid, name in members], "own_fee_cents": entry.own_fee_cents}
        summary, stages = f"Removed {name_in_full(entry)}", list(Stage.objects.filter(entrants__entry=entry))
        _take_out_of_the_draw(act, entry, stages)
        for rows in (Flag.objects.filter(entry=entry), entry.seats.all(), entry.payments.all()):
            rows.delete()
        act.tournament.changes.filter(entry=entry).update(entry=None)
        entry.delete()
        tell_entries_apart(act)
        act.is_reinstating = True
        settle(act, *stages)
        act.record(REMOVED, summary, before=was, reason=reason)


def _moves_money(payments: QuerySet[Payment]) -> bool:
    """A check that was refunded in cash comes to nothing, and yet changes what the box holds."""
    by_method = payments.filter(is_struck_out=False).order_by().values("method").annotate(net=Sum("cents"))
    return by_method.exclude(net=0).exists()


def _take_out_of_the_draw(act: Act, entry: Entry, stages: list[Stage]) -> None:
    forget_rearrangements(act)
    for match in matches_of_entry(entry.pk).exclude(called_at=None):
        unseat(act, match)
    Entry.objects.filter(pk=entry.pk).update(withdrawn_in=act.revision)
    for stage in stages:
        if not stage.is_knockout:
            mend_draw(act, stage)
    matches_of_entry(entry.pk).update(version=act.revision)
    emptied = {"entry": None, "partner": None, "presence": Presence.NOBODY, "is_overridden": False}
    Slot.objects.filter(pk__in=slots_holding([entry])).update(**emptied)


def enter_again(tournament: Tournament, revision: int, actor: Actor) -> Entry:
    """The team that was removed in that revision, with its old number if that is free, and a new card."""
    with acting(tournament.pk, actor) as act:
        change = tournament.changes.filter(kind=REMOVED, revision=revision).first()
        if change is None or not change.before:
            raise Conflict("not_removed", "No team was removed there.")
        was, roster = change.before, Player.objects.filter(club=roster_for(act.tournament))
        known = {str(it.uuid): it for it in roster.filter(uuid__in=[uuid for uuid, _ in was["players"]])}
        if members_playing(act.tournament).filter(player__in=known.values()).exists():
            raise Conflict("already_entered", "One of those players has been entered again already.")
        people = tuple(Person(name, roster_id=known[it].pk if it in known else None) for it, name in was["players"])
        is_free = not act.tournament.entries.filter(number=was["number"]).exists()
        cards = [NumberedCard(number=was["number"], code=unused_codes(1)[0])] if is_free else None
        (entry,) = enter_teams(act, [NewTeam(people, was["name"], was["seed"])], are_here=True, cards=cards)
        Entry.objects.filter(pk=entry.pk).update(own_fee_cents=was["own_fee_cents"])
        act.record("enter", f"Entered {name_in_full(entry)}, again", entry=entry)
    return entry


def why_event_stays(tournament: Tournament) -> Conflict | None:
    if with_play(tournament.matches.all()).exists():
        return Conflict("has_played", f"{tournament.name} has scores, so it cannot be deleted. Put it away instead.")
    if (
        _moves_money(Payment.objects.filter(entry__tournament=tournament))
        or tournament.cash_items.filter(is_struck_out=False).exists()
        or Handover.objects.filter(entry__tournament=tournament).exists()
    ):
        return Conflict("has_paid", f"{tournament.name} holds money. Refund it first, or put the event away instead.")
    return None


def delete_event(tournament: Tournament, keep: Callable[[Tournament], None]) -> None:
    """`keep` is shown it first, under its lock."""
    with locked(tournament):
        if refusal := why_event_stays(tournament):
            raise refusal
        keep(tournament)
        for table in reversed(event_tables()):
            table.rows_of(tournament).delete()
