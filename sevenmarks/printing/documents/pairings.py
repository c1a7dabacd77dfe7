"""Who plays whom and where: by table for the desk, and by surname or team number for the wall."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import cast

from players.names import sort_key, surname
from sevenmarks.printing.documents.score_sheets import is_to_be_played
from sevenmarks.printing.lists import TEAM_NUMBER, Band, Cells, Column, Noted, Row, joined, listing, team_cell
from sevenmarks.printing.orders import Document, Facts, Order, nothing_to_print
from sevenmarks.printing.walls import pairings_subject, stage_subject, wall_facts
from sevenmarks.showing.results import BYE
from tournaments.models import MatchStatus, Round
from tournaments.queries.matches import MatchView, SideView, match_views
from tournaments.queries.teams import Team

MOST_ROUNDS_UPRIGHT, MOST_ROUNDS_SIDEWAYS = 7, 10


def by_table(order: Order) -> Document:
    title, games, byes, pieces = _round(order)
    games.sort(key=lambda match: (match.table is None, match.table))
    rows: list[Row] = [[match.table or "–", *_side(match.sides.a), *_side(match.sides.b)] for match in games]
    if byes:
        rows += [Band("Sitting out this round"), *(["", team.number, team_cell(team), "", ""] for team in byes)]
    table = Column("Table", 40, is_figure=True, is_bold=True)
    columns = [table, TEAM_NUMBER, Column("Team"), TEAM_NUMBER, Column("Against")]
    return replace(listing(f"Pairings · {title}", order.paper, columns, rows, size=13), pieces=pieces)


def by_surname(order: Order) -> Document:
    title, games, byes, pieces = _round(order)
    seats = [(team, str(match.table or "–")) for match in games for team in match.teams]
    seats += [(team, BYE) for team in byes]
    people = [(player, team, table) for team, table in seats for player in team.players]
    people.sort(key=lambda each: (sort_key(surname(each[0])), sort_key(each[0])))
    rows = [[Noted(_surname_first(player), _own_name(team)), team.number, table] for player, team, table in people]
    columns = [Column("Player"), TEAM_NUMBER, Column("Table", 44, is_figure=True, is_bold=True)]
    document = listing(f"Find your table · {title}", order.paper, columns, rows, across=2, guide=_letters)
    return replace(document, pieces=pieces)


def wall_list(order: Order) -> Document:
    """Every round that has been drawn, by team number."""
    stage = order.drawn_stage([each for each in order.stages if not each.is_bracket] or None)
    if stage.is_bracket:
        raise nothing_to_print("A bracket’s matches are not known ahead. Print the bracket itself for the wall.")
    turns: dict[Team, dict[int, Noted]] = defaultdict(dict)
    for match in (matches := match_views(stage.matches.all())):
        for team, turn in _turns(match):
            turns[team][match.round.number] = turn
    playing = sorted((team for team in turns if not team.is_withdrawn), key=lambda team: team.number)
    rounds = list(stage.rounds.exclude(matches=None))
    if not rounds:
        raise nothing_to_print(f"{stage.name} has no rounds to play.")

    company = "your partner and opponents" if stage.form.rotates_partners else "who you play"
    heading, remark = "Tables", f"Each round shows your table, and beneath it {company}, by number."
    if stage.is_any_order:
        heading, remark = "Schedule", "Each round shows who you play, by number."
    step = ceil(len(rounds) / ceil(len(rounds) / MOST_ROUNDS_SIDEWAYS))
    paper = order.paper if step <= MOST_ROUNDS_UPRIGHT else order.paper.sideways

    def part(shown: list[Round]) -> Document:
        columns = [Column("No.", 32, is_figure=True), Column(stage.entrant_noun.capitalize())]
        columns += [Column(f"Round {each.number}", 54, is_figure=True, is_bold=True) for each in shown]
        rows = [[team.number, team_cell(team), *(turns[team].get(each.number) for each in shown)] for team in playing]
        span = f"Rounds {shown[0].number} to {shown[-1].number}" if len(shown) > 1 else shown[0].name
        return listing(f"{heading} · {order.name_of(stage, span)}", paper, columns, rows, remark=remark, guide=_numbers)

    parts = [part(rounds[start : start + step]) for start in range(0, len(rounds), step)]
    document = joined(f"Wall list · {order.name_of(stage, 'All rounds')}", parts)
    return replace(document, pieces={stage_subject(stage): wall_facts(matches)})


def _round(order: Order) -> tuple[str, list[MatchView], list[Team], dict[str, Facts]]:
    """Its name, the matches that take a table, the teams with a bye, and what a change could outdate."""
    stage = order.drawn_stage()
    chosen = order.chosen_round(stage)
    matches = match_views(chosen.matches.all())
    games = [match for match in matches if match.called_at or is_to_be_played(match, even_if_unknown=True)]
    byes = [team for match in matches if match.status == MatchStatus.BYE for team in match.teams]
    byes = sorted((team for team in byes if not team.is_withdrawn), key=lambda team: team.number)
    if not byes and not any(match.teams for match in games):
        raise nothing_to_print(f"The teams for {chosen.name} are not known yet.")
    return order.name_of(stage, chosen.name), games, byes, {pairings_subject(chosen): wall_facts(matches)}


def _side(side: SideView) -> list[object]:
    if len(side.teams) == 1:
        return [side.teams[0].number, team_cell(side.teams[0])]
    return ["\n".join(str(team.number) for team in side.teams), side.name]


def _turns(match: MatchView) -> Iterator[tuple[Team, Noted]]:
    for own, other in (match.sides, (match.sides.b, match.sides.a)):
        against = ", ".join(str(team.number) for team in other.teams)
        for team in own.teams:
            partner = "".join(f"with {each.number}\n" for each in own.teams if each != team)
            if not against:
                yield team, Noted(BYE, "")
            elif match.stage.is_any_order:
                yield team, Noted(f"v. {against}", "")
            else:
                yield team, Noted(match.table or "–", f"{partner}v. {against}")


def _letters(first: Cells, last: Cells) -> str:
    """“Ada to Bra”: enough of each surname to choose a page by."""
    return " to ".join(str(cast(Noted, row[0]).text).partition(",")[0][:3].strip() for row in (first, last))


def _numbers(first: Cells, last: Cells) -> str:
    return f"No. {first[0]}" if first is last else f"Nos. {first[0]} to {last[0]}"


def _surname_first(name: str) -> str:
    given, found, rest = name.rpartition(surname(name))
    return f"{found}, {given.strip()}{rest}" if given.strip() else name


def _own_name(team: Team) -> str:
    return team.name if team.player_names else ""
