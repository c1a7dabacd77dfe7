"""Which ranks of one stage go on to another."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.errors import Impossible
from scoring.notation.fields import LARGEST_NUMBER

Span = tuple[int, int | None]


class Share(StrEnum):
    """Ranks that depend on the size of the field."""

    TOP = "top"
    REST = "rest"


@dataclass(frozen=True)
class PerGroup:
    """Places within each group."""

    first: int
    last: int | None


Ranks = Span | Share | PerGroup
EVERYONE: Span = (1, None)


def fit_ranks(ranks: Ranks, field: int, groups: int = 1) -> Span:
    """The top share is the largest power of two within half the field, and never less than a final.

    Groups are ranked together with all their winners first, so a place in each is a run of ranks.
    """
    if isinstance(ranks, PerGroup):
        return (ranks.first - 1) * groups + 1, ranks.last and ranks.last * groups
    if not isinstance(ranks, Share):
        return ranks
    top = 1 << (max(2, field // 2).bit_length() - 1)
    return (1, top) if ranks is Share.TOP else (top + 1, None)


def read_ranks(data: object) -> Ranks | None:
    match data:
        case None:
            return None
        case "top" | "rest":
            return Share(data)
        case {"per_group": places, **others} if not others and (span := _read_span(places)):
            return PerGroup(*span)
        case _ if (span := _read_span(data)) and span[0] != span[1]:
            return span
    raise Impossible("“ranks” must be a first and a later last rank, such as [1, 16] or [17, null].")


def _read_span(data: object) -> Span | None:
    match data:
        case [int(first), None | int() as last] if 1 <= first <= (first if last is None else last) <= LARGEST_NUMBER:
            return int(first), last and int(last)
    return None


def write_ranks(ranks: Ranks | None) -> object:
    if isinstance(ranks, PerGroup):
        return {"per_group": [ranks.first, ranks.last]}
    return str(ranks) if isinstance(ranks, Share) else ranks and list(ranks)


def could_overlap(one: Ranks, other: Ranks) -> bool:
    """For some size of field. Ranks that are counted in different ways always could."""
    if isinstance(one, Share) or isinstance(other, Share):
        return {one, other} != set(Share)
    if type(one) is not type(other):
        return True
    upper, lower = sorted((fit_ranks(one, 0), fit_ranks(other, 0)), key=lambda span: span[0])
    return upper[1] is None or upper[1] >= lower[0]
