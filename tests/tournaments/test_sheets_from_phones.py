from uuid import uuid4

import pytest

from tests.support.events import KNOCKOUT, Event, score, sheet
from tests.support.tables import marks

pytestmark = pytest.mark.both_databases

WON = marks("aaaaaaa")


class Game:
    """The first match of a four-team knockout, with a phone for each side."""

    def __init__(self, director, **options):
        self.event = Event(director, teams=4, stages=KNOCKOUT, **options).advance()
        self.match, self.other = self.event.ready()
        self.a, self.b = self.event.phones(self.match)

    def send(self, phone, content):
        reply = self.event.submit(self.match, content, phone)
        return reply["verdict"], reply["match"]["status"]

    @property
    def hands(self):
        return self.event.match(self.match)["games"][0]["hands"]


@pytest.fixture
def game(director):
    return Game(director)


def test_a_team_cannot_make_a_game_count_by_sending_it_from_two_of_its_own_phones(game):
    assert game.send(game.a, sheet(hands=WON, device="one")) == ("accepted", "unconfirmed")
    assert game.send(game.a, sheet(hands=WON, device="two")) == ("agreed", "unconfirmed")
    assert game.send(game.b, sheet(score=score(7, 0))) == ("agreed", "done")


def test_only_the_phone_that_disagreed_ends_its_dispute_by_agreeing(game):
    game.send(game.a, sheet(hands=marks("a")))
    assert game.send(game.b, sheet(hands=marks("b"), device="one")) == ("conflict", "disputed")
    assert game.send(game.b, sheet(hands=marks("a"), device="two")) == ("agreed", "disputed")
    assert game.send(game.b, sheet(hands=marks("a"), device="one")) == ("agreed", "playing")


def test_when_the_keeper_mends_the_hand_the_other_phones_later_hands_stand(game):
    wrong = sheet(hands=marks("a"))
    game.send(game.a, wrong)
    game.send(game.b, sheet(hands=marks("bba")))
    assert game.send(game.a, sheet(wrong["id"], hands=marks("b"))) == ("accepted", "playing")
    assert game.hands == marks("bba")


def test_an_objection_keeps_a_game_from_counting_until_its_score_changes(game):
    won = sheet(hands=WON)
    game.send(game.a, won)
    game.b.post(f"/matches/{game.match['id']}/flags/", {"id": str(uuid4()), "kind": "objection", "game": 1})
    assert game.send(game.a, sheet(won["id"], hands=WON, confirmed=True)) == ("agreed", "disputed")
    assert game.send(game.a, sheet(won["id"], hands=marks("b") + WON)) == ("accepted", "unconfirmed")


def test_an_undo_sent_again_after_a_restore_does_not_take_back_the_hand_that_followed_it(game):
    slip = sheet(hands=marks("ab"))
    undo = sheet(slip["id"], hands=marks("a"))
    game.send(game.b, sheet(undo["id"], hands=marks("ab")))
    assert [game.send(game.a, each) for each in (slip, undo)] == [("agreed", "playing")] * 2
    assert game.hands == marks("ab")


def test_an_accepted_game_is_closed_to_phones(game):
    won = sheet(hands=WON, confirmed=True)
    game.send(game.a, won)
    assert game.send(game.a, sheet(won["id"], hands=WON[:-1])) == ("held", "done")
    assert game.hands == WON


def test_without_acceptance_a_game_can_be_undone_until_one_of_its_teams_is_called_again(director):
    game = Game(director, needs_acceptance=False)
    assert game.send(game.a, sheet(hands=WON)) == ("accepted", "done")
    assert game.send(game.b, game.event.correction(game.match, hands=WON[:-1])) == ("accepted", "playing")
    game.send(game.a, game.event.correction(game.match, hands=WON))
    game.event.play(game.other)
    assert game.send(game.b, game.event.correction(game.match, hands=WON[:-1])) == ("held", "done")


def test_a_team_moved_to_another_table_cannot_accept_the_game_that_it_left(game):
    game.send(game.a, sheet(hands=WON))
    moved = [game.match["b"]["entries"][0], game.other["b"]["entries"][0]]
    game.event.api.post(f"{game.event.path}/stages/main/rounds/1/swap/", {"entries": moved})
    assert game.send(game.b, sheet(hands=WON, confirmed=True)) == ("held", "unconfirmed")
    assert game.send(game.a, sheet(hands=WON)) == ("agreed", "unconfirmed")


@pytest.mark.parametrize("shakers", [{"second_shaker": 1}, {"first_shaker": 0, "second_shaker": 2}])
def test_the_second_shaker_must_be_an_opponent_of_the_first(game, shakers):
    reply = game.event.offer(game.match, sheet(hands=[], **shakers), game.a)
    assert (reply.status, reply.json["detail"]) == (400, "The second shaker must be an opponent of the first.")


def test_a_mend_that_scores_the_same_is_no_acceptance(game):
    won = sheet(hands=WON)
    game.send(game.a, won)
    mended = sheet(won["id"], hands=[{**WON[0], "bid": 31}, *WON[1:]])
    assert game.send(game.b, mended) == ("accepted", "unconfirmed")
    assert game.send(game.a, sheet(mended["id"], hands=mended["hands"])) == ("agreed", "done")


def crossing(game, based_on, sides, intent):
    """Made from what the desk has now, and sent later."""
    return sheet(based_on["id"], hands=marks(sides), intent=intent, version=game.event.match(game.match)["version"])


def test_two_phones_that_undo_the_same_hand_undo_it_once_even_after_it_is_entered_again(game):
    game.send(game.a, slip := sheet(hands=marks("ab")))
    first, second = (crossing(game, slip, "a", "undo") for _ in "ab")
    game.send(game.a, first)
    game.send(game.a, sheet(first["id"], hands=marks("ab")))
    assert (game.send(game.b, second), game.hands) == (("agreed", "playing"), marks("ab"))


def test_an_undo_leaves_a_hand_that_another_phone_has_entered_since(game):
    game.send(game.a, slip := sheet(hands=marks("a")))
    game.send(game.b, real := sheet(hands=[{**WON[0], "bid": 31}]))
    assert (game.send(game.a, crossing(game, slip, "", "undo")), game.hands) == (("agreed", "playing"), real["hands"])
    assert (game.send(game.a, crossing(game, real, "", "undo")), game.hands) == (("accepted", "playing"), [])


@pytest.mark.parametrize(("first", "stands"), [("a", "b"), ("b", "a")])
def test_when_both_give_way_the_first_to_arrive_settles_it(game, first, stands):
    game.send(game.a, in_force := sheet(hands=marks("a")))
    game.send(game.b, sheet(hands=marks("b")))
    sheets = {"a": crossing(game, in_force, "b", "give-way"), "b": crossing(game, in_force, "a", "give-way")}
    statuses = [game.send(getattr(game, side), sheets[side])[1] for side in (first, stands)]
    assert (statuses, game.hands) == (["playing"] * 2, marks(stands))
