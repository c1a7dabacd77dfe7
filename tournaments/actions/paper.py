"""An event's stationery, and cards that are printed before their teams arrive."""

from collections.abc import Mapping

from django.db.models import Max

from tournaments.actions.acting import Reach, acting
from tournaments.actions.entries import unused_codes
from tournaments.actors import Actor
from tournaments.limits import MOST_ENTRIES
from tournaments.models import NumberedCard, Stationery, Tournament
from tournaments.refusals import BadInput


def change_stationery(tournament: Tournament, choices: Mapping[str, object], actor: Actor) -> None:
    """`choices` holds `paper`, `per_page` or both."""
    with acting(tournament.pk, actor) as act:
        stationery, _ = Stationery.objects.update_or_create(tournament=tournament, defaults=choices)
        act.reach = Reach.OWN_MATCHES
        act.record(
            "stationery", f"Chose {stationery.get_paper_display()}, with score sheets {stationery.per_page} to a page"
        )


def set_logo(tournament: Tournament, png: bytes | None, actor: Actor) -> None:
    with acting(tournament.pk, actor) as act:
        Stationery.objects.update_or_create(tournament=tournament, defaults={"logo": png})
        act.reach = Reach.OWN_MATCHES
        act.record("stationery", "Added a logo" if png else "Removed the logo")


def number_cards(tournament: Tournament, count: int, actor: Actor) -> None:
    """Cards for the next `count` teams to be entered. A number that already has a card keeps it."""
    with acting(tournament.pk, actor) as act:
        first = (tournament.entries.aggregate(last=Max("number"))["last"] or 0) + 1
        last = first + count - 1
        if last > MOST_ENTRIES:
            raise BadInput("too_many_entries", f"A tournament can have {MOST_ENTRIES:,} teams at most.")
        cards = tournament.numbered_cards.filter(number__range=(first, last))
        if missing := sorted(set(range(first, last + 1)) - set(cards.values_list("number", flat=True))):
            NumberedCard.objects.bulk_create(
                NumberedCard(tournament=tournament, number=number, code=code)
                for number, code in zip(missing, unused_codes(len(missing)), strict=True)
            )
            act.reach = Reach.OWN_MATCHES
            act.record("number-cards", f"Numbered cards {missing[0]} to {missing[-1]} in advance")
