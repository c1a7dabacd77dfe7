"""A stage's matches as plain rows for the resolver, since a large bracket's models are slow to build."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from django.db.models import Q, QuerySet

from scoring.sides import BySide, Side
from tournaments.actions.rows import update_rows
from tournaments.formats.first_losers import Outcome
from tournaments.formats.planning import Entries, Feed, Source, drawn
from tournaments.formats.resolver import Node, Presence
from tournaments.models import OVER, Match, Progress, Slot

NO_OVERRIDES: BySide[Entries | None] = BySide(None, None)
WINNERS = {"": None, "a": Side.A, "b": Side.B}


@dataclass(slots=True)
class StoredSlot:
    pk: int
    side: str
    source: str
    source_number: int
    is_overridden: bool
    presence: str
    entries: Entries

    @property
    def override(self) -> Entries | None:
        return self.entries if self.is_overridden else None


@dataclass(slots=True)
class StoredMatch:
    number: int
    location: str
    progress: str
    winner: str
    games_played: int
    has_begun: bool
    a: StoredSlot
    b: StoredSlot

    @property
    def node(self) -> Node:
        a, b, is_called_off = self.a, self.b, self.progress == Progress.CALLED_OFF
        return Node(
            number=self.number,
            feeds=BySide(_feed(a), _feed(b)),
            overrides=BySide(a.override, b.override) if a.is_overridden or b.is_overridden else NO_OVERRIDES,
            # Slots change only as they are resolved, so those of a begun match still name the teams in its seats.
            seated=BySide(a.entries, b.entries) if self.has_begun else None,
            is_over=self.progress in OVER and not is_called_off,
            winner=WINNERS[self.winner],
            is_called_off=is_called_off,
        )

    @property
    def outcome(self) -> Outcome:
        sides, is_over = BySide(self.a.entries, self.b.entries), self.progress in OVER
        return Outcome(self.number, self.node.feeds, sides, is_over, self.games_played > 0, WINNERS[self.winner])


def _feed(slot: StoredSlot) -> Feed:
    return drawn(*slot.entries) if slot.source == Source.DRAW else _numbered_feed(slot.source, slot.source_number)


@cache
def _numbered_feed(source: str, number: int) -> Feed:
    return Feed(Source(source), number)


def load_matches(matches: QuerySet[Match]) -> list[StoredMatch]:
    rows = list(
        matches.annotate(has_begun=Q(called_at__isnull=False))
        .order_by("number", "slots__side")
        .values_list(
            "number", "location", "progress", "winner", "games_played", "has_begun",
            "slots__pk", "slots__side", "slots__source", "slots__source_number", "slots__is_overridden",
            "slots__presence", "slots__entry", "slots__partner",
        )
    )  # fmt: skip
    slots = [StoredSlot(*row[6:12], tuple(filter(None, row[12:]))) for row in rows]
    return [StoredMatch(*row[:6], a, b) for row, a, b in zip(rows[::2], slots[::2], slots[1::2], strict=True)]


def save_slots(slots: Iterable[StoredSlot]) -> None:
    rows = []
    for slot in slots:
        entry, partner = (*slot.entries, None, None)[:2]
        presence, is_overridden = Presence(slot.presence), slot.is_overridden
        rows.append(
            Slot(pk=slot.pk, presence=presence, entry_id=entry, partner_id=partner, is_overridden=is_overridden)
        )
    update_rows(rows, ["presence", "entry", "partner", "is_overridden"])
