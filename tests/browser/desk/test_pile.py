from playwright.sync_api import expect

from tests.support.events import Event, score


def scores_of(event):
    return [match["games"][0]["score"] if match["games"] else None for match in event.matches("round=1")]


def test_a_pile_goes_in_by_keyboard_with_no_pause_between_slips(director, open_desk):
    event = Event(director).advance()
    desk = open_desk(event, "scores/")
    desk.keyboard.type("2\n")
    expect(desk.locator("label[for=a]")).to_contain_text(event.ready()[1]["a"]["name"])
    desk.keyboard.type("7\n4\n1\n0\n7\n4\n5c\n3\n")
    expect(desk.get_by_role("heading", name="1 table still out")).to_be_visible()
    assert scores_of(event) == [score(0, 7), score(7, 4), None, score(5, 3)]


def test_a_score_that_cannot_be_is_refused_with_the_typing_kept(director, open_desk):
    event = Event(director).advance()
    desk = open_desk(event, "scores/")
    desk.keyboard.type("1\n7\n7\n")
    expect(desk.locator("[data-error]")).to_contain_text(
        "A game cannot end 7–7: it is over as soon as one side reaches 7."
    )
    assert [desk.input_value(f"#{name}") for name in ("table", "a", "b")] == ["1", "7", "7"]
    desk.keyboard.type("6\n7\n")
    expect(desk.locator("[data-log] .success")).to_contain_text("won 7–6")
    expect(desk.locator("[data-log] .error")).to_have_count(0)
    assert scores_of(event)[0] == score(6, 7)


def test_the_second_volunteer_at_a_table_is_stopped_with_both_scores_shown(director, open_desk):
    event = Event(director).advance()
    name, (first, second) = event.ready()[2]["a"]["name"], (open_desk(event, "scores/") for _ in range(2))
    for desk in (first, second):
        desk.keyboard.type("3\n")
        expect(desk.locator("label[for=a]")).to_contain_text(name)
    first.keyboard.type("7\n3\n")
    expect(first.locator("[data-log] .success")).to_be_visible()
    second.keyboard.type("7\n5\n")
    expect(second.locator("[data-error]")).to_contain_text(f"entered: {name} won 7–3. You typed: {name} won 7–5.")
    assert scores_of(event)[2] == score(7, 3)


def test_in_points_it_asks_who_won_only_when_both_went_out(director, open_desk):
    event = Event(director, rules={"scoring": "points"}).advance()
    desk = open_desk(event, "scores/")
    desk.keyboard.type("1\n260\n120\n2\n")
    expect(desk.locator("[data-title]")).to_have_text("Round 1")
    desk.keyboard.type("252\n255\n1\n")
    expect(desk.locator("[data-log] .success")).to_have_count(2)
    assert [match["winner"] for match in event.matches("round=1")] == ["a", "a", None, None]


def test_a_whole_sheet_goes_in_hand_by_hand_and_is_read_back(director, open_desk):
    event = Event(director).advance()
    match, desk = event.ready()[0], open_desk(event, "scores/")
    desk.keyboard.type("1\nh")
    expect(desk.get_by_label("One hand on each line")).to_be_focused()
    desk.keyboard.type("1 31 28\n")
    expect(desk.locator("[data-read-back]")).to_contain_text(f"{match['a']['name']} bid 31, took 28: set")
    desk.keyboard.type("2 84 +\npass\n1 168 -\n\n")
    expect(desk.get_by_role("heading", name="3 tables still out")).to_be_visible()
    assert (scores_of(event)[0], len(event.match(match)["games"][0]["hands"])) == (score(0, 7), 4)


def test_checking_the_pile_catches_a_slip(director, open_desk):
    event = Event(director).advance()
    for match in event.ready():
        event.play(match, "a")
    desk = open_desk(event, "scores/check/")
    desk.keyboard.type("1\n7\n3\n2\n7\n5\n")
    expect(desk.locator("[data-error]")).to_contain_text("The desk has 7–3, and the paper says 7–5.")
    expect(desk.get_by_role("heading", name="3 tables to check")).to_be_visible()
