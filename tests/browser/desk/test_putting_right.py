from playwright.sync_api import expect

from tests.support.events import KNOCKOUT, A, B, Event, rounds, score, sheet, teams_in


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def correct(desk, a, b):
    desk.get_by_text("Correct it").click()
    desk.locator("[name=a]").fill(str(a))
    desk.locator("[name=b]").fill(str(b))
    press(desk, "See what changes")


def test_a_backwards_quarter_final_offers_keep_or_replay_and_can_be_undone(director, open_desk):
    event = Event(director, stages=KNOCKOUT).advance()
    event.play_ready()
    semi, other_half = event.ready()
    event.submit(semi, sheet(hands=[A, B]), event.phone(1))
    desk = open_desk(event, f"matches/{event.match_of(1, 'round=1')['id']}/")
    correct(desk, 3, 7)
    keep, replay = desk.locator("section.card").all()
    expect(keep).to_contain_text("1 match changes")
    expect(replay).to_contain_text("Its score is cleared")
    desk.get_by_label("Why?").fill("Entered backwards")
    desk.keyboard.press("Enter")
    assert teams_in(event.match(semi)) == [1, 4]
    press(desk, "Replay with the right teams")
    expect(desk.locator(".versions")).to_contain_text("Entered backwards")
    assert (teams_in(event.match(semi)), event.match(other_half)) == ([8, 4], other_half)
    press(desk, "Restore")
    press(desk, "Replay with the right teams")
    expect(desk.locator(".versions li")).to_have_count(3)
    assert (teams_in(event.match(semi)), event.match(semi)["games"][0]["hands"]) == ([1, 4], [A, B])


def test_a_correction_after_the_cut_offers_the_place_to_the_old_fifth(director, open_desk):
    event = Event(director, teams=6, stages=rounds(5, cut=4)).play_rounds(5).advance()
    (match,) = (each for each in event.matches("stage=qualifying") if sorted(teams_in(each)) == [4, 5])
    desk, was = open_desk(event, f"matches/{match['id']}/"), match["games"][0]["score"]
    correct(desk, was["b"], was["a"])
    offered = f"{event.entry(5)['name']}: championship instead of consolation"
    expect(desk.locator("main")).to_contain_text(offered)
    press(desk, "Exchange those teams")
    expect(desk.get_by_role("status")).to_contain_text("Saved.")
    assert teams_in(event.match_of(1)) == [1, 5]


def test_a_double_click_starts_one_round_and_it_can_be_taken_back(director, open_desk):
    event = Event(director).play_rounds(1)
    desk = open_desk(event)
    desk.get_by_role("button", name="Start round 2").dblclick()
    expect(desk.get_by_role("heading", name="Round 2: 4 tables out")).to_be_visible()
    press(desk, "Take back the start of round 2")
    expect(desk.get_by_role("button", name="Start round 2", exact=True)).to_be_visible()
    assert event.ready() == []


def test_a_dispute_comes_to_the_floor_by_itself_and_is_settled_by_choosing_a_version(director, open_desk):
    event = Event(director).advance()
    match, desk = event.ready()[1], open_desk(event)
    for phone, hands in zip(event.phones(match), ([A] * 7, [A, B, *[A] * 6]), strict=True):
        event.submit(match, sheet(hands=hands), phone)
    desk.locator(".attention").get_by_role("link", name="Table 2").click()
    expect(desk.locator(".differs td:first-child")).to_have_text(["2", "2"])
    desk.get_by_role("button", name="This one is right").last.click()
    expect(desk.get_by_role("status")).to_contain_text("won 7–1")
    assert (event.match(match)["status"], event.match(match)["games"][0]["score"]) == ("done", score(7, 1))


def test_the_next_step_offers_to_accept_the_games_that_losers_walked_away_from(director, open_desk):
    event = Event(director, teams=4).advance()
    for match in event.ready():
        event.submit(match, sheet(hands=[A] * 7), event.phones(match)[0])
    desk = open_desk(event)
    press(desk, "Accept 2 finished games")
    expect(desk.get_by_role("button", name="Start round 2", exact=True)).to_be_visible()


def test_a_team_is_withdrawn_and_reinstated_from_its_page(director, open_desk):
    event = Event(director).play_rounds(1)
    desk = open_desk(event, "teams/3/")
    for verb, is_withdrawn in (("Withdraw", True), ("Reinstate", False)):
        press(desk, verb)
        expect(desk.get_by_text("Paper to reprint")).to_be_visible()
        press(desk, verb)
        expect(desk.get_by_role("status")).to_contain_text("Team 3 is")
        assert event.entry(3)["withdrawn"] is is_withdrawn


def test_teams_at_the_wrong_tables_are_swapped(director, open_desk):
    event = Event(director, teams=4, stages=rounds(1)).advance()
    first, second = event.ready()
    desk = open_desk(event, f"matches/{first['id']}/")
    desk.get_by_text("Swap a team").click()
    desk.get_by_role("radio", name=first["b"]["name"]).check()
    desk.get_by_label("takes their place").fill(str(teams_in(second)[1]))
    press(desk, "See what changes")
    expect(desk.get_by_role("heading", name="2 matches change")).to_be_visible()
    press(desk, "Swap them")
    expect(desk.locator(".scoreboard")).to_contain_text(second["b"]["name"])


def test_a_tie_at_the_cut_is_ruled_on_and_those_going_home_are_left_out(director, open_desk):
    event = Event(director, teams=10, stages=rounds(1, cut=4)).play_rounds(1)
    level, desk = event.order()[:5], open_desk(event)
    desk.get_by_role("link", name="Close qualifying and seed the brackets").click()
    for place, number in enumerate(level[:0:-1], start=1):
        desk.get_by_role("textbox", name=event.entry(number)["name"]).fill(str(place))
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Saved. Nothing is seeded yet.")).to_be_visible()
    desk.get_by_text("Who is staying?").click()
    desk.get_by_role("checkbox", name=f"#{level[0]} ").uncheck()
    press(desk, "Close qualifying and seed the brackets")
    expect(desk.get_by_role("heading", name="tables out")).to_be_visible()
    assert event.order()[:5] == level[::-1]
    assert (len(event.order("consolation")), level[0] in event.order("consolation")) == (5, False)
