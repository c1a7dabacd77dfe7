"""Putting a team's names and details right, as far as whoever does it may."""

from dataclasses import replace
from enum import StrEnum

from players import roster
from players.models import Player
from players.names import fold, team_name
from players.people import NewTeam, Person
from tournaments.actions.acting import Act, acting
from tournaments.actions.arrivals import stand_in
from tournaments.actions.enrolling import note_given
from tournaments.actions.entries import check_players
from tournaments.actions.naming import tell_entries_apart
from tournaments.actions.roster import correct_player, events_locked, events_of
from tournaments.actors import Actor
from tournaments.models import Entry, Member, TournamentStatus
from tournaments.queries.details import Details, details_for
from tournaments.queries.matches import matches_of_entry
from tournaments.queries.teams import name_in_full
from tournaments.refusals import Conflict


class NewName(StrEnum):
    SPELLING = "spelling"
    ANOTHER_PERSON = "another_person"


def edit_entry(entry: Entry, team: NewTeam, actor: Actor, *, new_name: NewName | None = None) -> bool:
    """`new_name` says what it means to type over a player who has history. Gives whether a change has to wait."""
    with events_locked([member.player for member in entry.members.all()]), acting(entry.tournament_id, actor) as act:
        check_players(act, [team])
        entry.refresh_from_db()
        members = list(entry.members.select_related("player"))
        before = {"name": entry.name, "players": [member.player.name for member in members], "seed": entry.seed}
        details = details_for(actor.user, act.tournament)
        typed = _in_their_own_places(members, team, details)
        waits = [_correct(act, member, each, details, new_name) for member, each in zip(members, typed, strict=True)]
        names = [member.player.name for member in members]
        entry.name, entry.has_own_name, entry.seed = team.name or team_name(names), bool(team.name), team.seed
        entry.save(update_fields=["name", "has_own_name", "seed"])
        tell_entries_apart(act, entry)
        matches_of_entry(entry.pk).update(version=act.revision)
        after = {"name": entry.name, "players": names, "seed": entry.seed}
        act.record("edit-entry", f"Edited {name_in_full(entry)}", before=before, after=after, entry=entry)
    return any(waits)


def _in_their_own_places(members: list[Member], team: NewTeam, details: Details) -> list[Person]:
    """Partners typed the other way round are still themselves."""
    shown, typed = [fold(details.of(each.player).name) for each in members], list(team.players)
    is_crossed = any(
        fold(each.name) != own and fold(each.name) in shown for each, own in zip(typed, shown, strict=True)
    )
    return typed[::-1] if is_crossed and len({fold(each.name) for each in typed}) > 1 else typed


def _correct(act: Act, member: Member, typed: Person, details: Details, new_name: NewName | None) -> bool:
    player, shown = member.player, details.of(member.player)
    changed = {name: getattr(typed, name) for name in roster.DETAILS if getattr(typed, name) != getattr(shown, name)}
    is_shared = bool(events_of(player) - {act.tournament.pk})
    if fold(typed.name) != fold(shown.name):
        if new_name is NewName.ANOTHER_PERSON:
            stand_in(act, member, Person(**changed))
            return False
        if not new_name and (is_shared or act.tournament.status == TournamentStatus.FINISHED):
            raise Conflict(
                "spelling_or_person",
                f"{shown.name} has a record in this club. Is “{typed.name}” a better spelling, or another person?",
            )
    allowed = changed if details.sees_roster else {} if is_shared else _their_own(player, shown, changed)
    if allowed:
        correct_player(player, replace(roster.person_of(player), **allowed), act.actor, within=act)
    if changed:
        cleared = {name: "" for name, value in changed.items() if not value}
        act.tournament.given_details.filter(player=player).update(**cleared)
        note_given(act, [player], [Person(**{"name": player.full_name, **changed})])
    return bool((changed.keys() - allowed.keys()) & {"name", "hometown"})


def _their_own(player: Player, shown: Person, changed: dict[str, str]) -> dict[str, str]:
    """Of a player whom only this event knows, a co-director may change what the roster has from it."""
    known = roster.person_of(player)
    return {name: value for name, value in changed.items() if getattr(known, name) == getattr(shown, name)}
