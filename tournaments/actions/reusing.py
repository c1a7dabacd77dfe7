"""Using an event again: as a copy, or as a preset of its club's."""

import re
from dataclasses import replace
from zoneinfo import ZoneInfo

from django.utils import timezone

from players.models import Club
from players.people import ListedPlayer, NewTeam
from scoring.notation import write_rules
from scoring.notation.rules import write_differences
from tournaments.actions.acting import Act, acting, locked
from tournaments.actions.entries import enter_teams
from tournaments.actions.events import NewTournament, change_settings, create_tournament
from tournaments.actions.money import store_terms
from tournaments.actions.practice import roster_for
from tournaments.actions.waiting import add_waiting
from tournaments.actors import Actor
from tournaments.formats.stages import StagePlan, write_stage
from tournaments.models import ClubPreset, Entry, Stationery, Tournament, TournamentStatus
from tournaments.models.events import LONGEST_EVENT_NAME
from tournaments.queries.details import details_for
from tournaments.queries.money import terms_of
from tournaments.queries.plans import plans_of
from tournaments.queries.teams import entries_with_players
from tournaments.turns import writing

DATE_AT_THE_END = re.compile(r", [A-Z][a-z]{2} \d\d?, \d{4}$")


def copy_tournament(original: Tournament, club: Club, name: str, actor: Actor, *, with_teams: bool) -> Tournament:
    """The same plan and settings with a draw of its own. Teams come with new cards, unless they had withdrawn.

    A practice event's set-up can become a real event's, but its invented players cannot.
    """
    with writing():
        new = NewTournament(
            name=name,
            stages=_undated(original),
            time_zone=original.time_zone,
            is_public=original.is_public,
            is_practice=original.is_practice and with_teams,
            table_count=original.table_count,
            needs_acceptance=original.needs_acceptance,
            uses_check_in=original.uses_check_in,
            shows_prospects=original.shows_prospects,
            venue=original.venue,
            about=original.about,
            own_rules=original.own_rules,
        )
        copy = create_tournament(club, new, actor)
        with acting(copy.pk, actor) as act:
            for stationery in Stationery.objects.filter(tournament=original):
                stationery.tournament = copy
                stationery.save(force_insert=True)
            store_terms(act, terms_of(original))
            if not copy.is_practice:
                copy.seasons.set(original.seasons.filter(club=club))
            if with_teams:
                _copy_entries(act, original)
            act.record("copy", f"Copied the set-up{' and entries' if with_teams else ''} of {original.name}")
    return act.tournament


def _undated(tournament: Tournament) -> list[StagePlan]:
    return [replace(it, options=replace(it.options, starts_on=None)) for it in plans_of(list(tournament.stages.all()))]


def same_as_last_week(last: Tournament, actor: Actor) -> Tournament:
    """Tonight's, with the same players waiting to be ticked. A second tap finds the one that the first made."""
    today = timezone.localtime(timezone=ZoneInfo(last.time_zone))
    name = f"{DATE_AT_THE_END.sub('', last.name)[: LONGEST_EVENT_NAME - 20]}, {today:%b} {today.day}, {today.year}"
    with locked(last):
        made = Tournament.objects.filter(club=last.club_id, name=name).exclude(status=TournamentStatus.FINISHED).first()
        if made is None:
            made = copy_tournament(last, last.club, name, actor, with_teams=True)
            change_settings(made, {"uses_check_in": True}, actor)
    return made


def _copy_entries(act: Act, original: Tournament) -> None:
    """Within a club they are the very same players. Another club has a roster of its own."""
    is_same_club = roster_for(act.tournament) == roster_for(original)
    person_of = details_for(act.actor.user, original).of
    if entries := list(entries_with_players(original).filter(withdrawn_in=None)):
        players = [[member.player for member in entry.members.all()] for entry in entries]
        teams = [
            NewTeam(tuple(map(person_of, own)), entry.name if entry.has_own_name else "", entry.seed)
            for entry, own in zip(entries, players, strict=True)
        ]
        known = [player for own in players for player in own] if is_same_club else None
        for entry, copied in zip(entries, enter_teams(act, teams, are_here=False, players=known), strict=True):
            if entry.fixed_table or entry.own_fee_cents is not None:
                Entry.objects.filter(pk=copied.pk).update(
                    fixed_table=entry.fixed_table, own_fee_cents=entry.own_fee_cents
                )
    singles = list(original.singles.select_related("player"))
    known = [single.player for single in singles] if is_same_club else None
    add_waiting(act, [ListedPlayer(person_of(single.player), single.pot) for single in singles], players=known)


def save_preset(tournament: Tournament, club: Club, name: str) -> ClubPreset:
    """It replaces the club's preset of that name. A stage keeps only those rules in which it differs from the first."""
    plans = _undated(tournament)
    stages = [{**write_stage(plan), "rules": write_differences(plan.rules, plans[0].rules)} for plan in plans]
    with writing():
        saved = {"rules": write_rules(plans[0].rules), "stages": stages}
        return club.presets.update_or_create(name=name, defaults=saved)[0]


def remove_preset(preset: ClubPreset) -> None:
    with writing():
        preset.delete()
