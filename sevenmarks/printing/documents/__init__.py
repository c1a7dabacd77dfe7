"""Every kind of document. Each is a function from an order to its leaves, and a template in print/documents/."""

from collections.abc import Callable

from sevenmarks.printing.documents import (
    accounts,
    brackets,
    pairings,
    results,
    score_sheets,
    signs,
    standings,
    team_cards,
)
from sevenmarks.printing.orders import Document, Order

KINDS: dict[str, Callable[[Order], Document]] = {
    "score-sheets": score_sheets.score_sheets,
    "blank-score-sheets": score_sheets.blank_score_sheets,
    "team-cards": team_cards.team_cards,
    "numbered-cards": team_cards.numbered_cards,
    "pairings": pairings.by_table,
    "pairings-by-surname": pairings.by_surname,
    "wall-list": pairings.wall_list,
    "standings": standings.standings_list,
    "bracket": brackets.bracket,
    "blank-bracket": brackets.blank_bracket,
    "table-numbers": signs.table_numbers,
    "house-rules": signs.house_rules,
    "poster": signs.poster,
    "results": results.final_results,
    "winners": results.winners,
    "certificates": results.certificates,
    "accounts": accounts.treasurers_report,
    "payouts": accounts.payout_sheet,
}
