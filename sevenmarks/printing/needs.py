"""What a director is likely to want from the printer at this point of the day."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from sevenmarks.printing.documents.score_sheets import is_to_be_played, round_subject, sheet_subject
from sevenmarks.printing.documents.team_cards import EVERY_CARD
from sevenmarks.printing.outdated import Outdated
from sevenmarks.printing.walls import pairings_subject, stage_subject
from tournaments.models import OVER, Progress, Stage, Tournament, TournamentStatus
from tournaments.queries.matches import match_views
from tournaments.queries.paper import printed_facts
from tournaments.queries.rounds import rounds_to_play


@dataclass(frozen=True)
class Need:
    """One button, which gives one file."""

    label: str
    kinds: tuple[str, ...]
    stage: str = ""
    round: int | None = None
    is_printed: bool = False
    matches: tuple[str, ...] = ()


def needs(tournament: Tournament, stale: Outdated) -> list[Need]:
    """The most pressing first. One `is_printed` only if all of it was made, and all of that is still true."""
    if tournament.status == TournamentStatus.FINISHED:
        has_places = tournament.matches.filter(progress=Progress.DONE).exists()
        results = [Need("Final results and certificates", ("results", "certificates"))] * has_places
        return results + [Need("The treasurer’s report, with payouts", ("accounts",))] * tournament.prizes.exists()
    stages, printed = list(tournament.stages.all()), printed_facts(tournament)
    true = printed.keys() - _untrue(tournament, stale)
    found: list[Need] = []
    for stage in stages:
        if stage.drawn_at and not stage.closed_at:
            prefix = f"{stage.name} · " if stage.source_id else ""
            found += _for_bracket(stage, printed) if stage.is_bracket else _for_rounds(stage, prefix, true)
    if not tournament.matches.filter(progress=Progress.DONE).exists():
        found += _for_the_start(tournament, stages[0], true)
    return sorted(found, key=lambda need: need.is_printed)


def _untrue(tournament: Tournament, stale: Outdated) -> set[str]:
    rounds = tournament.matches.filter(pk__in=[each.which for each in stale.sheets]).values_list("round", flat=True)
    return {*map(round_subject, rounds), *(each.subject for each in stale.walls), *[EVERY_CARD] * bool(stale.cards)}


def _for_the_start(tournament: Tournament, first: Stage, printed: Container[str]) -> Iterator[Need]:
    has_cards = EVERY_CARD in printed
    has_both = has_cards and stage_subject(first) in printed
    if first.drawn_at and not first.is_bracket and not first.form.pair_next:
        yield Need("Team cards and the wall list", ("team-cards", "wall-list"), first.key, is_printed=has_both)
    elif tournament.entries.filter(withdrawn_in=None).exists():
        yield Need("Team cards", ("team-cards",), is_printed=has_cards)
    yield Need("House rules and the poster for phones", ("house-rules", "poster"))


def _for_rounds(stage: Stage, prefix: str, printed: Container[str]) -> Iterator[Need]:
    """The round in play, if there is one, and the next."""
    for each in rounds_to_play(stage)[:2]:
        label = f"{prefix}{each.name}: score sheets and pairings"
        is_printed = round_subject(each.pk) in printed and pairings_subject(each) in printed
        yield Need(label, ("pairings", "score-sheets"), stage.key, each.number, is_printed)
        if not each.started_at:
            break
    if stage.matches.filter(progress=Progress.DONE).exists():
        yield Need(f"{prefix}Standings", ("standings",), stage.key)


def _for_bracket(stage: Stage, printed: Container[str]) -> Iterator[Need]:
    due = [match for match in match_views(stage.matches.exclude(progress__in=OVER)) if is_to_be_played(match)]
    fresh = tuple(str(match.id) for match in due if sheet_subject(match.id) not in printed)

    def label(words: str) -> str:
        """An event's only bracket needs no name."""
        return f"{stage.name}: {words}" if stage.source_id else words.capitalize()

    if fresh and len(fresh) == len(due) and not stage.matches.filter(progress=Progress.DONE).exists():
        yield Need(label("the bracket and score sheets"), ("bracket", "score-sheets"), stage.key)
        return
    if fresh:
        sheets = "score sheet for 1 new match" if len(fresh) == 1 else f"score sheets for {len(fresh)} new matches"
        yield Need(label(sheets), ("score-sheets",), matches=fresh)
    if stage.matches.exists():
        yield Need(label("the bracket as it stands"), ("bracket",), stage.key)
