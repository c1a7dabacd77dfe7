"""Where each team is, or should go next."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Min, Q

from tournaments.formats.wording import counted, mid_sentence
from tournaments.models import OVER, Location, Progress, Round, Tournament, TournamentStatus
from tournaments.queries.floor import rounds_in_play
from tournaments.queries.matches import MatchView, match_views
from tournaments.queries.standings.shared import current_standings
from tournaments.queries.steps import BRACKETS, CAN_BE_CALLED
from tournaments.queries.teams import Team, teams

WITH_NO_MATCH = {
    TournamentStatus.OPEN: "Waiting for the draw",
    TournamentStatus.PLAYING: "No match to play now",
    TournamentStatus.FINISHED: "Finished",
}


@dataclass(frozen=True)
class Whereabouts:
    """`table` is where to go: now if the match is at its table, and otherwise once its round starts."""

    team: Team
    words: str
    match: MatchView | None = None
    table: int | None = None
    # For the wall, where there is no table to show.
    brief: str = "wait"


def whereabouts(tournament: Tournament) -> list[Whereabouts]:
    """In order of team number."""
    unstarted = Round.objects.filter(stage__tournament=tournament, started_at=None)
    upcoming = unstarted.values("stage").annotate(first=Min("pk")).values("first")
    unfinished = tournament.matches.filter(round__in=rounds_in_play(tournament)).exclude(progress__in=OVER)
    current = (
        Q(round__in=upcoming)
        | Q(round__in=unfinished.values("round"), progress=Progress.BYE)
        | (~Q(location=Location.LEFT) & (CAN_BE_CALLED | Q(stage__format__in=BRACKETS)))
    )
    own = defaultdict(list)
    for match in match_views(tournament.matches.filter(current)):
        if not (match.is_over and match.stage.is_bracket):
            for team in match.teams:
                own[team.id].append(match)
    everyone = teams(tournament.pk).values()
    beaten = _beaten(tournament) if any(not (own[team.id] or team.is_withdrawn) for team in everyone) else {}
    return [_of(team, own[team.id], tournament, beaten.get(team.id, "wait")) for team in everyone]


def _beaten(tournament: Tournament) -> dict[int, str]:
    """For each team that has nothing more to play, its place or that it missed the cut."""
    found: dict[int, str] = {}
    for stage in tournament.stages.exclude(started_at=None):
        if stage.closed_at and not stage.feeds.filter(drawn_at=None).exists():
            found |= dict.fromkeys(stage.entrants.values_list("entry", flat=True), "missed the cut")
        elif stage.is_knockout:
            rows = current_standings(stage, tournament).rows
            found |= {row.team.id: "won" if row.rank == 1 else "out" if row.rank else "wait" for row in rows}
        else:
            found |= dict.fromkeys(stage.entrants.values_list("entry", flat=True), "wait")
    return found


def _of(team: Team, matches: Sequence[MatchView], tournament: Tournament, if_idle: str) -> Whereabouts:
    if team.is_withdrawn:
        return Whereabouts(team, "Disqualified" if team.is_disqualified else "Withdrawn")
    if not matches:
        return Whereabouts(team, WITH_NO_MATCH[TournamentStatus(tournament.status)], brief=if_idle)
    match = next((each for each in matches if each.is_at_table), matches[0])
    if match.stage.is_any_order and match.is_at_table:
        return Whereabouts(team, f"{counted(len(matches), 'match', 'matches')} still to play", match)
    side = match.side_of(team.id)
    assert side
    other = match.sides[side.other]
    partner = "".join(f"with {each.name}, " for each in match.sides[side].teams if each != team)
    if match.is_over:
        what = "sitting out" if match.stage.form.rotates_partners else "bye"
        return Whereabouts(team, f"{match.name}: {what}", match, brief=f"{match.round.name.lower()} {what}")
    if not other.is_here:
        return Whereabouts(team, f"{match.name}: waiting for an opponent", match)
    if match.is_at_table:
        return Whereabouts(team, f"{match.name}, {partner}against {other.name}", match, match.table)
    if match.round.started_at or (match.stage.is_bracket and match.stage.started_at):
        return Whereabouts(team, f"{match.name}, {partner}against {other.name}: waiting to be called", match)
    return Whereabouts(team, f"Next: {mid_sentence(match.name)}, {partner}against {other.name}", match, match.table)
