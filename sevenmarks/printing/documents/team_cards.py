"""The card that a team carries all day: its link, its short code, and its table and opponents in each round."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils import dateformat

from sevenmarks.printing.orders import QR_CODE, Document, Facts, Leaf, Order, as_typed, nothing_to_print
from sevenmarks.printing.paper import Paper
from sevenmarks.web.addresses import team_link
from tournaments.models import Tournament
from tournaments.queries.matches import MatchView, match_views
from tournaments.queries.plans import PlannedStage, planned_stages
from tournaments.queries.teams import Team, teams

USUAL_ROWS, BRACKET_ROWS = 6, 8
MOST_ROWS_ON_A_QUARTER, MOST_ROWS = 6, 14
# What is above the rounds, with their headings. It agrees with team-cards.css.
CARD_TOP = 138
TALLEST_ROW = 56
EVERY_CARD = "cards"


@dataclass(frozen=True)
class Turn:
    """A team's part in one round. It is blank where that is still to be drawn."""

    table: str = ""
    against: str = ""
    # The numbers of the others at the table, so that a respelled name does not outdate their cards.
    company: str = ""
    is_over: bool = False


@dataclass(frozen=True)
class Card:
    team: Team
    link: str
    code: str
    turns: dict[int, Turn]

    @property
    def subject(self) -> str:
        return card_subject(self.team.number)

    def facts(self, *, with_rounds_that_are_over: bool) -> Facts:
        """Whatever was left blank to be written in cannot go out of date."""
        facts = {QR_CODE: self.link, "the names": repr((self.team.short_name, self.team.players))}
        for number, turn in self.turns.items():
            if with_rounds_that_are_over or not turn.is_over:
                facts |= {f"round {number}/table": turn.table, f"round {number}/company": turn.company}
        return {name: value for name, value in facts.items() if value}


def card_subject(number: int) -> str:
    return f"card/{number}"


def cards_of(tournament: Tournament, address: str) -> list[Card]:
    """For the teams that have not withdrawn."""
    stage = tournament.stages.all()[0]
    turns: dict[int, dict[int, Turn]] = defaultdict(dict)
    for match in [] if stage.is_bracket else match_views(stage.matches.all()):
        for team in match.teams:
            turns[team.id][match.round.number] = _turn(match, team)
    known = teams(tournament.pk)
    entries = tournament.entries.filter(withdrawn_in=None).order_by("number").values_list("pk", "key", "code")
    return [Card(known[pk], team_link(address, key), code, turns[pk]) for pk, key, code in entries if pk in known]


def team_cards(order: Order) -> Document:
    cards = cards_of(order.event, order.address)
    if order.teams:
        cards = [card for card in cards if card.team.number in order.teams]
    if not cards:
        raise nothing_to_print("No team with that number is playing." if order.teams else "No teams are entered yet.")
    paper, forms = _forms(order)
    leaves = [
        {
            **form,
            "number": card.team.number,
            "name": card.team.short_name,
            "players": card.team.player_names,
            "link": card.link,
            "code": card.code,
            "turns": [_turn_row(card.turns.get(number, Turn())) for number in form["rounds"]],
        }
        for card in cards
        for form in forms
    ]
    pieces = {card.subject: card.facts(with_rounds_that_are_over=True) for card in cards}
    if not order.teams:
        pieces[EVERY_CARD] = {}
    title = f"Card for team {cards[0].team.number}" if order.teams and len(cards) == 1 else "Team cards"
    return Document("team_card.html", title, paper, leaves, pieces)


def numbered_cards(order: Order) -> Document:
    """With keys and blank lines, to hand out at the door in the order that teams are entered."""
    cards = list(order.event.numbered_cards.all()[: order.count])
    if not cards:
        raise nothing_to_print("Say how many cards to number in advance.")
    paper, forms = _forms(order)
    links = {card.number: team_link(order.address, card.key) for card in cards}
    leaves = [
        {**form, "number": card.number, "link": links[card.number], "code": card.code}
        for card in cards
        for form in forms
    ]
    pieces = {card_subject(number): {QR_CODE: link} for number, link in links.items()}
    return Document("team_card.html", f"Cards numbered {min(links)} to {max(links)}", paper, leaves, pieces)


def _turn(match: MatchView, team: Team) -> Turn:
    own, other = match.sides if team in match.sides.a.teams else (match.sides.b, match.sides.a)
    if not other.teams:
        return Turn("–", other.name, "nobody", match.is_over and bool(match.round.started_at))
    if partners := [each.name for each in own.teams if each != team]:
        against = f"With {partners[0]}\nagainst {' & '.join(f'{each.name} ({each.number})' for each in other.teams)}"
    else:
        against = other.name if other.teams[0].distinction else f"{other.name} ({other.teams[0].number})"
    company = " ".join(str(each.number) for each in (*own.teams, *other.teams) if each != team)
    due = match.round.due_on
    return Turn(dateformat.format(due, "M j") if due else str(match.table or ""), against, company, match.is_over)


def _turn_row(turn: Turn) -> dict[str, str]:
    return {"table": turn.table, "against": turn.against}


def _forms(order: Order) -> tuple[Paper, list[Leaf]]:
    """Four cards to a page, or two for a longer day. A whole season takes several cards."""
    plan = planned_stages(order.event)[0]
    stage, rounds = plan.stage, list(range(1, _round_count(plan) + 1))
    noun, shown = stage.entrant_noun.capitalize(), "match" if stage.is_any_order else "table"
    is_small = stage.is_bracket or len(rounds) <= MOST_ROWS_ON_A_QUARTER
    paper = order.paper.quarters if is_small else order.paper.halves
    form = {
        "heading": order.name_of(stage, f"{noun} card"),
        "where": "Play by" if stage.settings.days_a_round else "Table",
        "noun": noun,
        "company": "Partner and opponents" if stage.form.rotates_partners else "Against",
        "type_size": 9.5 if is_small else 11,
        "directions": f"Scan to see your {shown} and keep score,\nor type this code at {as_typed(order.address)}",
        "row_height": min(TALLEST_ROW, (paper.body_height - CARD_TOP) / min(len(rounds), MOST_ROWS)),
    }
    return paper, [{**form, "rounds": rounds[start : start + MOST_ROWS]} for start in range(0, len(rounds), MOST_ROWS)]


def _round_count(plan: PlannedStage) -> int:
    """Until the draw, the field may still grow."""
    stage = plan.stage
    if stage.is_bracket:
        return BRACKET_ROWS
    if stage.is_knockout:
        # Its rounds are added as they start, and the last may be a second final.
        return max(stage.rounds.count(), len(plan.outline) + 1, USUAL_ROWS)
    return stage.rounds.count() or stage.settings.rounds or max(len(plan.outline), USUAL_ROWS)
