"""What goes up around the hall: table numbers, the house rules, and how to get on with a phone."""

from django.urls import reverse
from segno.helpers import make_wifi_data

from scoring.wording import describe_credits, describe_rules, name_tiebreak
from sevenmarks.printing.orders import Document, Leaf, Order, as_typed, nothing_to_print
from sevenmarks.showing.timetable import describe_clock, when_and_where
from sevenmarks.showing.typesetting import wrap_lines
from tournaments.models import Stage
from tournaments.models.events import LONGEST_ABOUT
from tournaments.queries.plans import planned_stages
from tournaments.queries.teams import entries_to_draw

OWN_WORDS_TYPE = 12


def table_numbers(order: Order) -> Document:
    """Each folds in half to stand on its table."""
    event = order.event
    expected = entries_to_draw(event).count() // order.stages[0].form.least_field
    count = order.count or event.table_count or event.tables.count() or expected
    if not count and not order.table:
        raise nothing_to_print("Say how many tables there are.")
    numbers = [order.table] if order.table else range(1, count + 1)
    return Document("table_number.html", "Table numbers", order.paper, [{"number": number} for number in numbers])


def house_rules(order: Order) -> Document:
    """One page for each set of rules, which is one page unless the stages differ."""
    plans = planned_stages(order.event)
    leaves: list[Leaf] = []
    for rules in dict.fromkeys(plan.stage.rules for plan in plans):
        sharing = [plan for plan in plans if plan.stage.rules == rules]
        day = [f"{plan.stage.name}: {plan.sentence}" for plan in sharing if plan.teams > 1]
        sections = {
            "At the table": describe_rules(rules),
            "The day": day + list(dict.fromkeys(each for plan in sharing for each in _terms(plan.stage))),
        }
        names = "" if sharing == plans else " · " + ", ".join(plan.stage.name for plan in sharing)
        letters = sum(len(sentence) + 60 for sentences in sections.values() for sentence in sentences)
        leaves.append(
            {
                "heading": f"House rules{names}",
                "when": when_and_where(order.event),
                "sections": [[name, sentences] for name, sentences in sections.items() if sentences],
                "size": round(min(17, 680 / letters**0.5), 1),
            }
        )
    return Document("house_rules.html", "House rules", order.paper, [*_own_words(order), *leaves])


def _own_words(order: Order) -> list[Leaf]:
    """As many pages as they take, with the director's own line breaks."""
    event, paper = order.event, order.paper
    if not (event.about or event.own_rules):
        return []
    text = "\n\n".join(filter(None, (when_and_where(event), event.about, event.own_rules)))
    lines, on_a_page = (
        wrap_lines(text, paper.body_width, OWN_WORDS_TYPE),
        int(paper.body_height / (1.3 * OWN_WORDS_TYPE)),
    )
    pages = (lines[start : start + on_a_page] for start in range(0, len(lines), on_a_page))
    return [{"heading": "Our own rules", "own_words": "\n".join(page), "size": OWN_WORDS_TYPE} for page in pages]


def poster(order: Order) -> Document:
    """The code opens the event's own page. The address to type is the front page, which is shorter and leads there."""
    page = reverse("hall:tables", args=[order.event.slug]) if order.event.is_public else reverse("phone:code")
    leaf: Leaf = {"heading": "Find your table and follow the scores", "link": order.address + page}
    leaf["address"] = as_typed(order.address)
    leaf["when"], leaf["about"] = when_and_where(order.event), " ".join(order.event.about.split())
    # Rules that are too long for a poster have their own sheets.
    own_rules = " ".join(order.event.own_rules.split())
    if own_rules and len(leaf["about"]) + len(own_rules) <= LONGEST_ABOUT:
        leaf["about"] = "\n".join(filter(None, (leaf["about"], own_rules)))
    if order.wifi_name:
        security = "WPA" if order.wifi_password else None
        leaf["wifi"] = {
            "name": order.wifi_name,
            "password": order.wifi_password,
            "code": make_wifi_data(order.wifi_name, order.wifi_password or None, security),
        }
    return Document("poster.html", "Poster for phones", order.paper, [leaf])


def _terms(stage: Stage) -> list[str]:
    terms = [describe_clock(stage)] if stage.minutes_on_the_clock else []
    if not stage.is_knockout:
        ranking = ", then ".join(name_tiebreak(name, stage.rules) for name in stage.tiebreaks)
        terms += [
            f"{stage.entrant_noun.capitalize()}s are ranked on {ranking}.",
            describe_credits(stage.crediting, stage.rules),
        ]
    return terms
