import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.errors import Impossible
from scoring.hands import Trump
from scoring.rules import NelloDoubles
from scoring.suits import Suits
from scoring.tiles import ALL_TILES, Tile, read_tile
from scoring.tricks import judge_play, judge_trick

TRUMPS = [Suits.under(trump) for trump in Trump]
NELLOS = [Suits(nello=doubles) for doubles in NelloDoubles]


def legal_plays(held, lead, suits):
    return suits.in_suit(held, suits.called_by(lead)) or list(held)


def tiles(text):
    return [read_tile(each) for each in text.split()]


def suits(name):
    return Suits.under(Trump(name)) if name in list(Trump) else Suits(nello=NelloDoubles(name))


def play_out(deal, under, random):
    """Gives each trick, and each play as (lead, tile, the rest of that player's hand)."""
    hands, leader, tricks, plays = [list(deal[7 * seat :][:7]) for seat in range(under.players)], 0, [], []
    for _ in range(7):
        laid = []
        for turn in range(under.players):
            held = hands[(leader + turn) % under.players]
            tile = random.choice(legal_plays(held, laid[0], under) if laid else held)
            held.remove(tile)
            plays += [(laid[0], tile, tuple(held))] if laid else []
            laid.append(tile)
        tricks.append(judge_trick(laid, under))
        leader = (leader + tricks[-1].winner) % under.players
    return tricks, plays


@given(st.permutations(ALL_TILES), st.sampled_from(TRUMPS), st.randoms(use_true_random=False))
def test_any_deal_legally_played_out_totals_42(deal, under, random):
    assert sum(trick.points for trick in play_out(deal, under, random)[0]) == 42


@given(st.permutations(ALL_TILES), st.sampled_from(TRUMPS + NELLOS), st.randoms(use_true_random=False))
def test_a_legal_play_is_never_called_a_renege_and_any_other_always_is(deal, under, random):
    for lead, played, kept in play_out(deal, under, random)[1]:
        assert not judge_play(lead, played, kept, under).is_renege
        held = {played, *kept}
        for tile in held - set(legal_plays(list(held), lead, under)):
            assert judge_play(lead, tile, list(held - {tile}), under).is_renege


@pytest.mark.parametrize(
    ("under", "suit", "order"),
    [
        ("fives", 5, "5-5 6-5 5-4 5-3 5-2 5-1 5-0"),
        ("fives", 4, "4-4 6-4 4-3 4-2 4-1 4-0"),
        ("doubles", 7, "6-6 5-5 4-4 3-3 2-2 1-1 0-0"),
        ("doubles", 0, "6-0 5-0 4-0 3-0 2-0 1-0"),
        ("follow-me", 1, "1-1 6-1 5-1 4-1 3-1 2-1 1-0"),
        ("high", 3, "3-3 6-3 5-3 4-3 3-2 3-1 3-0"),
        ("low", 3, "6-3 5-3 4-3 3-2 3-1 3-0 3-3"),
        ("own-suit", 3, "6-3 5-3 4-3 3-2 3-1 3-0"),
        ("own-suit", 7, "6-6 5-5 4-4 3-3 2-2 1-1 0-0"),
    ],
)
def test_the_order_of_a_suit(under, suit, order):
    assert suits(under).in_suit(ALL_TILES, suit) == tiles(order)


@pytest.mark.parametrize(
    ("under", "played", "winner", "points"),
    [
        ("treys", "4-3 4-4 3-0 6-4", 0, 11),
        ("follow-me", "4-1 6-4 5-5 4-0", 1, 26),
        ("doubles", "6-5 6-4 0-0 6-3", 2, 11),
        ("blanks", "3-2 6-3 6-6 3-3", 3, 6),
        ("high", "4-1 4-4 4-2", 1, 6),
        ("low", "4-1 4-4 4-2", 2, 6),
        ("own-suit", "4-1 4-4 4-0", 0, 6),
        ("own-suit", "2-2 6-2 3-3", 2, 1),
    ],
)
def test_who_takes_a_trick(under, played, winner, points):
    trick = judge_trick(tiles(played), suits(under))
    assert (trick.winner, trick.points) == (winner, points)


def test_a_trick_gives_its_reasons():
    assert judge_trick(tiles("6-2 6-1 5-0 6-6"), suits("fives")).reasons == (
        "The 6-2 calls for sixes, the suit of its higher end.",
        "The 5-0 is the only trump played, and a trump beats any other suit.",
        "It is worth 6 points: 5 for the 5-0 and 1 for the trick.",
    )
    assert judge_trick(tiles("4-4 4-0 6-6"), suits("low")).reasons == (
        "The 4-4 calls for fours.",
        "There are no trumps, and the 4-0 is the highest tile played in fours.",
        "In this nello a double is the lowest of its suit.",
        "It holds no count, so it is worth 1, for the trick.",
    )


def test_a_trump_that_shows_the_suit_led_neither_follows_it_nor_has_to():
    assert judge_play(Tile(6, 2), Tile(6, 5), tiles("6-0 1-1"), suits("fives")).reasons[1:] == (
        "The 6-5 is a trump, so it is not one of the sixes.",
        "The player held the 6-0, and so had to follow suit, but played the 6-5.",
    )
    assert not judge_play(Tile(6, 2), Tile(1, 1), tiles("6-5"), suits("fives")).is_renege


@pytest.mark.parametrize(
    ("under", "played", "complaint"),
    [
        ("fives", "6-2 2-6 5-0 6-6", "only one 6-2"),
        ("fives", "6-2 6-1 5-0", "four tiles, not 3"),
        ("low", "6-2 6-1 5-0 6-6", "three tiles"),
        ("fives", "7-2 6-1 5-0 6-6", "“7-2” is not a tile"),
    ],
)
def test_a_trick_that_cannot_be(under, played, complaint):
    with pytest.raises(Impossible, match=complaint):
        judge_trick(tiles(played), suits(under))
