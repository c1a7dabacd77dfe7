"""A sheet for each match, to keep the score on at the table."""

from uuid import UUID

from scoring.rules import USUAL_TARGET, Rules
from scoring.wording import describe_game
from sevenmarks.printing.orders import QR_CODE, Document, Facts, Leaf, Order, nothing_to_print
from sevenmarks.printing.paper import Paper
from sevenmarks.web.addresses import match_link
from tournaments.formats.resolver import Presence
from tournaments.models import Location, Round, Stage
from tournaments.queries.matches import MatchView, SideView, match_views

MOST_MARK_BOXES, MOST_MARK_BOXES_IN_A_STRIP = 21, 14
# A longer series has a strip across the page for each game.
MOST_GAMES_SIDE_BY_SIDE = 3
LEAST_ROW_HEIGHT, MOST_HANDS = 18, 16
# The most hands that score in a game to 7 marks or to 250 points.
HANDS_IN_A_STRIP = 13
# The teams above the games and the initials below them, on a whole page and on half of one.
TEAMS_AND_INITIALS = {1: 168, 2: 130}


def score_sheets(order: Order) -> Document:
    """For one round, for some matches, or with nothing named, for every match that is due."""
    rounds = [] if order.matches else _rounds(order)
    if order.matches:
        matches = match_views(order.event.matches.filter(pk__in=order.matches))
    else:
        matches = match_views(order.event.matches.filter(round__in=rounds))
    matches = [match for match in matches if is_to_be_played(match, even_if_unknown=bool(order.round or order.matches))]
    if order.table:
        matches = [match for match in matches if match.table == order.table]
    if not matches:
        where = f" at table {order.table}" if order.table else ""
        raise nothing_to_print(f"There is no match to be played{where}{' in that round' if order.round else ' now'}.")
    matches.sort(key=lambda match: (match.table is None, match.table))
    paper = _paper(order)
    pieces = {sheet_subject(match.id): sheet_facts(match, order.address) for match in matches}
    if not order.table:
        pieces |= {round_subject(each.pk): {} for each in rounds if not each.stage.is_bracket}
    names = {order.name_of(match.stage, match.round.name) for match in matches}
    title = f"Score sheet for table {order.table}" if order.table else "Score sheets"
    leaves = [_sheet(order, match, paper) for match in matches]
    return Document("score_sheet.html", f"{title} · {names.pop()}" if len(names) == 1 else title, paper, leaves, pieces)


def blank_score_sheets(order: Order) -> Document:
    stage = order.chosen_stage() if order.tournament else None
    rules = stage.rules if stage else Rules()
    if order.scoring and order.scoring != rules.scoring:
        rules = Rules(order.scoring, USUAL_TARGET[order.scoring])
    paper = _paper(order)
    leaf = {"heading": "Score sheet · Round ______", "form": _form(rules, order.best_of, None, paper)}
    return Document("score_sheet.html", "Blank score sheets", paper, [leaf] * (order.count or order.per_page))


def is_to_be_played(match: MatchView, *, even_if_unknown: bool = False) -> bool:
    presences = {side.presence for side in match.sides}
    wanted = {Presence.HERE, Presence.UNKNOWN} if even_if_unknown else {Presence.HERE}
    return match.location != Location.LEFT and presences <= wanted


def sheet_subject(match_id: UUID) -> str:
    return f"sheet/{match_id}"


def round_subject(round_id: int) -> str:
    """Stands for a whole round's sheets having been printed."""
    return f"round/{round_id}"


def sheet_facts(match: MatchView, address: str) -> Facts:
    """Whatever was left blank to be written in cannot go out of date."""
    facts = {
        QR_CODE: match_link(address, match.key),
        "the round": str(match.round.pk),
        "the table": str(match.table or ""),
        "the length of the match": f"{match.best_of} {describe_game(match.rules)}",
    }
    if all(side.teams for side in match.sides):
        facts["the teams"] = repr([(side.name, side.players) for side in match.sides])
    return {name: value for name, value in facts.items() if value}


def _rounds(order: Order) -> list[Round]:
    """A bracket plays several rounds at once, and brackets run side by side."""
    stages: list[Stage] = [each for each in order.stages if each.drawn_at]
    if order.stage or order.round or not stages:
        stages = [order.drawn_stage()]
    return [
        each
        for stage in stages
        for each in (stage.rounds.all() if stage.is_bracket and not order.round else [order.chosen_round(stage)])
    ]


def _paper(order: Order) -> Paper:
    return order.paper.halves if order.per_page == 2 else order.paper


def _sheet(order: Order, match: MatchView, paper: Paper) -> Leaf:
    return {
        "heading": order.name_of(
            match.stage, " · ".join(filter(None, (match.title or match.round.name, _number(match))))
        ),
        "for_the_desk": match.slip_heading,
        "form": _form(match.rules, match.best_of, match.stage.clock, paper),
        "table": match.table,
        "link": match_link(order.address, match.key),
        "sides": [_side(side) for side in match.sides],
    }


def _number(match: MatchView) -> str:
    shown = match.stage.numbering.shown.get(match.number) if match.stage.is_bracket else None
    return f"Match {shown}" if shown else ""


def _side(side: SideView) -> dict[str, str]:
    if not side.teams:
        return {"name": "", "players": side.name}
    numbers = " and ".join(str(team.number) for team in side.teams)
    if len(side.teams) > 1:
        return {"name": side.name, "players": f"Players {numbers}"}
    return {"name": side.name, "players": f"Team {numbers} · {' and '.join(side.players)}"}


def _form(rules: Rules, best_of: int, clock: int | None, paper: Paper) -> Leaf:
    """The empty grid, which is the same for every sheet of a round."""
    height = paper.body_height - TEAMS_AND_INITIALS[paper.leaves]
    terms = [describe_game(rules), f"best of {best_of}" if best_of > 1 else "", f"{clock} minutes" if clock else ""]
    in_strips = best_of > MOST_GAMES_SIDE_BY_SIDE
    most_boxes = MOST_MARK_BOXES_IN_A_STRIP if in_strips else MOST_MARK_BOXES
    return {
        "terms": " · ".join(filter(None, terms)),
        "by_marks": rules.by_marks,
        "spells_all": rules.spells_all,
        "marks": list(range(rules.target if rules.target <= most_boxes else 0)),
        "games": list(range(1, best_of + 1)),
        "in_strips": in_strips,
        "height": height,
        **(_strips(best_of, height) if in_strips else _columns(rules, best_of, height, paper)),
    }


def _columns(rules: Rules, best_of: int, height: float, paper: Paper) -> Leaf:
    """A row for each hand, beneath the tally and the headings. The final score's row is half as tall again."""
    tally_height = (74 if best_of == 1 else 84) * (1 if paper.leaves == 1 else 0.75) if rules.by_marks else 0
    # In a series the columns are narrow, so their headings stand on end.
    room = height - tally_height - (32 if best_of == 1 else 54)
    hands = min(MOST_HANDS, int(room / LEAST_ROW_HEIGHT - 1.5))
    return {
        "tally_height": tally_height,
        "has_points_and_totals": best_of == 1 and not rules.by_marks,
        "hands": list(range(1, hands + 1)),
        "row_height": room / (hands + 1.5),
    }


def _strips(best_of: int, height: float) -> Leaf:
    """A column for each hand, and a row for each side in each game, beneath the directions and the headings."""
    return {"hands": list(range(1, HANDS_IN_A_STRIP + 1)), "row_height": (height - 32) / (2 * best_of)}
