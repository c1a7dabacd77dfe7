"""The treasurer's accounts: what came in, what is owed, and where it goes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet, Sum

from scoring.money import Share, host_share
from tournaments.models import CashItem, Entry, Handover, ItemKind, PaidBy, Payment, Purse, Stage, Tournament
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
    own_fee: int | None


@dataclass(frozen=True)
class PrizeLine:
    """A payout, with what has been `handed` over. One that a correction took away is listed until that comes back."""

    stage: Stage
    place: int | None
    cents: int
    team: Team | None
    shared_by: int
    handed: int

    methods = tuple(PaidBy)

    @property
    def place_in_words(self) -> str:
        if self.team and self.team.number in self.stage.splitting and self.place:
            return "Split"
        return f"{ordinal(self.place)}{', shared' * (self.shared_by > 1)}" if self.place else "None"

    @property
    def due(self) -> int:
        return self.cents - self.handed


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
    """Every cent is in one place: `in_the_box` always equals `raised + prizes_due + left_over`."""

    purse: Purse
    teams: Sequence[Account]
    by_method: Sequence[Takings]
    by_taker: Sequence[Takings]
    total: Takings
    host: int
    fund: int
    payouts: Sequence[Payout]
    items: Sequence[CashItem]
    handovers: Sequence[Handover]
    stages: Mapping[str, Stage]

    @property
    def gifts(self) -> int:
        """Paid above the fee. It is the host's, and never in the prize fund."""
        return sum(account.overpaid for account in self.teams)

    @property
    def fees(self) -> int:
        return self.total.net - self.gifts

    @property
    def by_kind(self) -> list[tuple[str, int]]:
        """The other takings, and the expenses below nothing."""
        sums = {kind.label: sum(it.change for it in self.items if it.kind == kind) for kind in ItemKind}
        return [(name, cents) for name, cents in {"Paid above the fee": self.gifts, **sums}.items() if cents]

    @property
    def raised(self) -> int:
        """What the host is left with."""
        return self.host + sum(cents for _, cents in self.by_kind)

    @property
    def handed(self) -> int:
        return sum(each.cents for each in self.handovers)

    @property
    def prizes_due(self) -> int:
        return self.prizes - self.handed

    @property
    def due_back(self) -> int:
        """Handed over before a correction took it away."""
        return sum(-line.due for line in self.prize_list if line.due < 0)

    @property
    def due_out(self) -> int:
        return self.prizes_due + self.due_back

    @property
    def box(self) -> list[tuple[str, int]]:
        """By way of payment. Nobody said how the sponsor paid, so that is a line of its own."""
        moves = [(each.name, each.net) for each in self.by_method]
        moves += [(PaidBy(each.method).label, each.change) for each in self.items]
        moves += [(PaidBy(each.method).label, -each.cents) for each in self.handovers]
        sums = {way: sum(cents for name, cents in moves if name == way) for way in PaidBy.labels}
        used = [(way, cents) for way, cents in sums.items() if way in dict(moves)]
        return used + [("Added prize money", self.purse.added_cents)] * bool(self.purse.added_cents)

    @property
    def in_the_box(self) -> int:
        return sum(cents for _, cents in self.box)

    @property
    def prize_list(self) -> list[PrizeLine]:
        handed: Counter[tuple[str, int | None]] = Counter()
        for each in self.handovers:
            handed[each.stage_key, each.entry_id] += each.cents
        lines = [
            PrizeLine(
                it.stage,
                it.place,
                it.cents,
                it.team,
                it.shared_by,
                handed.pop((it.stage.key, it.team.id if it.team else None), 0),
            )
            for it in self.payouts
        ]
        known = {account.team.id: account.team for account in self.teams}
        lines += [
            PrizeLine(self.stages[key], None, 0, known[entry], 1, cents)
            for (key, entry), cents in handed.items()
            if cents and entry and key in self.stages
        ]
        return sorted(lines, key=lambda line: line.stage.position)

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
    return 0 if entry.withdrawn_in else max(0, _fee(entry.own_fee_cents, purse) - paid_by(entry))


def _fee(own_fee: int | None, purse: Purse) -> int:
    return purse.fee_cents if own_fee is None else own_fee


def accounts(tournament: Tournament) -> Accounts:
    purse, payments = purse_of(tournament), list(payments_of(tournament).filter(is_struck_out=False))
    own: dict[int, list[Payment]] = defaultdict(list)
    for payment in payments:
        own[payment.entry_id].append(payment)
    total = _takings("Total", payments)
    own_fees = dict(tournament.entries.exclude(own_fee_cents=None).values_list("pk", "own_fee_cents"))
    by_team = [_account(team, own[pk], own_fees.get(pk), purse) for pk, team in teams(tournament.pk).items()]
    fees = total.net - sum(account.overpaid for account in by_team)
    host = host_share(fees, purse.host_share)
    fund = fees - host + purse.added_cents
    handovers = list(Handover.objects.filter(entry__tournament=tournament).select_related("entry"))
    return Accounts(
        purse=purse,
        teams=by_team,
        by_method=_grouped(payments, lambda payment: PaidBy(payment.method).label),
        by_taker=_grouped(payments, taker_of),
        total=total,
        host=host,
        fund=fund,
        payouts=payouts(tournament, fund),
        items=list(tournament.cash_items.filter(is_struck_out=False)),
        handovers=handovers,
        stages={stage.key: stage for stage in tournament.stages.all()} if handovers else {},
    )


def taker_of(payment: Payment) -> str:
    return payment.taken_by.get_username() if payment.taken_by else "The desk"


def _account(team: Team, payments: Sequence[Payment], own_fee: int | None, purse: Purse) -> Account:
    paid = sum(payment.cents for payment in payments)
    methods = dict.fromkeys(PaidBy(payment.method).label for payment in payments if payment.cents > 0)
    owed = 0 if team.is_withdrawn else max(0, _fee(own_fee, purse) - paid)
    return Account(team, paid, owed, ", ".join(methods) if paid else "", overpaid(paid, own_fee, purse), own_fee)


def overpaid(paid: int, own_fee: int | None, purse: Purse) -> int:
    """With no fee set at all, whatever is paid is played for."""
    return max(0, paid - _fee(own_fee, purse)) if purse.fee_cents or own_fee is not None else 0


def _grouped(payments: Sequence[Payment], name_of: Callable[[Payment], str]) -> list[Takings]:
    groups: dict[str, list[Payment]] = {}
    for payment in payments:
        groups.setdefault(name_of(payment), []).append(payment)
    return [_takings(name, group) for name, group in groups.items()]


def _takings(name: str, payments: Sequence[Payment]) -> Takings:
    amounts = [payment.cents for payment in payments]
    return Takings(name, sum(each for each in amounts if each > 0), -sum(each for each in amounts if each < 0))
