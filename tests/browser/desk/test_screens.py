from playwright.sync_api import expect

from tests.support.events import KNOCKOUT, Event, rounds, sheet
from tests.support.screens import HALL, PHONE


def test_the_floor_shows_80_tables_with_their_names_within_a_screen_and_a_quarter(director, open_desk):
    desk = open_desk(Event(director, teams=160, stages=rounds(1)).advance())
    tiles = desk.locator(".tiles li")
    expect(tiles).to_have_count(80)
    last = tiles.last.bounding_box()
    assert last["y"] + last["height"] < 1.25 * 768
    assert desk.locator(".tiles span").evaluate_all("all => all.filter(s => s.scrollWidth > s.clientWidth).length") == 0


def test_the_hall_follows_the_day_by_itself_and_says_when_it_has_lost_touch(server, director, new_page):
    event, phone, wall = Event(director), new_page(PHONE), new_page(HALL)
    phone.goto(f"{server.url}/e/{event.slug}/")
    wall.goto(f"{server.url}/e/{event.slug}/projector/")
    phone.get_by_label("Your name or team number").fill(event.entry(5)["players"][1]["name"].upper())
    event.advance().do("announce", {"text": "Lunch is served"})
    expect(phone.locator(".whereabouts li:visible .table-number")).to_have_text([f"Table {event.match_of(5)['table']}"])
    for page in (phone, wall):
        expect(page.get_by_text("Lunch is served")).to_be_visible()
        expect(page.locator("header .clock")).to_contain_text("29:")
    expect(wall.locator(".slide:visible li")).to_have_count(8)
    wall.context.set_offline(True)
    phone.route("**/e/**", lambda route: route.fulfill(body="<h1>Sign in to the Wi-Fi</h1>", content_type="text/html"))
    for page in (phone, wall):
        expect(page.get_by_text("Lost touch with Seven Marks")).to_be_visible()
        expect(page.get_by_text("Lunch is served")).to_be_visible()
    wall.context.set_offline(False)
    expect(wall.get_by_text("Lost touch with Seven Marks")).to_be_hidden()


def test_the_projector_turns_its_slides_and_nothing_spills_off_the_screen(server, director, new_page):
    event, wall = Event(director, teams=60, stages=rounds(2, cut=32)).play_rounds(1).advance(), new_page(HALL)
    event.do("announce", {"text": "Lunch is served in the back hall. " * 5})
    wall.clock.install()
    for step, expected in (
        (event.entries, {"Tables", "Qualifying", "The", "Follow"}),
        (event.play_ready, set()),
        (event.advance, {"Championship", "Consolation"}),
        (event.finish, {"Championship"}),
    ):
        step()
        wall.goto(f"{server.url}/e/{event.slug}/projector/")
        seen = set()
        for _ in range(wall.locator(".slide").count()):
            slide = wall.locator(".slide:visible")
            seen.add(slide.locator("h2").first.inner_text().split()[0].strip(":,"))
            assert slide.evaluate("s => s.scrollHeight <= s.clientHeight && s.scrollWidth <= s.clientWidth")
            wall.clock.fast_forward(12_000)
        assert expected <= seen


def test_an_update_leaves_the_reader_where_they_were(server, director, new_page):
    event, phone = Event(director, teams=64, stages=KNOCKOUT).advance(), new_page(PHONE)
    event.play_ready()
    event.play_ready()
    phone.goto(f"{server.url}/e/{event.slug}/standings/")
    phone.get_by_text("The whole bracket").click()
    whole = phone.locator("details .bracket")
    whole.focus()
    whole.evaluate("region => region.scrollTo(120, 0)")
    phone.evaluate("scrollTo(0, 400)")
    expect(whole.locator(".at-table")).to_have_count(8)
    event.submit(event.ready()[0], sheet(score={"a": 7, "b": 3}))
    expect(whole.locator(".at-table")).to_have_count(7)
    expect(whole).to_be_visible()
    expect(whole).to_be_focused()
    assert whole.evaluate("region => [region.scrollLeft, scrollY]") == [120, 400]


def test_an_update_leaves_what_is_being_typed(director, open_desk):
    event = Event(director)
    desk = open_desk(event)
    desk.locator("#announcement").fill("Lunch is")
    event.advance()
    expect(desk.locator(".tiles")).to_be_visible()
    desk.keyboard.type(" served")
    expect(desk.locator("#announcement")).to_have_value("Lunch is served")
