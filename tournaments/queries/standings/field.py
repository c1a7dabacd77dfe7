"""What a stage's standings are made from: read whole, or caught up with the matches that have changed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

from scoring.ranking import Record
from tournaments.models import OVER, Entrant, Progress, Stage
from tournaments.queries.standings.results import Appearance, appearances, results_of
from tournaments.queries.standings.tables import SentOn
from tournaments.queries.teams import Team, teams


@dataclass(frozen=True)
class Field:
    """`matches` go by number, each with its two sides. The other mappings go by entry."""

    stage: Stage
    feeds: Sequence[Stage]
    teams: Mapping[int, Team]
    entrants: Mapping[int, Entrant]
    sent_on: Mapping[int, SentOn]
    unstarted_rounds: frozenset[int]
    matches: Mapping[int, Sequence[Appearance]]
    own_matches: Mapping[int, Sequence[Appearance]]
    records: Mapping[int, Record]
    unfinished: frozenset[int] = frozenset()
    # A bye is not a result until its round has one.
    rounds_without_result: frozenset[int] = frozenset()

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
    feeds = [] if stage.is_knockout else list(stage.feeds.all())
    unplayed = Field(stage, feeds, known, entrants, _sent_on(feeds), _unstarted_rounds(stage), {}, {}, {})
    return _with_matches(unplayed, appearances(stage), entrants)


def _sent_on(feeds: Sequence[Stage]) -> dict[int, SentOn]:
    drawn = {fed.pk: fed for fed in feeds if fed.drawn_at}
    seeds = Entrant.objects.filter(stage__in=drawn).values_list("entry", "stage", "seed")
    return {entry: SentOn(drawn[stage], seed) for entry, stage, seed in seeds}


def caught_up(field: Field, revision: int) -> Field:
    """`field` must be at least as new as `revision`, with nothing but tables' own results recorded since."""
    if _unstarted_rounds(field.stage) != field.unstarted_rounds:
        return read_field(field.stage)
    return _with_matches(field, appearances(field.stage, changed_since=revision))


def _unstarted_rounds(stage: Stage) -> frozenset[int]:
    return frozenset(stage.rounds.filter(started_at=None).values_list("number", flat=True))


def _with_matches(field: Field, changed: Mapping[int, Sequence[Appearance]], also: Iterable[int] = ()) -> Field:
    """Records are made again only for the entries whose matches or byes have changed, and for those in `also`."""
    matches = {**field.matches, **changed}
    unfinished = field.unfinished.difference(changed) | {
        number for number, (side, *_) in changed.items() if side.progress not in OVER
    }
    played = {side.round for side, *_ in matches.values() if side.has_begun and side.progress in OVER}
    without_result = field.unstarted_rounds | {matches[number][0].round for number in unfinished} - played
    turned = without_result ^ field.rounds_without_result
    byes = [sides for sides in matches.values() if sides[0].round in turned and sides[0].progress == Progress.BYE]
    before = [field.matches.get(number, ()) for number in changed]
    added = defaultdict(list)
    for sides in changed.values():
        for side in sides:
            for entry in side.entries:
                added[entry].append(side)
    own_matches, records = dict(field.own_matches), dict(field.records)
    field = replace(field, matches=matches, unfinished=unfinished, rounds_without_result=without_result)
    others = (entry for sides in (*before, *byes) for side in sides for entry in side.entries)
    for entry in dict.fromkeys((*also, *others, *added)):
        kept = (side for side in own_matches.get(entry, ()) if side.match not in changed)
        own_matches[entry] = sorted([*kept, *added[entry]])
        if entry in field.entrants:
            records[entry] = _record(field, entry, own_matches[entry])
    return replace(field, own_matches=own_matches, records=records)


def _record(field: Field, entry: int, own: Sequence[Appearance]) -> Record:
    """Still to come are its unfinished matches, its byes in rounds with no result yet, and the rounds undrawn."""
    stage, entrant, team = field.stage, field.entrants[entry], field.teams[entry]
    over = [side for side in own if side.progress in OVER and side.round not in field.rounds_without_result]
    to_play = len(own) - len(over) + (0 if team.is_withdrawn else field.undrawn_rounds)
    byes = 0 if stage.keeps_first_ranking else sum(side.won and not side.opponents for side in over)
    return Record(entry, results_of(stage, over), entrant.ruling, _lot(stage, team), entrant.ruled_in, to_play, byes)


def _lot(stage: Stage, team: Team) -> int:
    """Fixed by the stored seed and the team's own number, so that a late entry changes nobody's lot."""
    return int.from_bytes(blake2b(f"{stage.seed}/{team.number}".encode(), digest_size=8).digest())
