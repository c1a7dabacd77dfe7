"""The treasurer's accounts: what came in, what is owed, and where it goes."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, Sum

from scoring.money import Share, host_share
from tournaments.models import Entry, PaidBy, Payment, Purse, Tournament
from tournaments.queries.payouts import Payout, payouts, shares_by_stage
from tournaments.queries.teams import Team, teams


@dataclass(frozen=True)
class Terms:
    """`prizes` lists each stage's from first place down, under its key."""

    fee_cents: int
    host_share: Share
    added_cents: int
    prizes: Mapping[str, Sequence[Share]]


@dataclass(frozen=True)
class Account:
    team: Team
    paid: int
    owed: int
    methods: str
    overpaid: int


@dataclass(frozen=True)
class Takings:
    """Of one way of paying, or one person's cash box."""

    name: str
    received: int
    refunded: int

    @property
    def net(self) -> int:
        return self.received - self.refunded


@dataclass(frozen=True)
class Accounts:
    """`total.net + purse.added_cents` always equals `host + prizes + left_over`."""

    purse: Purse
    teams: Sequence[Account]
    by_method: Sequence[Takings]
    by_taker: Sequence[Takings]
    total: Takings
    host: int
    fund: int
    payouts: Sequence[Payout]

    @property
    def prizes(self) -> int:
        return sum(payout.cents for payout in self.payouts)

    @property
    def left_over(self) -> int:
        """Negative where the prizes in dollars come to more than the fund."""
        return self.fund - self.prizes

    @property
    def owing(self) -> list[Account]:
        return [account for account in self.teams if account.owed]

    @property
    def owed(self) -> int:
        return sum(account.owed for account in self.teams)


def purse_of(tournament: Tournament) -> Purse:
    return Purse.objects.filter(tournament=tournament).first() or Purse()


def terms_of(tournament: Tournament) -> Terms:
    purse = purse_of(tournament)
    prizes = {stage.key: shares for stage, shares in shares_by_stage(tournament).items() if shares}
    return Terms(purse.fee_cents, purse.host_share, purse.added_cents, prizes)


def payments_of(tournament: Tournament) -> QuerySet[Payment]:
    """Oldest first, and with those that were struck out."""
    payments = Payment.objects.filter(entry__tournament=tournament).select_related("entry", "taken_by")
    return payments.order_by("taken_at", "pk")


def paid_by(entry: Entry) -> int:
    return entry.payments.filter(is_struck_out=False).aggregate(paid=Sum("cents"))["paid"] or 0


def owed_by(entry: Entry, purse: Purse) -> int:
    return 0 if entry.withdrawn_in else max(0, purse.fee_cents - paid_by(entry))


def accounts(tournament: Tournament) -> Accounts:
    purse, payments = purse_of(tournament), list(payments_of(tournament).filter(is_struck_out=False))
    own: dict[int, list[Payment]] = defaultdict(list)
    for payment in payments:
        own[payment.entry_id].append(payment)
    total = _takings("Total", payments)
    host = host_share(total.net, purse.host_share)
    fund = total.net - host + purse.added_cents
    return Accounts(
        purse=purse,
        teams=[_account(team, own[pk], purse) for pk, team in teams(tournament.pk).items()],
        by_method=_grouped(payments, lambda payment: PaidBy(payment.method).label),
        by_taker=_grouped(payments, taker_of),
        total=total,
        host=host,
        fund=fund,
        payouts=payouts(tournament, fund),
    )


def taker_of(payment: Payment) -> str:
    return payment.taken_by.get_username() if payment.taken_by else "The desk"


def _account(team: Team, payments: Sequence[Payment], purse: Purse) -> Account:
    paid = sum(payment.cents for payment in payments)
    methods = dict.fromkeys(PaidBy(payment.method).label for payment in payments if payment.cents > 0)
    owed = 0 if team.is_withdrawn else max(0, purse.fee_cents - paid)
    return Account(team, paid, owed, ", ".join(methods) if paid else "", overpaid(paid, purse))


def overpaid(paid: int, purse: Purse) -> int:
    """With no fee set, whatever is paid is a gift."""
    return max(0, paid - purse.fee_cents) if purse.fee_cents else 0


def _grouped(payments: Sequence[Payment], name_of: Callable[[Payment], str]) -> list[Takings]:
    groups: dict[str, list[Payment]] = {}
    for payment in payments:
        groups.setdefault(name_of(payment), []).append(payment)
    return [_takings(name, group) for name, group in groups.items()]


def _takings(name: str, payments: Sequence[Payment]) -> Takings:
    amounts = [payment.cents for payment in payments]
    return Takings(name, sum(each for each in amounts if each > 0), -sum(each for each in amounts if each < 0))
