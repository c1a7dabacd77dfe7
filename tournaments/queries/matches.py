"""Matches with their teams, games and flags."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from uuid import UUID

from django.db.models import Q, QuerySet, prefetch_related_objects

from scoring.rules import Rules
from scoring.sides import BySide, Score, Side
from tournaments.formats.planning import Feed, Source
from tournaments.formats.resolver import Presence
from tournaments.formats.wording import counted, listed, mid_sentence
from tournaments.models import (
    OVER,
    Entry,
    Flag,
    Game,
    Location,
    Match,
    MatchStatus,
    Progress,
    Round,
    Slot,
    Stage,
    Tournament,
)
from tournaments.models.matches import has_status, status_of
from tournaments.queries import often
from tournaments.queries.games import series_of
from tournaments.queries.teams import Team, teams

MOST_NAMED = 12
# Beyond this many matches it is quicker to read every team than to name each one in the query.
FEW_MATCHES = 20


@dataclass(frozen=True)
class SideView:
    """`teams` is empty while the side is not known; a withdrawn team is named, but is not `is_here`."""

    teams: tuple[Team, ...]
    presence: Presence
    source: Source
    source_number: int
    is_overridden: bool
    # Who will come, for a side that is not known.
    awaited: str = ""

    @property
    def is_here(self) -> bool:
        return self.presence is Presence.HERE

    @property
    def team(self) -> Team | None:
        return self.teams[0] if self.teams else None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player for team in self.teams for player in team.players)

    @cached_property
    def name(self) -> str:
        if self.teams:
            return " & ".join(team.name for team in self.teams)
        return "Bye" if self.presence is Presence.NOBODY else self.awaited


@dataclass(frozen=True)
class MatchView:
    """Each game comes with its sheet in force, and each flag (only those still up) with its sheet."""

    id: UUID
    number: int
    stage: Stage
    round: Round
    title: str
    best_of: int
    table: int | None
    location: str
    progress: str
    winner: Side | None
    called_at: datetime | None
    sitting: int
    version: int
    # The secret in the score sheet's QR code: for directors and paper only.
    key: str
    sides: BySide[SideView]
    games: Sequence[Game]
    flags: Sequence[Flag]
    extra_seconds: int = 0
    paused_seconds: int = 0
    kept_rules: int | None = None

    @property
    def rules(self) -> Rules:
        return self.stage.rules_for(self.kept_rules)

    @cached_property
    def status(self) -> MatchStatus:
        return status_of(self.location, self.progress)

    @property
    def name(self) -> str:
        """“Round 3”, or “Championship · Final”."""
        name = self.title or self.round.name
        return f"{self.stage.name} · {name}" if self.stage.source_id else name

    @property
    def is_at_table(self) -> bool:
        return self.location == Location.TABLE

    @property
    def is_owed(self) -> bool:
        return self.location == Location.LEFT and not self.is_over

    @property
    def is_called_off(self) -> bool:
        return self.progress == Progress.CALLED_OFF

    @property
    def is_level(self) -> bool:
        return self.progress == Progress.DONE and not self.winner

    @property
    def slip_heading(self) -> str:
        """What the typist types to find it, wherever and whenever it was played."""
        return (
            " ".join(str(side.team.number) for side in self.sides if side.team)
            if all(self.sides.map(lambda side: side.team))
            else ""
        )

    @property
    def is_over(self) -> bool:
        return self.progress in OVER

    @property
    def is_walkover(self) -> bool:
        """Over without anyone sitting down."""
        return self.is_over and not (self.called_at or self.is_called_off)

    @property
    def is_series(self) -> bool:
        return self.best_of > 1

    @property
    def is_scored_as_all(self) -> bool:
        """Its score is marks that spell the word ALL, and not games or points."""
        return bool(self.games) and not self.is_series and self.rules.spells_all

    @property
    def can_change_table(self) -> bool:
        return self.location != Location.LEFT and not self.stage.is_any_order

    @property
    def unopposed(self) -> str:
        """Who has the bye."""
        return "".join(side.name for side in self.sides if side.is_here)

    @property
    def is_forfeit(self) -> bool:
        return any(game.counts and (game.gives_up_match if self.is_series else game.is_forfeit) for game in self.games)

    @property
    def score(self) -> Score | None:
        """The one game's score, or the games won in a series."""
        if not self.games:
            return None
        if self.best_of == 1:
            return BySide(self.games[0].score_a, self.games[0].score_b)
        return series_of(self.games, self.best_of).games_won

    @property
    def teams(self) -> list[Team]:
        return [team for side in self.sides for team in side.teams]

    def side_of(self, entry_id: int) -> Side | None:
        return next((side for side in Side if any(team.id == entry_id for team in self.sides[side].teams)), None)


def matches_of(
    tournament: Tournament, *, stage: str | None = None, round_number: int | None = None, status: str | None = None
) -> QuerySet[Match]:
    wanted = {"stage__key": stage, "round__number": round_number}
    matches = tournament.matches.filter(has_status(status) if status else Q())
    return matches.filter(**{name: value for name, value in wanted.items() if value is not None})


def slots_holding(entries: Iterable[Entry | int]) -> QuerySet[Slot]:
    """Where partners rotate, an entry may be a side's second player."""
    return Slot.objects.filter(Q(entry__in=entries) | Q(partner__in=entries))


def matches_of_entry(entry_id: int) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=slots_holding([entry_id]).values("match"))


