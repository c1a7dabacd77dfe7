"""Figures and charts."""

from django import template

from scoring.sides import BySide
from scoring.statistics import Figures
from sevenmarks.showing import charts
from sevenmarks.showing.read_back import ReadBack
from tournaments.models import Game
from tournaments.queries.matches import MatchView
from tournaments.queries.statistics import game_figures

register = template.Library()
register.filter(charts.make_rate_chart)


@register.filter
def score_chart(sheet: ReadBack, match: MatchView) -> charts.Chart:
    return charts.score_chart([line.score for line in sheet.lines], match.rules.target)


@register.filter
def figures_in(game: Game, match: MatchView) -> BySide[Figures]:
    return game_figures(game, match.rules)
