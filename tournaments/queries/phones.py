"""What a key opens, and what a team's phone shows of its day."""

from dataclasses import dataclass

from django.db.models import Max

from tournaments.keys import read_code
from tournaments.models import Entry, Match, Stage
from tournaments.queries.matches import MatchView, match_views, matches_of_entry
from tournaments.queries.standings import Row, Standings, standings


@dataclass(frozen=True)
class TeamDay:
    """`table` is the standings of the last stage that the team has reached, and `row` its line there."""

    matches: list[MatchView]
    table: Standings | None
    row: Row | None


def entry_with_key(key: str) -> Entry | None:
    return Entry.objects.select_related("tournament").filter(key=key).first() if key.isalnum() else None


def entry_with_code(typed: str) -> Entry | None:
    return Entry.objects.filter(code=read_code(typed)).first()


def match_with_key(key: str) -> Match | None:
    return Match.objects.select_related("tournament").filter(key=key).first() if key.isalnum() else None


def team_day(entry: Entry) -> TeamDay:
    stage = Stage.objects.filter(entrants__entry=entry).last()
    table = standings(stage) if stage else None
    return TeamDay(match_views(matches_of_entry(entry.pk)), table, table.row_of(entry.pk) if table else None)


def team_day_version(entry: Entry) -> int:
    """Unmoved by a hand in mid-game at any other table."""
    own = matches_of_entry(entry.pk).aggregate(latest=Max("version"))["latest"] or 0
    return max(own, entry.tournament.standings_version)
