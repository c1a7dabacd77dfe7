"""A bracket on one page, on pages that tape together, or as a poster."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from sevenmarks.printing.orders import Document, Layout, Leaf, Order, nothing_to_print
from sevenmarks.printing.paper import POSTERS, Paper
from sevenmarks.printing.walls import stage_subject, wall_facts
from sevenmarks.showing.brackets.boxes import Box, blank_boxes, stage_boxes, still_to_play
from sevenmarks.showing.brackets.lettering import Label
from sevenmarks.showing.brackets.pages import SMALLEST_TYPE, Cell, Tiling, fit_to_pages, fit_to_poster
from sevenmarks.showing.brackets.strokes import link_path, outline_path, rule_path
from sevenmarks.showing.typesetting import LEADING
from sevenmarks.showing.writing import Writing
from tournaments.formats.planning import Options
from tournaments.queries.matches import match_views
from tournaments.refusals import BadInput

WALL_TYPE = 13
USUAL_BLANK, LARGEST_BLANK = 16, 256
BOLD_ROLES, GREY_OF_ROLE = ("name won", "side-name"), {"caption": 0x33, "seed": 0x33, "origin": 0x66}
EDGES = {(-1, 0): "above", (1, 0): "below", (0, -1): "left", (0, 1): "right"}


def bracket(order: Order) -> Document:
    stage = order.chosen_stage([each for each in order.stages if each.is_knockout] or None)
    if not stage.is_knockout:
        raise nothing_to_print(f"{stage.name} is not played as a bracket.")
    if not stage.is_bracket and not stage.drawn_at:
        raise nothing_to_print(f"{stage.name} has not been drawn yet.")
    boxes = stage_boxes(stage)
    if not boxes:
        raise nothing_to_print(f"{stage.name} needs at least two teams.")
    title = stage.name if "bracket" in stage.lower_name or not stage.is_bracket else f"{stage.name} bracket"
    if order.remaining:
        title, boxes = f"{title} · rounds still to play", still_to_play(boxes)
    pieces = {stage_subject(stage): wall_facts(match_views(stage.matches.all()))}
    return replace(_document(order, title, boxes), pieces=pieces)


def blank_bracket(order: Order) -> Document:
    teams = order.count or USUAL_BLANK
    if not 2 <= teams <= LARGEST_BLANK:
        raise BadInput("invalid", f"A blank bracket is for 2 to {LARGEST_BLANK} teams.")
    boxes = blank_boxes(order.format, teams, Options(third_place=order.third_place))
    return _document(order, f"{order.format.capitalize()} elimination · {teams} teams", boxes)


def _document(order: Order, title: str, boxes: Sequence[Box]) -> Document:
    if len(lengths := {box.best_of for box in boxes}) == 1 and lengths != {1}:
        title, boxes = f"{title} · best of {boxes[0].best_of}", [replace(box, best_of=1) for box in boxes]
    upright = Paper(*POSTERS[order.paper_size]) if order.layout is Layout.POSTER else order.paper
    areas = [(paper.body_width, paper.body_height) for paper in (upright, upright.sideways)]
    if order.layout is Layout.POSTER:
        tiling = fit_to_poster(boxes, areas)
    else:
        tiling = fit_to_pages(boxes, areas, WALL_TYPE if order.layout is Layout.WALL else SMALLEST_TYPE)
    pages = {cell: page for page, cell in enumerate(tiling.tiles, start=1)}
    return Document("bracket.html", title, upright.around(*tiling.area), [_leaf(tiling, cell, pages) for cell in pages])


def _leaf(tiling: Tiling, cell: Cell, pages: dict[Cell, int]) -> Leaf:
    tile, (row, column), (width, height) = tiling.tiles[cell], cell, tiling.area
    left, top = (column * width, row * height) if tiling.is_one_drawing else (0, 0)
    if len(pages) == 1:
        left = (max(box.right for box in tile.boxes) - width) / 2
        top = (
            0
            if tile.headings
            else (min(box.y for box in tile.boxes) + max(box.bottom for box in tile.boxes) - height) / 2
        )
    labels = [
        *tile.headings,
        *(replace(label, x=box.x + label.x, y=box.y + label.y) for box in tile.boxes for label in box.lettering.labels),
    ]
    return {
        "view": f"{left:.1f} {top:.1f} {width:.1f} {height:.1f}",
        "links": link_path(tile.links),
        "outlines": outline_path(tile.boxes),
        "rules": rule_path(tile.boxes, tiling.style.size),
        "stroke": f"{tiling.style.size / 12:.2f}",
        "labels": [asdict(_written(each, left, top)) for each in labels],
        "has_seeds": any(line.seed for placed in tile.boxes for line in placed.box.lines),
        "joins": [[EDGES[other[0] - row, other[1] - column], pages[other]] for other in sorted(tile.joins)],
    }


def _written(label: Label, left: float, top: float) -> Writing:
    return Writing(
        label.lines,
        round(label.x - left, 1),
        round(label.y - top, 1),
        round(label.size, 2),
        round(label.pitch or label.size * LEADING, 2),
        round(label.width, 1),
        "center" if label.width else "left",
        is_bold=label.role in BOLD_ROLES,
        grey=GREY_OF_ROLE.get(label.role, 0),
    )
