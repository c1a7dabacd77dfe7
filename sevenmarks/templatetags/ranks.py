"""The rows of a table of standings."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sevenmarks.showing.prospects import BASIS, Said, any_prospects, say_prospect
from tournaments.models import Tournament
from tournaments.queries.standings import Row, Standings
from tournaments.queries.teams import Team

register = template.Library()
ROW = (
    '<tr{}><td class="figure">{}</td>{}{}<td class="figure won">{:d}</td><td class="figure">{:d}</td>{}'
    '<td class="figure">{:d}</td><td class="figure">{:d}</td></tr>'
)


@register.simple_tag
def rank_rows(table: Standings, team_page: str, tournament: Tournament) -> SafeString:
    """In Python, because the page is drawn again after every result and a template takes ten times as long."""
    lines, parts = table.lines, []
    for position, row in enumerate(table.rows, start=1):
        in_group = (row.group, row.group_rank) if table.groups else None
        said, stays = say_prospect(row, table, tournament), table.despite_rank(row)
        heading = _heading(team_page, tournament.slug, row.team, in_group, row.is_through, said)
        seed = f'<td class="figure soft">{row.sent_on.seed if row.sent_on else "–"}</td>' * table.has_seeds
        level = f'<td class="figure">{row.record.levels}</td>' * table.stage.rules.level_games
        figures = row.record.wins, row.record.losses, level, row.record.scored, row.record.conceded
        is_explained = bool(row.why or stays)
        parts.append(
            ROW.format(
                f' class="explained{" stays" * bool(stays)}"' * is_explained, row.rank or "–", seed, heading, *figures
            )
        )
        if is_explained:
            parts.append(_reason(row.why, stays, table.has_seeds))
        if cut := lines.get(position):
            parts.append(render_to_string("parts/cut_line.html", {"cut": cut, "table": table}))
    return SafeString("".join(parts))


@lru_cache(maxsize=8192)
def _heading(
    team_page: str, slug: str, team: Team, in_group: tuple[str, int | None] | None, is_through: bool, said: Said | None
) -> str:
    href = reverse(team_page, args=[slug, team.number])
    context = {"href": href, "team": team, "in_group": in_group, "is_through": is_through, "said": said}
    return render_to_string("parts/rank_heading.html", context)


@register.simple_tag
def prospect(row: Row, table: Standings, tournament: Tournament) -> Said | None:
    return say_prospect(row, table, tournament)


@register.simple_tag
def basis_of_chances(table: Standings, tournament: Tournament) -> str:
    return BASIS if any_prospects(table, tournament) else ""


@register.filter
def has_reasons(table: Standings) -> bool:
    return any(row.why for each in (table, *table.groups) for row in each.rows)


@lru_cache(maxsize=1024)
def _reason(why: str, stays: str, has_seeds: bool) -> str:
    tag = stays and format_html('<span class="tag warn">{}</span> ', stays)
    line = '<tr class="reason"><td colspan="{}"></td><td colspan="6">{}{}</td></tr>'
    return format_html(line, 1 + has_seeds, tag, why and f"Above the next on {why}")
