"""A season's standings, printed."""

from django.contrib.humanize.templatetags.humanize import ordinal

from sevenmarks.printing.lists import Column, listing
from sevenmarks.printing.orders import Document, nothing_to_print
from sevenmarks.printing.paper import SHEETS, Paper
from sevenmarks.showing.seasons import describe_points
from tournaments.formats.wording import counted
from tournaments.models import PaperSize, Season, TournamentStatus
from tournaments.queries.seasons import counted_events, season_standings

COLUMNS = (
    Column("Rank", 40, is_figure=True, is_bold=True),
    Column("Player"),
    Column("Hometown", 130),
    Column("Events", 48, is_figure=True),
    Column("Best place", 48, is_figure=True),
    Column("Points", 56, is_figure=True, is_bold=True),
)


def season_listing(season: Season, size: PaperSize) -> Document:
    rows = [
        (row.rank, row.name, row.hometown, events, ordinal(best_place) if best_place else "–", points)
        for row in season_standings(season)
        for points, events, best_place in [row.total]
    ]
    if not rows:
        raise nothing_to_print(f"No event of {season.name} has finished yet.")
    played = counted_events(season).filter(status=TournamentStatus.FINISHED).count()
    title = f"Season standings · After {counted(played, 'event')}"
    return listing(title, Paper(*SHEETS[size]), COLUMNS, rows, remark=describe_points(season.table))
