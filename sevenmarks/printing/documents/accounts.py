"""The treasurer's report: the sums, the payouts to sign for, and what each team paid."""

from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import ordinal

from scoring.money import dollars
from sevenmarks.printing.lists import TEAM_NUMBER, Band, Column, Noted, Row, Total, joined, listing, team_cell
from sevenmarks.printing.orders import Document, Order
from tournaments.formats.wording import counted
from tournaments.queries.money import Accounts, accounts

AMOUNT_WIDTH = 76


def treasurers_report(order: Order) -> Document:
    books, amount = accounts(order.event), Column("Amount", AMOUNT_WIDTH, is_figure=True)
    parts = [listing("Treasurer’s report", order.paper, [Column("Item"), amount], _sums(books), grows=False)]
    if books.payouts:
        columns = [Column("Place", 60, is_bold=True), TEAM_NUMBER, Column("Team"), amount, Column("Received by", 150)]
        parts.append(listing("Payouts", order.paper, columns, _payouts(books, len(order.stages) > 1), grows=False))
    if books.teams:
        figures = [Column(heading, AMOUNT_WIDTH, is_figure=True) for heading in ("Paid", "Owes")]
        columns = [TEAM_NUMBER, Column("Team"), Column("How", 90), *figures]
        parts.append(listing("Entry fees", order.paper, columns, _fees(books), size=11, grows=False))
    return joined("Treasurer’s report", parts)


def _sums(books: Accounts) -> Iterator[Row]:
    purse = books.purse
    yield Band(f"Taken, at {dollars(purse.fee_cents)} an entry")
    for each in books.by_method:
        refunds = f"{dollars(each.received)} less {dollars(each.refunded)} refunded" if each.refunded else ""
        yield [Noted(each.name, refunds), dollars(each.net)]
    yield Total(["Fees taken", dollars(books.total.net)])
    if books.owing:
        yield [Noted(f"Still owed by {counted(len(books.owing), 'team')}", "Not counted below"), dollars(books.owed)]
    yield Band("Where it goes")
    yield ["Fees taken", dollars(books.total.net)]
    yield [f"The host’s share{f', {purse.host_share}' if purse.host_basis_points else ''}", dollars(-books.host)]
    if purse.added_cents:
        yield ["Added prize money", dollars(purse.added_cents)]
    yield Total(["Prize fund", dollars(books.fund)])
    yield ["Prizes", dollars(-books.prizes)]
    yield Total(["Short" if books.left_over < 0 else "Left over", dollars(books.left_over)])
    if len(books.by_taker) > 1:
        yield Band("Who took the fees")
        yield from ([each.name, dollars(each.net)] for each in books.by_taker)


def _payouts(books: Accounts, names_stages: bool) -> Iterator[Row]:
    stage = None
    for payout in books.payouts:
        if names_stages and payout.stage != stage:
            yield Band(payout.stage.name)
        stage, team = payout.stage, payout.team
        place = Noted(ordinal(payout.place), "shared" if payout.shared_by > 1 else "")
        who = team_cell(team) if team else Noted("", "Not decided yet")
        yield [place, team and team.number, who, dollars(payout.cents), ""]
    yield Total(["", "", "Total", dollars(books.prizes), ""])


def _fees(books: Accounts) -> Iterator[Row]:
    for account in books.teams:
        team = account.team
        name = Noted(team.name, "Withdrawn" if team.is_withdrawn else "")
        yield [team.number, name, account.methods, dollars(account.paid), dollars(account.owed) if account.owed else ""]
    yield Total(["", "Total", "", dollars(books.total.net), dollars(books.owed)])