def in_playing_order(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.order_by("stage__position", "round__number", "number")


def match_views(matches: QuerySet[Match]) -> list[MatchView]:
    """All from one tournament. They come in playing order unless they are already ordered."""
    return views_of(list((matches if matches.ordered else in_playing_order(matches)).select_related("table")))


def views_of(rows: Sequence[Match]) -> list[MatchView]:
    """Each row comes with its table."""
    if not rows:
        return []
    stages = {stage.pk: stage for stage in often.stages(list({match.stage_id for match in rows}))}
    rounds = {each.pk: each for each in often.rounds(list({match.round_id for match in rows}))}
    for each in rounds.values():
        each.stage = stages[each.stage_id]
    return _views(rows, rounds)


def _views(rows: Sequence[Match], rounds: Mapping[int, Round]) -> list[MatchView]:
    ids = [match.pk for match in rows]
    slots: dict[UUID, dict[str, Slot]] = defaultdict(dict)
    for slot in often.slots(ids):
        slots[slot.match_id][slot.side] = slot
    games, flags = defaultdict(list), defaultdict(list)
    for game in often.games(ids):
        games[game.match_id].append(game)
    if raised := often.raised_flags(ids):
        prefetch_related_objects(raised, "sheet", "entry")
    for flag in raised:
        flags[flag.match_id].append(flag)
    named = {entry for pair in slots.values() for slot in pair.values() for entry in slot.entries}
    known = teams(rows[0].tournament_id, only=named if len(rows) <= FEW_MATCHES else None)

    def side_view(stage: Stage, slot: Slot) -> SideView:
        entered, feed = tuple(known[entry] for entry in slot.entries), Feed(Source(slot.source), slot.source_number)
        awaited = _awaited(stage, feed) if slot.presence == Presence.UNKNOWN else ""
        return SideView(entered, Presence(slot.presence), feed.source, feed.number, slot.is_overridden, awaited)

    return [
        MatchView(
            id=match.pk,
            number=match.number,
            stage=rounds[match.round_id].stage,
            round=rounds[match.round_id],
            title=match.title,
            best_of=match.best_of,
            table=match.table.number if match.table else None,
            location=match.location,
            progress=match.progress,
            winner=Side(match.winner) if match.winner else None,
            called_at=match.called_at,
            sitting=match.sitting,
            version=match.version,
            key=match.key,
            sides=BySide.each(slots[match.pk].__getitem__).map(partial(side_view, rounds[match.round_id].stage)),
            games=games[match.pk],
            flags=flags[match.pk],
            extra_seconds=match.extra_seconds,
            paused_seconds=match.paused_seconds,
            kept_rules=match.kept_rules,
        )
        for match in rows
        # A read takes no lock, so a draw may be mended or taken back between these queries.
        if match.round_id in rounds and match.pk in slots
    ]


def _awaited(stage: Stage, feed: Feed) -> str:
    if feed.source is Source.AGAIN:
        return "If needed"
    if feed.source is Source.SEED:
        return "A first-match loser"
    if not stage.is_bracket:
        return f"{feed.source.capitalize()} of match {feed.number}"
    origin = stage.numbering.origin(feed)
    if origin is None or origin.number not in stage.numbering.shown or origin.source is Source.SEED:
        return "To be decided"
    return f"{origin.source.capitalize()} of match {stage.numbering.shown[origin.number]}"


def match_view(match_id: UUID) -> MatchView | None:
    match = often.match_in_round.first(match_id)
    if match is None:
        return None
    match.round.stage = match.stage
    return next(iter(_views([match], {match.round_id: match.round})), None)


def names_in(match: Match) -> BySide[str]:
    """Who is on each side, for a line of history."""
    entries = {slot.side: slot.entries for slot in often.slots(match.pk)}
    known = teams(match.tournament_id, only=[*entries[Side.A], *entries[Side.B]])
    return BySide.each(lambda side: " & ".join(known[entry].name for entry in entries[side]) or "nobody")


def name_match(match: Match) -> str:
    """“table 4, Novak & Kubena v Peña & Pohl”."""
    table = Match.objects.filter(pk=match.pk).values_list("table__number", flat=True).first()
    return f"{f'table {table}, ' if table else ''}{' v '.join(names_in(match))}"


def name_owed(matches: Sequence[Match]) -> str:
    named = match_views(Match.objects.filter(pk__in=[match.pk for match in matches[:MOST_NAMED]]))
    parts = [f"{match.sides.a.name} v {match.sides.b.name} ({mid_sentence(match.name)})" for match in named]
    more = [f"{len(matches) - MOST_NAMED} more"] * (len(matches) > MOST_NAMED)
    return f"{'A score is' if len(matches) == 1 else 'Scores are'} still owed by {listed(parts + more)}."


def name_matches(matches: Sequence[Match]) -> str:
    """“table 4”, “tables 4, 9 and 12”, or “table 4 and 2 matches with no table yet”."""
    rows = Match.objects.filter(pk__in=[match.pk for match in matches]).values_list("table__number", flat=True)
    numbers = sorted({number for number in rows if number})
    parts = [str(number) for number in numbers[:MOST_NAMED]]
    if len(numbers) > MOST_NAMED:
        parts.append(f"{len(numbers) - MOST_NAMED} more")
    if unplaced := sum(number is None for number in rows):
        parts.append(f"{counted(unplaced, 'match', 'matches')} with no table yet")
    return f"table{'' if len(numbers) == 1 else 's'} {listed(parts)}" if numbers else listed(parts)
