"""The rules of 42 for a newcomer, and a hand to practise on."""

from random import sample

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring import odds
from scoring.hands import Trump
from scoring.suits import SUIT_NAMES, Suits
from scoring.tiles import ALL_TILES, COUNT_TILES, TILES_IN_A_HAND, Tile
from scoring.tricks import judge_trick
from sevenmarks.hall.judging.taps import Taps
from sevenmarks.web.live import Context

EXAMPLE_TRICK = (Tile(6, 2), Tile(6, 1), Tile(5, 0), Tile(6, 6))
ODDS = {
    "possible_hands": odds.POSSIBLE_HANDS,
    "average_in_a_suit": float(odds.AVERAGE_IN_A_SUIT),
    "with_partner": odds.all_in_one_hand(1),
    "three_in_one_hand": odds.all_in_one_hand(3),
    "three_with_an_opponent": odds.all_with_an_opponent(3),
}


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    fives = Suits.under(Trump.FIVES)
    context = {
        "count_tiles": sorted(COUNT_TILES, key=lambda tile: -tile.worth),
        "fives": fives.trumps_among(ALL_TILES),
        "example": EXAMPLE_TRICK,
        "trick": judge_trick(EXAMPLE_TRICK, fives),
    }
    return render(request, "hall/judging/learn.html", {**context, **ODDS})


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    taps = Taps(request.GET)
    tiles = taps.tiles(TILES_IN_A_HAND)
    drawn = "&".join(f"tile={tile}" for tile in sample(ALL_TILES, TILES_IN_A_HAND))
    context: Context = {**ODDS, "tiles": tiles, "drawn": f"?{drawn}", "undo": taps.undoing("tile")}
    if len(tiles) < TILES_IN_A_HAND:
        context |= {"boneyard": taps.boneyard(tiles), "wanted": TILES_IN_A_HAND - len(tiles)}
    else:
        context["tiles"] = sorted(tiles, reverse=True)
        context["hand"] = odds.appraise(tiles, taps.one("trump", Trump))
        context["trumps"] = [(trump, taps.setting("trump", trump)) for trump in SUIT_NAMES]
    return render(request, "hall/judging/practice.html", context)
