"""The treasurer's report: the sums, the payouts to sign for, and what each team paid."""

from collections.abc import Iterator

from scoring.money import dollars
from sevenmarks.printing.lists import TEAM_NUMBER, Band, Column, Noted, Row, Total, joined, listing, team_cell
from sevenmarks.printing.orders import Document, Order, nothing_to_print
from tournaments.formats.wording import counted
from tournaments.models import ItemKind
from tournaments.queries.money import Accounts, accounts

AMOUNT_WIDTH = 76
AMOUNT = Column("Amount", AMOUNT_WIDTH, is_figure=True)


def treasurers_report(order: Order) -> Document:
    books = accounts(order.event)
    parts = [listing("Treasurer’s report", order.paper, [Column("Item"), AMOUNT], _sums(books), grows=False)]
    parts += [payout_sheet(order)] if books.prize_list else []
    if books.teams:
        figures = [Column(heading, AMOUNT_WIDTH, is_figure=True) for heading in ("Paid", "Owes")]
        columns = [TEAM_NUMBER, Column("Team"), Column("How", 90), *figures]
        parts.append(listing("Entry fees", order.paper, columns, _fees(books), size=11, grows=False))
    parts.append(listing("The cash box", order.paper, [Column("Item"), AMOUNT], _box(books), grows=False))
    return joined("Treasurer’s report", parts)


def payout_sheet(order: Order) -> Document:
    if not (books := accounts(order.event)).prize_list:
        raise nothing_to_print("There are no prizes yet. Set them under Money.")
    columns = [Column("Place", 60, is_bold=True), TEAM_NUMBER, Column("Team"), AMOUNT, Column("Received by", 150)]
    return listing("Payouts", order.paper, columns, _payouts(books, len(order.stages) > 1), grows=False)


def _sums(books: Accounts) -> Iterator[Row]:
    purse = books.purse
    yield Band(f"Taken, at {dollars(purse.fee_cents)} an entry")
    for each in books.by_method:
        refunds = f"{dollars(each.received)} less {dollars(each.refunded)} refunded" if each.refunded else ""
        yield [Noted(each.name, refunds), dollars(each.net)]
    if books.gifts:
        yield [Noted("Paid above the fee", "A gift to the host"), dollars(-books.gifts)]
    yield Total(["Fees taken", dollars(books.fees)])
    if books.owing:
        yield [Noted(f"Still owed by {counted(len(books.owing), 'team')}", "Not counted below"), dollars(books.owed)]
    yield Band("Where it goes")
    yield ["Fees taken", dollars(books.fees)]
    yield [f"The host’s share{f', {purse.host_share}' if purse.host_basis_points else ''}", dollars(-books.host)]
    if purse.added_cents:
        yield ["Added prize money", dollars(purse.added_cents)]
    yield Total(["Prize fund", dollars(books.fund)])
    yield ["Prizes", dollars(-books.prizes)]
    yield Total(["Short" if books.left_over < 0 else "Left over", dollars(books.left_over)])
    if len(books.by_taker) > 1:
        yield Band("Who took the fees")
        yield from ([each.name, dollars(each.net)] for each in books.by_taker)


def _box(books: Accounts) -> Iterator[Row]:
    yield Band("Raised for the host")
    yield ["The host’s share of the fees", dollars(books.host)]
    if books.gifts:
        yield ["Paid above the fee", dollars(books.gifts)]
    yield from ([Noted(ItemKind(each.kind).label, each.note), dollars(each.change)] for each in books.items)
    yield Total(["Raised", dollars(books.raised)])
    yield Band("Also in the box")
    yield [Noted("Prizes still to hand over", f"{dollars(books.handed)} handed over"), dollars(books.due_out)]
    if books.due_back:
        yield ["Less prizes that are due back", dollars(books.due_back)]
    yield ["Prize fund not given away", dollars(books.left_over)]
    yield Band("What should be in the box")
    yield from ([way, dollars(cents)] for way, cents in books.box)
    yield Total(["In the box", dollars(books.in_the_box)])


def _payouts(books: Accounts, names_stages: bool) -> Iterator[Row]:
    stage = None
    for payout in books.prize_list:
        if names_stages and payout.stage != stage:
            yield Band(payout.stage.name)
        stage, team = payout.stage, payout.team
        place = Noted(*payout.place_in_words.partition(", ")[::2])
        due_back = f"{dollars(-payout.due)} due back" * (payout.due < 0)
        marked = Noted(due_back, f"{dollars(payout.handed)} handed over") if payout.handed else ""
        who = team_cell(team) if team else Noted("", "Not decided yet")
        yield [place, team and team.number, who, dollars(payout.cents), marked]
    yield Total(["", "", "Total", dollars(books.prizes), ""])


def _fees(books: Accounts) -> Iterator[Row]:
    for account in books.teams:
        team, own_fee = account.team, "" if account.own_fee is None else f"Own fee of {dollars(account.own_fee)}"
        name = Noted(team.name, "Withdrawn" if team.is_withdrawn else own_fee)
        yield [team.number, name, account.methods, dollars(account.paid), dollars(account.owed) if account.owed else ""]
    yield Total(["", "Total", "", dollars(books.total.net), dollars(books.owed)])
