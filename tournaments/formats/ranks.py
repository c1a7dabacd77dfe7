"""Which ranks of one stage go on to another."""

from dataclasses import dataclass
from enum import Enum, StrEnum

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


@dataclass(frozen=True)
class Portion:
    """Some of the equal parts that the field is split into, counting from the top."""

    first: int
    last: int
    of: int


class Beaten(Enum):
    """No ranks, but the teams that lose their first match in a knockout."""

    FIRST_MATCH = 1


Ranks = Span | Share | PerGroup | Portion | Beaten
MOST_PORTIONS = 11
EVERYONE: Span = (1, None)


def fit_ranks(ranks: Ranks, field: int, groups: int = 1, gone: int = 0) -> Span:
    """The top share is the largest power of two within half the field, and never less than a final.

    Groups are ranked together with all their winners first, so a place in each is a run of ranks.
    Portions leave out the teams that are `gone`, which rank last, and the upper ones take any that are over.
    """
    if isinstance(ranks, Beaten):
        return EVERYONE
    if isinstance(ranks, Portion):
        above, last = (-(-(field - gone) * parts // ranks.of) for parts in (ranks.first - 1, ranks.last))
        return above + 1, last if ranks.last < ranks.of else None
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
        case {"share": [int(first), int(last)], "of": int(of), **others} if not others:
            if not 1 <= first <= last <= of <= MOST_PORTIONS or last not in (first, of):
                raise Impossible(f"A share is one of up to {MOST_PORTIONS} equal parts, or all from there down.")
            return Portion(int(first), int(last), int(of))
        case {"losers_of": matches, **others} if not others:
            if matches != [1]:
                raise Impossible("“losers_of” must be [1], for the teams that lose their first match.")
            return Beaten.FIRST_MATCH
        case _ if (span := _read_span(data)) and span[0] != span[1]:
            return span
    raise Impossible("“ranks” must be a first and a later last rank, such as [1, 16] or [17, null].")


def _read_span(data: object) -> Span | None:
    match data:
        case [int(first), None | int() as last] if 1 <= first <= (first if last is None else last) <= LARGEST_NUMBER:
            return int(first), last and int(last)
    return None


def write_ranks(ranks: Ranks | None) -> object:
    if isinstance(ranks, Beaten):
        return {"losers_of": [ranks.value]}
    if isinstance(ranks, Portion):
        return {"share": [ranks.first, ranks.last], "of": ranks.of}
    if isinstance(ranks, PerGroup):
        return {"per_group": [ranks.first, ranks.last]}
    return str(ranks) if isinstance(ranks, Share) else ranks and list(ranks)


def could_overlap(one: Ranks, other: Ranks) -> bool:
    """For some size of field. Ranks that are counted in different ways always could."""
    if isinstance(one, Share) or isinstance(other, Share):
        return {one, other} != set(Share)
    if type(one) is not type(other):
        return True
    if isinstance(one, Portion) and isinstance(other, Portion):
        return (one.first - 1) * other.of < other.last * one.of and (other.first - 1) * one.of < one.last * other.of
    upper, lower = sorted((fit_ranks(one, 0), fit_ranks(other, 0)), key=lambda span: span[0])
    return upper[1] is None or upper[1] >= lower[0]
