"""The standings, with the figures that ordered them and the cut line."""

from collections.abc import Iterator

from scoring.wording import name_tiebreak
from sevenmarks.printing.lists import TEAM_NUMBER, Band, Column, Noted, Row, listing, team_cell
from sevenmarks.printing.orders import Document, Order
from tournaments.formats.wording import counted
from tournaments.queries import standings as queries


def standings_list(order: Order) -> Document:
    stage = order.drawn_stage()
    table, unit = queries.standings(stage), stage.rules.scoring.capitalize()
    columns = [
        Column("Place" if stage.is_knockout else "Rank", 36, is_figure=True, is_bold=True),
        *[Column("Seed", 32, is_figure=True)] * table.has_seeds,
        TEAM_NUMBER,
        Column(stage.entrant_noun.capitalize()),
        Column("Won", 32, is_figure=True, is_bold=True),
        Column("Lost", 32, is_figure=True),
        *[Column("Level", 32, is_figure=True)] * stage.rules.level_games,
        Column(f"{unit} for", 44, is_figure=True),
        Column(f"{unit} against", 44, is_figure=True),
        *([] if stage.is_knockout else [Column("Above the next on", 128, is_aside=True)]),
    ]
    title = "Provisional standings" if table.is_provisional else "Standings"
    return listing(
        f"{title} · {order.name_of(stage, _how_far(table))}",
        order.paper,
        columns,
        _rows(table, table.has_seeds),
        remark=_remark(table),
    )


def _how_far(table: queries.Standings) -> str:
    if table.stage.starts_every_round or table.stage.ended_at:
        return "All matches"
    if latest := table.stage.rounds.exclude(started_at=None).last():
        return latest.name
    return "All rounds" if table.stage.started_at else "Before play"


def _remark(table: queries.Standings) -> str:
    stage, sentences = table.stage, []
    if table.is_provisional:
        sentences.append(f"Provisional: {counted(table.games_out, 'match', 'matches')} still to finish.")
    if not stage.is_knockout:
        sentences.append(f"Ranked on {', then '.join(name_tiebreak(name, stage.rules) for name in stage.tiebreaks)}.")
    if stage.crediting.capped:
        sentences.append(f"A game counts for {stage.rules.target} at most.")
    return " ".join(sentences)


def _rows(table: queries.Standings, has_seeds: bool) -> Iterator[Row]:
    for group in table.groups:
        yield Band(group.title)
        yield from _rows(group, has_seeds)
    if table.groups:
        if table.is_provisional:
            return
        yield Band("All groups together")
    lines = table.lines
    for position, row in enumerate(table.rows, start=1):
        record = row.record
        figures = (
            record.wins,
            record.losses,
            *[record.levels] * table.stage.rules.level_games,
            record.scored,
            record.conceded,
        )
        seed = [row.sent_on.seed if row.sent_on else "–"] * has_seeds
        yield [
            row.rank or "–",
            *seed,
            row.team.number,
            _team(table, row),
            *figures,
            *([] if table.stage.is_knockout else [row.why]),
        ]
        if cut := lines.get(position):
            yield Band(_cut_line(table, cut, position), is_cut=True)


def _cut_line(table: queries.Standings, cut: queries.Cut, position: int) -> str:
    who, where = f"the {table.stage.entrant_noun}s above", f"the {cut.stage.lower_name}"
    if len({row.rank for row in table.rows[position - 1 : position + 1]}) == 1 and position < len(table.rows):
        return f"Cut line for {where}: the tie across it is still to be broken"
    if table.crossed:
        return f"Cut line by the corrected results: {who} would now go to {where}"
    return f"Cut line so far: {who} would go to {where}" if table.is_provisional else f"Cut line: {who} go to {where}"


def _team(table: queries.Standings, row: queries.Row) -> Noted:
    if row.team.is_withdrawn:
        return team_cell(row.team, "disqualified" if row.team.is_disqualified else "withdrew")
    return team_cell(row.team, table.despite_rank(row))
