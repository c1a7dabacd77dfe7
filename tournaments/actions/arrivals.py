"""Who is really here: teams that check in, and players who stand in for others."""

from players import roster
from players.names import team_name
from players.people import Person
from tournaments.actions.acting import acting
from tournaments.actions.late_changes import join_first_stage
from tournaments.actions.naming import tell_entries_apart
from tournaments.actions.practice import roster_for
from tournaments.actors import Actor
from tournaments.models import OVER, Entry, Member, Seat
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
        playing = set(Member.objects.filter(entry__tournament=act.tournament).values_list("player", flat=True))
        (member.player,) = roster.enrol(roster_for(act.tournament), [person], already_playing=playing)
        member.save(update_fields=["player"])
        under_way = Seat.objects.filter(entry=entry, player=leaver, is_vacated=False).exclude(match__status__in=OVER)
        for seat in under_way:
            Seat.objects.filter(pk=seat.pk).update(is_vacated=True, played_part=True)
            Seat.objects.create(match_id=seat.match_id, position=seat.position, entry=entry, player=member.player)
        entry.has_own_name = entry.has_own_name or entry.entrants.exists()
        if not entry.has_own_name:
            entry.name = team_name(entry.members.values_list("player__name", flat=True))
        entry.save(update_fields=["name", "has_own_name"])
        tell_entries_apart(act, entry)
        matches_of_entry(entry.pk).update(version=act.revision)
        summary = f"{person.name} took the place of {leaver.name} in {name_in_full(entry)}"
        act.record("substitute", summary, before=leaver.name, after=person.name, entry=entry)
