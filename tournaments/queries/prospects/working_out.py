"""From a stage's standings and live scores to each entry's prospects."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from scoring.cut.chances import chances, chances_by_ranking
from scoring.cut.field import LastRound, Unfinished
from scoring.cut.needs import Need, Needs, needs
from scoring.groups import comparable, rank_across
from scoring.ranking import Record, rank
from scoring.series import GameResult
from scoring.sides import NO_SCORE, BySide, Side
from tournaments.models import OVER, Entry, Game, Progress, Round, Stage, TournamentStatus
from tournaments.queries.standings import read_field, standings_of
from tournaments.queries.standings.field import Field
from tournaments.queries.standings.results import results_of
from tournaments.queries.steps import KNOCKOUTS

REST, LONG_REST = timedelta(seconds=10), timedelta(minutes=1)
# Beyond this, working them out every ten seconds would take a core away from the hands.
LARGE_FIELD = 500
Rows = dict[str, tuple[str, int, float, int]]


def stages_due(now: datetime) -> QuerySet[Stage]:
    """Those with a cut to come and every round started, whose prospects are behind and have had their rest."""
    is_behind = Q(prospects=None) | Q(prospects__revision__lt=F("tournament__revision"))
    in_play = Stage.objects.filter(tournament__status=TournamentStatus.PLAYING, tournament__shows_prospects=True)
    last = in_play.filter(closed_at=None, started_at__isnull=False, feeds__isnull=False).exclude(format__in=KNOCKOUTS)
    is_resting = Q(prospects__made_at__range=(now - REST, now))
    large = Entry.objects.filter(tournament=OuterRef("tournament"), number__gt=LARGE_FIELD)
    is_resting |= Q(Exists(large), prospects__made_at__range=(now - LONG_REST, now))
    unstarted = Round.objects.filter(started_at=None).values("stage")
    return last.filter(is_behind).exclude(is_resting).exclude(pk__in=unstarted).distinct()


def work_out(stage: Stage) -> Rows:
    """Empty unless each entry has one match left at most, and some match is left."""
    field = read_field(stage)
    table = standings_of(field)
    places = next((cut.last for cut in table.cuts if cut.first == 1), 0)
    playing = [row for row in table.rows if not row.team.is_withdrawn]
    matches = list(_unfinished(field))
    entries = [entry for match in matches for side in match.entries for entry in side]
    if (
        stage.is_knockout
        or stage.rules.level_games
        or (stage.earlier_rules and stage.matches.exclude(progress__in=OVER).exclude(kept_rules=None).exists())
        or not matches
        or len(set(entries)) < len(entries)
        or not 0 < places < len(playing)
    ):
        return {}
    records = {row.team.id: _with_byes(field, row.record) for row in table.rows}
    whole = LastRound(list(records.values()), matches, places, stage.tiebreaks, stage.rules, stage.crediting)
    groups = [[row.team.id for row in each.rows if not row.team.is_withdrawn] for each in table.tables]
    tables = [_part(whole, set(group), places // len(groups)) for group in groups]
    is_even = places % len(groups) == 0 and all(len(group) >= places // len(groups) for group in groups)
    proved = {entry: _as_far_as(need, is_even) for each in tables for entry, need in needs(each).items()}
    random = Random(stage.seed)
    if is_even and whole.ends_in_lots:
        likely = {entry: chance for each in tables for entry, chance in chances(each, random).items()}
    else:
        likely = chances_by_ranking(whole, lambda finished: _through(finished, groups, whole), random)
    return {
        str(entry): (str(need), figure, round(likely[entry], 2), len(field.records[entry].results))
        for entry, (need, figure) in proved.items()
    }


def _as_far_as(proved: Needs, is_even: bool) -> Needs:
    """Where the best runners-up go on too, a group's own table cannot show that anyone is out."""
    return proved if is_even or proved.need not in (Need.OUT, Need.HELP) else Needs(Need.OPEN)


def _part(whole: LastRound, entries: set[int], places: int) -> LastRound:
    matches = [match for match in whole.matches if entries.intersection(match.entries.a + match.entries.b)]
    records = [record for record in whole.records if record.entry in entries]
    return replace(whole, records=records, matches=matches, places=places)


def _through(finished: Sequence[Record], groups: Sequence[Sequence[int]], whole: LastRound) -> list[int]:
    records = {record.entry: record for record in finished}
    tables = [[records[entry] for entry in group] for group in groups]
    orders = [[each.record.entry for each in rank(table, whole.tiebreaks, finished)] for table in tables]
    if len(orders) == 1:
        return orders[0][: whole.places]
    return [each.record.entry for each in rank_across(orders, comparable(tables), whole.tiebreaks)][: whole.places]


def _with_byes(field: Field, record: Record) -> Record:
    """The standings keep a bye back until its round has a result."""
    own = field.own_matches.get(record.entry, ())
    due = [side for side in own if side.progress in OVER and side.round in field.rounds_without_result]
    byes = sum(side.progress == Progress.BYE and side.won and not side.opponents for side in due)
    return replace(record, results=record.results + results_of(field.stage, due), byes=record.byes + byes)


def _unfinished(field: Field) -> Iterator[Unfinished]:
    stage, games = field.stage, defaultdict(list)
    live = stage.matches.exclude(progress__in=OVER)
    played = Game.objects.filter(match__in=live).values_list("match__number", "score_a", "score_b", "winner")
    for number, a, b, winner in played:
        games[number].append((a, b, winner))
    for number, best_of in live.order_by("number").values_list("number", "best_of"):
        won = total = score = NO_SCORE
        for a, b, winner in games[number]:
            if not winner:
                score = BySide(a, b)
            elif max(won) <= best_of // 2:
                counted = stage.crediting.count(GameResult(BySide(a, b), Side(winner), True), stage.rules)
                won, total = won + BySide.only(Side(winner), 1), total + counted.score
        side = field.matches[number][0]
        yield Unfinished(BySide(side.entries, side.opponents), best_of, won, total, score)
