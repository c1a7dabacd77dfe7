"""The paper that a change has outdated since they were printed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from django.core.cache import cache
from django.db.models import Count, Max

from sevenmarks.printing.documents.score_sheets import is_to_be_played, round_subject, sheet_facts, sheet_subject
from sevenmarks.printing.documents.team_cards import EVERY_CARD, card_subject, cards_of
from sevenmarks.printing.orders import QR_CODE, Facts
from sevenmarks.printing.walls import pairings_subject, stage_subject, wall_facts
from sevenmarks.web.addresses import team_link
from tournaments.formats.wording import counted, listed
from tournaments.models import OVER, JobStatus, Stage, Tournament, TournamentStatus
from tournaments.queries.jobs import documents
from tournaments.queries.matches import match_views
from tournaments.queries.paper import printed_facts

Printed = Mapping[str, Facts]


@dataclass(frozen=True)
class Reprint:
    """`which` is the id of a sheet's match, or the number of a card's team."""

    which: str
    name: str
    why: str


@dataclass(frozen=True)
class Wall:
    """A list or a bracket, and the order that prints it again."""

    subject: str
    name: str
    why: str
    kind: str
    stage: str
    round: int | None = None


@dataclass(frozen=True)
class Outdated:
    """`discards` name the sheets of matches that will not be played after all."""

    sheets: list[Reprint] = field(default_factory=list)
    cards: list[Reprint] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    numbered_cards: int = 0
    walls: list[Wall] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.sheets or self.cards or self.discards or self.numbered_cards or self.walls)

    def in_words(self, noun: str) -> str:
        """“4 team cards, 2 score sheets and the wall list”; blank with nothing to reprint."""
        kinds = ((self.cards, f"{noun} card"), (self.sheets, "score sheet"))
        return listed([*(counted(len(own), kind) for own, kind in kinds if own), *(each.name for each in self.walls)])


def outdated(tournament: Tournament, address: str) -> Outdated:
    printed = printed_facts(tournament)
    if not printed or tournament.status == TournamentStatus.FINISHED:
        return Outdated()
    numbered = sum(
        bool(_changes(printed.get(card_subject(card.number), {}), {QR_CODE: team_link(address, card.key)}))
        for card in tournament.numbered_cards.all()
    )
    sheets, cards = _sheets(tournament, address, printed), _cards(tournament, address, printed)
    discards, walls = _discards(tournament, printed), _walls(tournament, printed)
    return Outdated(list(sheets), list(cards), list(discards), numbered, list(walls))


def printed_link(tournament: Tournament) -> str:
    """The QR code of the first team's card, or of the latest score sheet; blank if neither has been printed."""
    pieces = tournament.printed_pieces.filter(facts__has_key=QR_CODE)
    cards = pieces.filter(
        subject__in=map(card_subject, tournament.entries.filter(withdrawn_in=None).values_list("number", flat=True)[:1])
    )
    piece = cards.first() or pieces.filter(subject__startswith="sheet/").order_by("pk").last()
    return str(piece.facts[QR_CODE]) if piece else ""


def to_reprint(tournament: Tournament, address: str) -> str:
    """In words, for the floor, which is drawn again after every hand. A hand outdates no paper."""
    made = documents().filter(tournament=tournament, status=JobStatus.DONE)
    last_printed = made.aggregate(Max("asked_at"), Count("pk"))
    key, version = f"reprints/{tournament.uuid}", (tournament.standings_version, address, last_printed)
    known, words = cache.get(key, (None, ""))
    if known != version:
        words = outdated(tournament, address).in_words(tournament.noun)
        cache.set(key, (version, words))
    return str(words)


def _walls(tournament: Tournament, printed: Printed) -> Iterator[Wall]:
    """Of the rounds that are not over."""
    unfinished = tournament.matches.exclude(progress__in=OVER).values("round")
    matches = match_views(tournament.matches.filter(round__in=unfinished, stage__closed_at=None))
    for stage, own in groupby(matches, key=lambda match: match.stage):
        rounds = [(each, wall_facts(in_round)) for each, in_round in groupby(own, key=lambda match: match.round)]
        whole = {name: fact for _, facts in rounds for name, fact in facts.items()}
        kind, of = "bracket" if stage.is_knockout else "wall-list", f"{stage.lower_name} " * bool(stage.source_id)
        if why := _wall_changes(printed.get(stage_subject(stage)), whole, stage):
            yield Wall(stage_subject(stage), f"the {of}{kind.replace('-', ' ')}", why, kind, stage.key)
        for each, facts in rounds:
            if why := _wall_changes(printed.get(pairings_subject(each)), facts, stage):
                name = f"the pairings of {of}{each.name.lower()}"
                yield Wall(pairings_subject(each), name, why, "pairings", stage.key, each.number)


def _wall_changes(then: Facts | None, now: Facts, stage: Stage) -> str:
    """In a round that the list has, a match that it lacks is a change too. A bracket has lines to write those on."""
    if then is None:
        return ""
    rounds = set() if stage.is_knockout else {name.partition("/")[0] for name in then}
    return _changes({name: "" for name in now if name.partition("/")[0] in rounds} | then, now)


def _sheets(tournament: Tournament, address: str, printed: Printed) -> Iterator[Reprint]:
    for match in match_views(tournament.matches.exclude(progress__in=OVER)):
        if sheet_subject(match.id) in printed:
            why = _changes(printed[sheet_subject(match.id)], sheet_facts(match, address))
        else:
            why = "New since the round was printed" if round_subject(match.round.pk) in printed else ""
        if why and is_to_be_played(match, even_if_unknown=True):
            table = f"table {match.table}" if match.table else f"{match.sides.a.name} against {match.sides.b.name}"
            yield Reprint(str(match.id), f"{match.name}, {table}", why)


def _cards(tournament: Tournament, address: str, printed: Printed) -> Iterator[Reprint]:
    for card in cards_of(tournament, address):
        if card.subject in printed:
            why = _changes(printed[card.subject], card.facts(with_rounds_that_are_over=False))
        else:
            why = "Has no card yet" if EVERY_CARD in printed else ""
        if why:
            yield Reprint(str(card.team.number), f"Team {card.team.number}, {card.team.name}", why)


def _discards(tournament: Tournament, printed: Printed) -> Iterator[str]:
    """Of the rounds that are not over. A match that was called and then forfeited keeps its sheet as the record."""
    unfinished = tournament.matches.exclude(progress__in=OVER)
    rounds = {str(pk): name for pk, name in unfinished.values_list("round", "round__name").distinct()}
    played = unfinished | tournament.matches.exclude(called_at=None)
    wanted = {sheet_subject(pk) for pk in played.values_list("pk", flat=True)}
    for subject, facts in printed.items():
        if subject not in wanted and facts.get("the round") in rounds and "the table" in facts:
            yield f"{rounds[facts['the round']]}, table {facts['the table']}"


def _changes(then: Facts, now: Facts) -> str:
    """“Changed: round 2, round 4”. What follows a slash in a fact's name is not shown."""
    names = dict.fromkeys(name.partition("/")[0] for name, value in now.items() if then.get(name, value) != value)
    return f"Changed: {', '.join(names)}" if names else ""
