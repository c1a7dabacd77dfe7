"""The judge's three questions, under an event's house rules or with none."""

from collections.abc import Callable
from itertools import zip_longest

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.auction import PLAYERS, Bid, judge_auction
from scoring.errors import Impossible
from scoring.hands import Trump
from scoring.notation import read_rules
from scoring.rules import HAND_POINTS, AllPass, NelloDoubles, Rules
from scoring.suits import Suits
from scoring.tiles import TILES_IN_A_HAND
from scoring.tricks import judge_play, judge_trick
from scoring.wording import NELLO_DOUBLES, describe_rules
from sevenmarks.hall.access import following
from sevenmarks.hall.judging.taps import Taps
from sevenmarks.web.live import Context
from tournaments.models import Tournament
from tournaments.queries.places import drawn_stages, stage_in_play

PASS = "pass"
TURNS = ("Led", "Second", "Third", "Fourth")
CONTRACTS = {
    **{str(trump): (trump.capitalize(), Suits.under(trump)) for trump in Trump},
    **{f"nello-{each}": (f"Nello, doubles {NELLO_DOUBLES[each]}", Suits(nello=each)) for each in NelloDoubles},
}


@require_safe
def anywhere(request: HttpRequest, question: str = "") -> HttpResponse:
    return _page(request, question, None, {"start": reverse("hall:judging:judge")})


@following
def at_event(request: HttpRequest, tournament: Tournament, question: str = "") -> HttpResponse:
    stage = stage_in_play(drawn_stages(tournament)) or tournament.stages.all()[0]
    start = reverse("hall:judging:judge", args=[tournament.slug])
    return _page(request, question, stage.rules, {"start": start, "tournament": tournament})


def _page(request: HttpRequest, question: str, house: Rules | None, context: Context) -> HttpResponse:
    if not question:
        return render(
            request, "hall/judging/questions.html", {**context, "house_rules": house and describe_rules(house)}
        )
    return render(
        request, f"hall/judging/{question}.html", {**context, **QUESTIONS[question](Taps(request.GET), house)}
    )


def _auction(taps: Taps, house: Rules | None) -> Context:
    rules = house or _rules_chosen(taps)
    if rules is None:
        return {"asks_rules": True}
    bids = taps.read("bid", _read_bid, len(PLAYERS))
    # One mark more than is ever legal, since the question is what was said.
    sayable = [PASS, *rules.bids, rules.highest_bid + HAND_POINTS]
    return {
        "turns": list(zip_longest(("First", "Second", "Third", "Shaker"), (bid or "Pass" for bid in bids))),
        "next_player": PLAYERS[len(bids)].lower() if len(bids) < len(PLAYERS) else "",
        "auction": judge_auction(bids, rules),
        "choices": [(bid, taps.adding("bid", bid)) for bid in sayable],
        "undo": taps.undoing("bid", "all_pass"),
        "again": taps.setting("bid"),
    }


def _read_bid(text: str) -> Bid:
    return None if text == PASS else int(text)


def _rules_chosen(taps: Taps) -> Rules | None:
    all_pass = taps.one("all_pass", AllPass)
    jumps = {name: taps.one(name, int) or None for name in ("splash", "plunge")}
    try:
        return read_rules({"all_pass": all_pass, **jumps}) if all_pass else None
    except Impossible as error:
        raise BadRequest from error


def _trumps(taps: Taps, house: Rules | None) -> tuple[Suits | None, Context]:
    if chosen := taps.one("trump", CONTRACTS.__getitem__):
        name, suits = chosen
        named = name if suits.trump is None else f"{name} are trumps"
        return suits, {"trump": named, "undo": taps.undoing("done", "tile", "trump")}
    offered = [
        (name, suits, taps.setting("trump", key))
        for key, (name, suits) in CONTRACTS.items()
        if not (suits.nello and house) or (house.nello and suits.nello is house.nello_doubles)
    ]
    return None, {"contracts": offered}


def _trick(taps: Taps, house: Rules | None) -> Context:
    suits, context = _trumps(taps, house)
    if suits is None:
        return context
    tiles = taps.tiles(suits.players)
    context["places"] = list(zip_longest(TURNS[: suits.players], tiles))
    if len(tiles) < suits.players:
        return {**context, "turn": TURNS[len(tiles)].lower(), "boneyard": taps.boneyard(tiles)}
    trick = judge_trick(tiles, suits)
    return {**context, "trick": trick, "winner": tiles[trick.winner], "again": taps.setting("tile")}


def _renege(taps: Taps, house: Rules | None) -> Context:
    suits, context = _trumps(taps, house)
    if suits is None:
        return context
    tiles = taps.tiles(1 + TILES_IN_A_HAND)
    context |= {"places": list(zip_longest(("Led", "Played"), tiles[:2])), "kept": tiles[2:], "tapped": len(tiles)}
    if len(tiles) >= 2:
        lead, played, *kept = tiles
        play = judge_play(lead, played, kept, suits)
        # No further tile could change the answer.
        is_certain = play.is_renege or suits.called_by(lead) in suits.suits_of(played) or len(tiles) > TILES_IN_A_HAND
        if is_certain or "done" in taps.query:
            penalty = describe_rules(house)[-1] if house and play.is_renege else ""
            return {**context, "play": play, "penalty": penalty, "again": f"?trump={taps.query['trump']}"}
        context["done"] = taps.setting("done", 1)
    return {**context, "boneyard": taps.boneyard(tiles)}


QUESTIONS: dict[str, Callable[[Taps, Rules | None], Context]] = {
    "auction": _auction,
    "trick": _trick,
    "renege": _renege,
}
