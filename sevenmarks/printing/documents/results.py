"""The end of the day: every team's final place, and certificates for the winners."""

from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Max
from django.utils import dateformat, timezone

from players.names import team_name
from sevenmarks.printing.lists import TEAM_NUMBER, Band, Column, Row, listing, team_cell
from sevenmarks.printing.orders import Document, Leaf, Order, nothing_to_print
from tournaments.queries.standings import Row as TeamsRow
from tournaments.queries.standings import Standings, standings

# Hallettsville gives prizes for the first four places, and the first two in its consolation.
PRIZES, LESSER_PRIZES = 4, 2
PLACES = {1: "First", 2: "Second", 3: "Third", 4: "Fourth"}


def final_results(order: Order) -> Document:
    tables = _deciding_tables(order)
    columns = [
        Column("Place", 52, is_figure=True, is_bold=True),
        TEAM_NUMBER,
        Column(order.event.noun.capitalize()),
        Column("From", 120),
        Column("Won", 36, is_figure=True),
        Column("Lost", 36, is_figure=True),
    ]

    parts = [(table.stage.name, table, table.places) for table in tables]
    for table in () if order.stage else (standings(each) for each in reversed(order.stages) if each.has_cut):
        if table.stage.closed_at and (stopped := [row for row in table.places if not row.sent_on]):
            parts.append((f"{table.stage.name}: those who went no further", table, stopped))

    def rows() -> Iterator[Row]:
        for name, table, places in parts:
            if len(parts) > 1:
                yield Band(name)
            for row in places:
                team, place = row.team, ordinal(row.rank) if row.rank and not row.team.is_disqualified else "–"
                names = team_cell(team, _remark(table, row))
                yield [place, team.number, names, team.hometown, row.record.wins, row.record.losses]

    title = "Final results" if all(map(_is_over, tables)) else "Provisional results"
    return listing(title, order.paper, columns, rows())


def _remark(table: Standings, row: TeamsRow) -> str:
    if row.team.is_disqualified:
        return "disqualified"
    if row.team.is_withdrawn and not row.record.played:
        return "withdrew"
    return "too few games for a prize" * (row.team.id in table.too_few_games)


def winners(order: Order) -> Document:
    """Those who get a certificate, on one page."""
    tables, rows = _deciding_tables(order), list[Row]()
    for table in filter(_is_over, tables):
        last = PRIZES if table.stage.is_main else LESSER_PRIZES
        rows += [Band(table.stage.name)] * (len(tables) > 1)
        rows += [[ordinal(row.rank), team_cell(row.team), row.team.hometown] for row in table.placed_down_to(last)]
    if not rows:
        raise nothing_to_print("No prize place has been decided yet.")
    columns = [
        Column("Place", 52, is_figure=True, is_bold=True),
        Column(order.event.noun.capitalize()),
        Column("From", 120),
    ]
    return listing("The winners", order.paper, columns, rows)


def certificates(order: Order) -> Document:
    """One for each player, as soon as the place is settled. A team alone in its bracket has won nothing."""
    finished = order.event.matches.aggregate(last=Max("finished_at"))["last"]
    day = dateformat.format(timezone.localtime(finished), "F j, Y")
    leaves: list[Leaf] = []
    for table in _deciding_tables(order):
        last = order.count or (PRIZES if table.stage.is_main else LESSER_PRIZES)
        is_settled = len(table.rows) > 1 and (table.stage.is_knockout or _is_over(table))
        leaves += [
            {
                "place": f"{PLACES.get(row.rank or 0) or ordinal(row.rank)} place",
                "stage": table.stage.name if len(order.stages) > 1 else "",
                "player": player,
                "team": _partnership(player, row.team.players, row.team.short_name),
                "day": day,
            }
            for row in table.placed_down_to(last)
            if is_settled
            for player in row.team.players
        ]
    if not leaves:
        raise nothing_to_print("No prize place has been decided yet.")
    return Document("certificate.html", "Certificates", order.paper.sideways, leaves)


def _is_over(table: Standings) -> bool:
    """Some formats draw a round only as it starts, so having no games out is not enough."""
    stage = table.stage
    if stage.is_knockout:
        return all(row.rank or row.team.is_disqualified for row in table.rows)
    return not table.is_provisional and not (stage.goes_by_rounds and stage.rounds.filter(started_at=None).exists())


def _partnership(player: str, players: tuple[str, ...], name: str) -> str:
    if len(players) == 1:
        return ""
    partner = players[1] if players[0] == player else players[0]
    return f"with {partner}" if name == team_name(players) else f"with {partner}, playing as {name}"


def _deciding_tables(order: Order) -> list[Standings]:
    """Of the stages that have no cut, the main one first."""
    stages = [order.drawn_stage()] if order.stage else [each for each in order.stages if not each.has_cut]
    stages.sort(key=lambda stage: not stage.is_main)
    tables = [table for stage in stages if stage.drawn_at and (table := standings(stage)).rows]
    if not tables:
        raise nothing_to_print("There are no results until the last part of the tournament is under way.")
    return tables
