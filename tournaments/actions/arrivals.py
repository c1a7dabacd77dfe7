"""Who is really here: teams that check in, and players who stand in for others."""

from players.names import team_name
from players.people import Person
from tournaments.actions.acting import Act, acting
from tournaments.actions.enrolling import enrol
from tournaments.actions.late_changes import join_first_stage
from tournaments.actions.money import bring_shares
from tournaments.actions.naming import tell_entries_apart
from tournaments.actors import Actor
from tournaments.models import Entry, Location, Member, Seat
from tournaments.queries.matches import matches_of_entry
from tournaments.queries.teams import name_entry, name_in_full
from tournaments.refusals import BadInput, Conflict


def check_in(entry: Entry, actor: Actor, *, present: bool = True) -> None:
    """A team that checks in after the draw has left it out joins as a late entry."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        is_drawn = entry.entrants.exists()
        if not present and is_drawn and act.tournament.uses_check_in:
            raise Conflict("already_drawn", f"{name_entry(entry)} is in the draw. Withdraw anyone who is not here.")
        if present == bool(entry.checked_in_at):
            return
        entry.checked_in_at = act.now if present else None
        entry.save(update_fields=["checked_in_at"])
        if present and not is_drawn and not entry.withdrawn_in:
            join_first_stage(act, [entry])
        did = "Checked in" if present else "Took back the check-in of"
        act.record("check-in", f"{did} {name_in_full(entry)}", entry=entry)


def substitute(entry: Entry, position: int, person: Person, actor: Actor) -> None:
    """Finished matches stay with whoever played them. Once it is in the draw, the team keeps its printed name."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        member = entry.members.filter(position=position).select_related("player").first()
        if member is None:
            raise BadInput("no_such_player", f"Team {entry.number} has no player {position + 1}.")
        leaver = member.player
        stand_in(act, member, person)
        entry.has_own_name = entry.has_own_name or entry.entrants.exists()
        if not entry.has_own_name:
            entry.name = team_name(entry.members.values_list("player__name", flat=True))
        entry.save(update_fields=["name", "has_own_name"])
        tell_entries_apart(act, entry)
        matches_of_entry(entry.pk).update(version=act.revision)
        summary = f"{person.name} took the place of {leaver.name} in {name_in_full(entry)}"
        act.record("substitute", summary, before=leaver.name, after=person.name, entry=entry)


def stand_in(act: Act, member: Member, person: Person) -> None:
    leaver = member.player
    playing = set(Member.objects.filter(entry__tournament=act.tournament).values_list("player", flat=True))
    (member.player,) = enrol(act, [person], playing)
    # The leaver's choices are not theirs.
    member.wants_reminders, member.shares_contact = True, False
    member.save(update_fields=["player", "wants_reminders", "shares_contact"])
    act.tournament.singles.filter(player=member.player).delete()
    bring_shares(act)
    seats = Seat.objects.filter(entry=member.entry_id, player=leaver, is_vacated=False)
    for seat in seats.exclude(match__location=Location.LEFT):
        Seat.objects.filter(pk=seat.pk).update(is_vacated=True, played_part=True)
        Seat.objects.create(
            match_id=seat.match_id, position=seat.position, entry_id=seat.entry_id, player=member.player
        )
