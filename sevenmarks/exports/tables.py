"""An event as spreadsheets. They hold contact details and money, so they are for directors."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.http import HttpResponse

from players.models import User
from scoring.sides import Side
from sevenmarks.exports.spreadsheets import Cell, download
from sevenmarks.showing.results import BYE, FORFEIT
from tournaments.models import Hand, PaidBy, Tournament
from tournaments.queries.details import details_for
from tournaments.queries.hands import hands_of, players_seated
from tournaments.queries.matches import MatchView, SideView, match_views
from tournaments.queries.money import accounts, payments_of, taker_of
from tournaments.queries.places import drawn_stages
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.standings import standings
from tournaments.queries.teams import entries_with_players
from tournaments.refusals import BadInput

Rows = Iterator[list[Cell]]
EVERYTHING = "everything"
MATCH_HEADINGS = ("Part", "Round", "Match", "Table", "Number A", "Team A", "Number B", "Team B", "Game")


@dataclass(frozen=True)
class Export:
    title: str
    holds: str
    rows: Callable[[Tournament, User], Rows]


def entries(tournament: Tournament, user: User) -> Rows:
    """Under headings that `players.entry_lists` reads back."""
    whose = (" 1", " 2") if players_in_an_entry(tournament) == 2 else ("",)
    people = [f"{detail}{position}" for position in whose for detail in ("Player", "Hometown", "Phone", "Email")]
    yield ["Number", "Team name", *people, "Seed", "Checked in", "Withdrawn"]
    known = details_for(user, tournament)
    for entry in entries_with_players(tournament):
        players = (known.of(member.player) for member in entry.members.all())
        details = [each for player in players for each in (player.name, player.hometown, player.phone, player.email)]
        yield [entry.number, entry.name, *details, entry.seed, _yes(entry.checked_in_at), _yes(entry.withdrawn_in)]


def all_standings(tournament: Tournament, _: User) -> Rows:
    yield [
        "Part",
        "Group",
        "Rank",
        "Number",
        "Team",
        "Players",
        "Wins",
        "Losses",
        "For",
        "Against",
        "Provisional",
        "Went on to",
        "Seed",
    ]
    for table in map(standings, drawn_stages(tournament)):
        for row in table.rows:
            team, record = row.team, row.record
            yield [
                *(table.stage.name, row.group, row.rank, team.number, team.name, " & ".join(team.players)),
                *(record.wins, record.losses, record.scored, record.conceded, _yes(table.is_provisional)),
                *((row.sent_on.stage.name, row.sent_on.seed) if row.sent_on else ("", None)),
            ]


def results(tournament: Tournament, _: User) -> Rows:
    yield [*MATCH_HEADINGS, "Score A", "Score B", "Winner", "Note"]
    for match in match_views(tournament.matches.all()):
        counted = [game for game in match.games if game.counts]
        for game in counted:
            winner = match.sides[Side(game.winner)].name if game.winner else ""
            yield [*_match_cells(match), game.number, game.score_a, game.score_b, winner, FORFEIT * game.is_forfeit]
        if match.is_over and match.winner and not counted:
            note = FORFEIT if all(side.teams for side in match.sides) else BYE
            yield [*_match_cells(match), None, None, None, match.sides[match.winner].name, note]


def hands(tournament: Tournament, _: User) -> Rows:
    yield [
        *(*MATCH_HEADINGS, "Hand", "Side", "Bidder", "Bid", "Contract", "Trumps", "Took", "Result"),
        *("Award A", "Award B", "Score A", "Score B"),
    ]
    by_game: dict[int, list[Hand]] = defaultdict(list)
    for hand in hands_of(tournament):
        by_game[hand.game_id].append(hand)
    seated = players_seated(tournament)
    for match in match_views(tournament.matches.exclude(games=None)):
        where = _match_cells(match)
        for game in match.games:
            score_a = score_b = 0
            for hand in by_game[game.pk]:
                score_a, score_b = score_a + hand.award_a, score_b + hand.award_b
                yield [
                    *(*where, game.number, hand.number, hand.side.upper(), seated.get((match.id, hand.seat), "")),
                    *(hand.bid, hand.special, hand.trump, hand.took, _outcome(hand)),
                    *(hand.award_a, hand.award_b, score_a, score_b),
                ]


def payments(tournament: Tournament, _: User) -> Rows:
    yield ["When", "Number", "Team", "Amount", "How", "Taken by", "Note"]
    for each in payments_of(tournament).filter(is_struck_out=False):
        when, method = _on_the_halls_clock(each.taken_at, tournament), PaidBy(each.method).label
        yield [when, each.entry.number, each.entry.shown_name, _amount(each.cents), method, taker_of(each), each.note]


def payouts(tournament: Tournament, _: User) -> Rows:
    yield ["Part", "Place", "Number", "Team", "Amount"]
    for each in accounts(tournament).payouts:
        number, name = (each.team.number, each.team.name) if each.team else (None, "")
        yield [each.stage.name, each.place, number, name, _amount(each.cents)]


EXPORTS = {
    "entries": Export("Entries", "Names, contact details and seeds. Another event can enter it as it is.", entries),
    "standings": Export("Standings", "Ranks and records in every part of the event.", all_standings),
    "results": Export("Results", "A row for each game that counts, and each bye.", results),
    "hands": Export("Hands", "Every hand of those games, where it was recorded.", hands),
    "payments": Export("Payments", "Each fee and refund, with who took it.", payments),
    "payouts": Export("Payouts", "Who wins how much.", payouts),
}


def export_download(tournament: Tournament, user: User, kind: str, extension: str) -> HttpResponse:
    if kind == EVERYTHING and extension == "csv":
        raise BadInput("one_sheet_only", "A CSV file holds one sheet. Ask for xlsx, or for each part by itself.")
    wanted = EXPORTS.values() if kind == EVERYTHING else [EXPORTS[kind]]
    return download(
        f"{tournament.slug}-{kind}", extension, {each.title: each.rows(tournament, user) for each in wanted}
    )


def _match_cells(match: MatchView) -> list[Cell]:
    sides = [cell for side in match.sides for cell in (_numbers(side), side.name if side.teams else "")]
    return [match.stage.name, match.title or match.round.name, match.number, match.table, *sides]


def _numbers(side: SideView) -> Cell:
    return side.teams[0].number if len(side.teams) == 1 else " & ".join(str(team.number) for team in side.teams)


def _outcome(hand: Hand) -> str:
    if hand.offence:
        return f"penalty: {hand.offence}"
    return "passed" if hand.made is None else "made" if hand.made else "set"


def _yes(value: object) -> str:
    return "Yes" if value else ""


def _amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _on_the_halls_clock(moment: datetime, tournament: Tournament) -> datetime:
    """A spreadsheet's times have no zone."""
    return moment.astimezone(ZoneInfo(tournament.time_zone)).replace(tzinfo=None, microsecond=0)
