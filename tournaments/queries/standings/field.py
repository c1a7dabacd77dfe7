"""What a stage's standings are made from: read whole, or caught up with the matches that have changed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

from django.db.models import QuerySet

from scoring.ranking import Record
from tournaments.models import OVER, Entrant, Round, Stage
from tournaments.queries.prepared import prepared
from tournaments.queries.standings.results import Appearance, appearances, results_of
from tournaments.queries.teams import Team, teams


@dataclass(frozen=True)
class Field:
    """`teams`, `entrants`, `records` and `own_matches` go by entry. `matches` go by number, each with its two sides."""

    stage: Stage
    feeds: Sequence[Stage]
    teams: Mapping[int, Team]
    entrants: Mapping[int, Entrant]
    unstarted_rounds: frozenset[int]
    matches: Mapping[int, Sequence[Appearance]]
    own_matches: Mapping[int, Sequence[Appearance]]
    records: Mapping[int, Record]
    unfinished: frozenset[int]

    @property
    def undrawn_rounds(self) -> int:
        is_drawn_by_round = self.stage.form.pair_next and not self.stage.is_knockout
        return len(self.unstarted_rounds - {1}) if is_drawn_by_round else 0

    @property
    def games_out(self) -> int:
        playing = sum(not self.teams[entry].is_withdrawn for entry in self.entrants) if self.undrawn_rounds else 0
        return len(self.unfinished) + self.undrawn_rounds * (playing // 2)


def read_field(stage: Stage) -> Field:
    known = teams(stage.tournament_id)
    entrants = {entrant.entry_id: entrant for entrant in stage.entrants.all() if entrant.entry_id in known}
    unplayed = Field(stage, list(stage.feeds.all()), known, entrants, _unstarted_rounds(stage), {}, {}, {}, frozenset())
    return _with_matches(unplayed, appearances(stage), entrants)


def caught_up(field: Field, revision: int) -> Field:
    """`field` must be at least as new as `revision`, with nothing but tables' own results recorded since."""
    if _unstarted_rounds(field.stage) != field.unstarted_rounds:
        return read_field(field.stage)
    return _with_matches(field, appearances(field.stage, changed_since=revision))


@prepared
def _rounds(stage_id: int) -> QuerySet[Round, int]:
    return Round.objects.filter(stage=stage_id, started_at=None).values_list("number", flat=True)


def _unstarted_rounds(stage: Stage) -> frozenset[int]:
    return frozenset(_rounds(stage.pk))


def _with_matches(field: Field, changed: Mapping[int, Sequence[Appearance]], also: Iterable[int] = ()) -> Field:
    """Records are made again only for the entries that are or were in a changed match, and for those in `also`."""
    before = [entry for number in changed for side in field.matches.get(number, ()) for entry in side.entries]
    added = defaultdict(list)
    for sides in changed.values():
        for side in sides:
            for entry in side.entries:
                added[entry].append(side)
    own_matches, records = dict(field.own_matches), dict(field.records)
    for entry in dict.fromkeys((*also, *before, *added)):
        kept = (side for side in own_matches.get(entry, ()) if side.match not in changed)
        own_matches[entry] = sorted([*kept, *added[entry]])
        if entry in field.entrants:
            records[entry] = _record(field, entry, own_matches[entry])
    unfinished = {number for number, (side, *_) in changed.items() if side.status not in OVER}
    return replace(
        field,
        matches={**field.matches, **changed},
        own_matches=own_matches,
        records=records,
        unfinished=field.unfinished.difference(changed) | unfinished,
    )


def _record(field: Field, entry: int, own: Sequence[Appearance]) -> Record:
    """Still to come are its unfinished matches, its byes in rounds that have not started, and the rounds undrawn."""
    entrant, team = field.entrants[entry], field.teams[entry]
    to_play = sum(side.status not in OVER or side.round in field.unstarted_rounds for side in own)
    to_play += 0 if team.is_withdrawn else field.undrawn_rounds
    results = results_of(field.stage, own, field.unstarted_rounds)
    return Record(entry, results, entrant.ruling, _lot(field.stage, team), entrant.ruled_in, to_play)


def _lot(stage: Stage, team: Team) -> int:
    """Fixed by the stored seed and the team's own number, so that a late entry changes nobody's lot."""
    return int.from_bytes(blake2b(f"{stage.seed}/{team.number}".encode(), digest_size=8).digest())
