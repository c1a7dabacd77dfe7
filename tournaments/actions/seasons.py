"""A club's seasons, which belong to no event and so write no history; and seeding an event by one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from players import roster
from players.names import fold
from players.people import Person
from tournaments.actions.acting import acting
from tournaments.actions.previews import StalePreview
from tournaments.actors import Actor
from tournaments.models import Entry, Season, Tournament
from tournaments.models.seasons import PaperEvent, PaperPlace
from tournaments.queries.seasons import events_to_choose, seeds_from, seen_as
from tournaments.refusals import BadInput, Conflict
from tournaments.turns import writing

SETTINGS = ("name", "is_public", "place_points", "attendance_points", "best_events", "full_field")


def save_season(season: Season, settings: Mapping[str, Any]) -> Season:
    """A new season or a stored one. `settings` holds any of `SETTINGS`, and `events`, a list of slugs."""
    with writing():
        for name in settings.keys() & SETTINGS:
            setattr(season, name, settings[name])
        if Season.objects.filter(club=season.club_id, name=season.name).exclude(pk=season.pk).exists():
            raise Conflict("name_taken", f"The club already has a season called {season.name}.")
        season.save()
        if "events" in settings:
            events = list(events_to_choose(season.club_id).filter(slug__in=settings["events"]))
            if unknown := set(settings["events"]) - {event.slug for event in events}:
                rule = "A season holds only the club’s own tournaments, and no practice"
                raise BadInput("no_such_event", f"{rule}; “{min(unknown)}” is not one.")
            season.events.set(events)
    return season


class Placing(NamedTuple):
    place: int | None
    names: Sequence[str]


def add_paper_event(season: Season, name: str, placings: Sequence[Placing], teams: int | None = None) -> PaperEvent:
    """Names that the roster lacks are added to it. `teams` is how many played, if not all are listed."""
    names = [(each, placing.place) for placing in placings for each in placing.names]
    if twice := next((each for each, times in Counter(fold(it) for it, _ in names).items() if times > 1), None):
        raise BadInput("listed_twice", f"{next(it for it, _ in names if fold(it) == twice)} is listed twice.")
    least = max(len(placings), *(placing.place or 0 for placing in placings))
    if teams and teams < least:
        raise BadInput("too_few_teams", f"These places need at least {least} teams.")
    with writing():
        if season.paper_events.filter(name=name).exists():
            raise Conflict("name_taken", f"{season.name} already has an event on paper called {name}.")
        people = [Person(each) for each, _ in names]
        for person, fitting in zip(people, roster.candidates(season.club_id, people, ()), strict=True):
            if len(fitting) > 1:
                raise Conflict("namesakes", f"The roster has two called {person.name}. Merge or rename them first.")
        event = season.paper_events.create(name=name, teams=teams or least)
        players = zip(roster.find_or_add(season.club_id, people), names, strict=True)
        PaperPlace.objects.bulk_create(PaperPlace(event=event, player=it, place=place) for it, (_, place) in players)
    return event


def remove_paper_event(event: PaperEvent) -> None:
    with writing():
        event.delete()


def remove_season(season: Season) -> None:
    """Its events and their results stay."""
    with writing():
        season.delete()


def seed_by_season(tournament: Tournament, season: Season, actor: Actor, *, seen: str | None = None) -> None:
    """Replaces every team's seed."""
    with acting(tournament.pk, actor) as act:
        if act.tournament.club_id != season.club_id:
            raise BadInput("other_club", "A season can seed only its own club’s tournaments.")
        if act.tournament.stages.exclude(drawn_at=None).exists():
            raise Conflict("already_drawn", "The draw has been made. Take it back before changing the seeds.")
        earned = seeds_from(season, act.tournament)
        if seen and seen != seen_as(earned):
            raise StalePreview
        seeds = {each.team.id: each.seed for each in earned if each.seed}
        if not seeds:
            raise Conflict("no_points", f"Nobody entered in {act.tournament.name} has points in {season.name} yet.")
        entries = list(act.tournament.entries.all())
        before = {entry.number: entry.seed for entry in entries if entry.seed}
        for entry in entries:
            entry.seed = seeds.get(entry.pk)
        Entry.objects.bulk_update(entries, ["seed"])
        after = {entry.number: entry.seed for entry in entries if entry.seed}
        act.record("seed", f"Seeded the teams by the standings of {season.name}", before=before, after=after)
