"""What wants the director, most urgent first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.formats.wording import listed, mid_sentence
from tournaments.models import DISPUTES, OVER, Flag, FlagKind, MatchStatus, Stage, Tournament
from tournaments.queries.drift import open_drifts
from tournaments.queries.floor import Floor, rematches
from tournaments.queries.matches import MatchView, match_views
from tournaments.queries.payouts import Claim, prize_ties
from tournaments.queries.teams import name_numbers


class Concern(StrEnum):
    """In order of urgency."""

    DISPUTE = "dispute"
    JUDGE = "judge"
    HELD = "held"
    MISSING = "missing"
    SEEDING = "seeding"
    PRIZE_TIE = "prize-tie"
    UNACCEPTED = "unaccepted"
    SLOW = "slow"
    REMATCH = "rematch"
    FIXED_TABLE = "fixed-table"


@dataclass(frozen=True)
class Item:
    concern: Concern
    words: str
    matches: Sequence[MatchView] = ()
    stage: Stage | None = None


def attention(tournament: Tournament, hall: Floor, lasting: Sequence[Item] | None = None) -> list[Item]:
    """Give the `lasting_concerns` if they have been read already."""
    live = [tile.match for tile in hall.live if tile.match]
    unaccepted = [match for match in (*live, *hall.queued, *hall.at_large, *hall.owed) if _awaits_acceptance(match)]
    slow = [tile.match for tile in hall.live if tile.match and tile.is_late]
    items = [
        *(item for match in flagged_matches(tournament) for item in _flagged(match)),
        *(lasting_concerns(tournament) if lasting is None else lasting),
        *([Item(Concern.UNACCEPTED, "Finished, and waiting for the opponents", unaccepted)] if unaccepted else []),
        *([Item(Concern.SLOW, "Running over time", slow)] if slow else []),
        *(item for match in live for item in _fixed_table(match)),
    ]
    return sorted(items, key=lambda item: list(Concern).index(item.concern))


def lasting_concerns(tournament: Tournament) -> list[Item]:
    return [
        *_missing_scores(tournament),
        *_drifts(tournament),
        *map(_prize_tie, prize_ties(tournament)),
        *(Item(Concern.REMATCH, _rematch_words(match), [match]) for match in rematches(tournament)),
    ]


def flagged_matches(tournament: Tournament) -> list[MatchView]:
    raised = list(Flag.objects.filter(match__tournament=tournament, lowered_at=None).values_list("match", flat=True))
    return match_views(tournament.matches.filter(pk__in=raised)) if raised else []


def _awaits_acceptance(match: MatchView) -> bool:
    disputed = {flag.game_number for flag in match.flags if flag.kind in DISPUTES}
    return any(game.awaits_acceptance and game.number not in disputed for game in match.games)


def _flagged(match: MatchView) -> Iterator[Item]:
    kinds = {flag.kind for flag in match.flags}
    if kinds & set(DISPUTES):
        words = FlagKind.CONFLICT.label if FlagKind.CONFLICT in kinds else "A team disputes the score"
        yield Item(Concern.DISPUTE, words, [match])
    if FlagKind.JUDGE in kinds:
        yield Item(Concern.JUDGE, "A judge is wanted", [match])
    if FlagKind.HELD in kinds:
        is_over = any(flag.sheet and flag.sheet.is_held_over for flag in match.flags if flag.kind == FlagKind.HELD)
        what = "The event’s file lacked a score" if is_over else "A phone sent another score"
        yield Item(Concern.HELD, f"{what} for {mid_sentence(match.name)}", [match])


def _missing_scores(tournament: Tournament) -> Iterator[Item]:
    for match in match_views(tournament.matches.exclude(stage__closed_at=None).exclude(progress__in=OVER)):
        which = f"{match.stage.lower_name} {match.round.name.lower()}, {match.sides.a.name} v {match.sides.b.name}"
        yield Item(Concern.MISSING, f"A score is missing: {which}", [match])


def _drifts(tournament: Tournament) -> Iterator[Item]:
    for each in open_drifts(tournament):
        moved = f"changes {'who goes through' if each.crossings else 'the seeding'}"
        words = "leaves a tie for the last place through, which wants a ruling" if each.ties else moved
        yield Item(Concern.SEEDING, f"A correction after the cut {words}", stage=each.table.stage)


def _prize_tie(claim: Claim) -> Item:
    names = listed([team.name for team in claim.teams])
    return Item(Concern.PRIZE_TIE, f"{names} are level, and split their prizes unless you rule", stage=claim.stage)


def _rematch_words(match: MatchView) -> str:
    teams = name_numbers([team.number for team in match.teams]).capitalize()
    return f"{teams} meet for a second time in {match.round.name.lower()}"


def _fixed_table(match: MatchView) -> Iterator[Item]:
    """Until play begins, say who has to move though they have a table of their own."""
    for team in match.teams if match.status is MatchStatus.READY else ():
        if team.fixed_table not in (None, match.table):
            who = f"{match.stage.entrant_noun.capitalize()} {team.number}, {team.name}"
            words = f"{who}, must move from table {team.fixed_table} to table {match.table}"
            yield Item(Concern.FIXED_TABLE, words, [match])
