"""Where each team is, or should go next."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Min, Q

from tournaments.formats.wording import counted
from tournaments.models import OVER, MatchStatus, Round, Tournament, TournamentStatus
from tournaments.queries.floor import rounds_in_play
from tournaments.queries.matches import MatchView, match_views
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


def whereabouts(tournament: Tournament) -> list[Whereabouts]:
    """In order of team number."""
    unstarted = Round.objects.filter(stage__tournament=tournament, started_at=None)
    upcoming = unstarted.values("stage").annotate(first=Min("pk")).values("first")
    unfinished = tournament.matches.filter(round__in=rounds_in_play(tournament)).exclude(status__in=OVER)
    current = (
        Q(round__in=upcoming)
        | Q(round__in=unfinished.values("round"), status=MatchStatus.BYE)
        | (~Q(status__in=OVER) & (CAN_BE_CALLED | Q(stage__format__in=BRACKETS)))
    )
    own = defaultdict(list)
    for match in match_views(tournament.matches.filter(current)):
        if not (match.is_over and match.stage.is_bracket):
            for team in match.teams:
                own[team.id].append(match)
    return [_of(team, own[team.id], tournament) for team in teams(tournament.pk).values()]


def _of(team: Team, matches: Sequence[MatchView], tournament: Tournament) -> Whereabouts:
    if team.is_withdrawn:
        return Whereabouts(team, "Disqualified" if team.is_disqualified else "Withdrawn")
    if not matches:
        return Whereabouts(team, WITH_NO_MATCH[TournamentStatus(tournament.status)])
    match = next((each for each in matches if each.is_at_table), matches[0])
    if match.stage.is_any_order and match.is_at_table:
        return Whereabouts(team, f"{counted(len(matches), 'match', 'matches')} still to play", match)
    side = match.side_of(team.id)
    assert side
    other = match.sides[side.other]
    partner = "".join(f"with {each.name}, " for each in match.sides[side].teams if each != team)
    if match.is_over:
        return Whereabouts(
            team, f"{match.name}: {'sitting out' if match.stage.form.rotates_partners else 'bye'}", match
        )
    if not other.is_here:
        return Whereabouts(team, f"{match.name}: waiting for an opponent", match)
    if match.is_at_table:
        return Whereabouts(team, f"{match.name}, {partner}against {other.name}", match, match.table)
    if match.round.started_at or (match.stage.is_bracket and match.stage.started_at):
        return Whereabouts(team, f"{match.name}, {partner}against {other.name}: waiting to be called", match)
    return Whereabouts(team, f"Next: {match.name.lower()}, {partner}against {other.name}", match, match.table)
