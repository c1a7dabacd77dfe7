import json
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit
from uuid import UUID

from playwright.sync_api import expect

from tests.support.events import Event, teams_in
from tests.support.pad import Pad
from tests.support.screens import PHONE
from tests.support.tables import marks

SIZE_OF_PICTURE = """async (src) => {
  const picture = Object.assign(new Image(), { src });
  await picture.decode();
  return [picture.naturalWidth, picture.naturalHeight];
}"""


def key_on_score_sheet(server, match):
    with closing(sqlite3.connect(server.folder / "data" / "sevenmarks.sqlite3")) as database:
        return database.execute("select key from tournaments_match where id = ?", [UUID(match["id"]).hex]).fetchone()[0]


def test_a_short_code_opens_the_teams_first_screen(server, director, new_page):
    event = Event(director, teams=8).play_rounds(2).advance()
    (match,) = (each for each in event.ready() if 1 in teams_in(each))
    opponents = match["b" if match["a"]["entries"] == [1] else "a"]["name"]
    page = new_page(PHONE)
    page.goto(f"{server.url}/code/")
    page.get_by_label("Your number").fill("1")
    page.get_by_label("Your code").fill(event.entry(1)["code"].lower())
    page.get_by_role("button", name="Open").tap()

    expect(page.locator(".next h2")).to_have_text(f"Round 3 · Table {match['table']}")
    expect(page.locator(".next p")).to_have_text(f"against {opponents}")
    expect(page.locator(".standing b")).to_have_text("Won 2, lost 0.")
    expect(page.locator(".standing")).to_contain_text(
        "of 8 so far, above the cut. The top 4 go on to the Championship."
    )
    expect(page.locator(".hand > b")).to_have_text(["Won 7–3", "Won 7–3", "", ""])


def test_a_score_sheets_link_goes_straight_to_its_pad(table):
    pad = Pad(table.new_page(PHONE))
    pad.page.goto(f"{table.server.url}/m/{key_on_score_sheet(table.server, table.first)}/")
    pad.play("b", 210)
    pad.play("b", 84)
    expect(pad.button("Novak & Kubena accept")).to_be_visible()
    pad.accept()
    assert (table.match["status"], table.match["winner"]) == ("done", "b")


def test_the_team_page_moves_on_to_the_next_table_by_itself(table):
    pad = table.start_at("aaaaaaa").phone("a")
    pad.accept()
    table.event.play(table.other)

    final = table.event.ready()[0]
    expect(pad.page.locator(".next h2")).to_have_text(f"Final · Table {final['table']}")
    expect(pad.page.locator(".next p")).to_have_text("against Pohl & Janak")
    pad.open_match().expect_score(0, 0)


def test_where_partners_rotate_a_player_is_told_their_partner_and_scores_for_both(server, director, new_page):
    event = Event(director, teams=0, stages=[{"key": "main", "format": "rotating", "rounds": 3}])
    for name in ("Ann Novak", "Bud Kubena", "Cleo Ruiz", "Dell Orsak"):
        event.api.post(f"{event.path}/entries/", {"players": [{"name": name}]})
    (match,) = event.advance().ready()
    pad = Pad(new_page(PHONE))
    pad.page.goto(server.url + urlsplit(event.entry(match["b"]["entries"][1])["link"]).path)
    expect(pad.page.locator(".next p")).to_have_text(
        [f"with {match['b']['players'][0]}", f"against {match['a']['name']}"]
    )

    pad.open_match().play("b")
    pad.expect_read_back(
        f"Hand 1 · by you: {' & '.join(name.split()[0] for name in match['b']['players'])} bid 30: made"
    )
    pad.expect_sending("Hand 1 is at the desk")
    assert event.match(match)["games"][0]["entered_by"] == "b"


def test_a_player_sitting_out_a_practice_round_is_told_so_and_can_see_who_won(server, director, new_page):
    event = Event(director, 5, practice=True, stages=[{"key": "main", "format": "rotating", "rounds": 2}]).advance()
    (bye,), page = event.matches("round=1&status=bye"), new_page(PHONE)
    page.goto(server.url + urlsplit(event.entry(*teams_in(bye))["link"]).path)
    expect(page.locator("header .tag")).to_have_text("Practice")
    expect(page.locator(".notice")).to_have_text("Round 1: you have a bye, so you sit this one out.")
    event.finish()
    Pad(page).catch_up()
    page.get_by_role("link", name="See who won").tap()
    expect(page.locator(".standings tbody th").first).to_contain_text(event.entry(event.order("main")[0])["name"])


def test_in_a_league_a_team_scores_whichever_match_it_is_playing(server, director, new_page):
    event = Event(director, teams=4, preset="league").advance()
    last = [match for match in event.ready() if 1 in teams_in(match)][-1]
    pad = Pad(new_page(PHONE))
    pad.page.goto(server.url + urlsplit(event.entry(1)["link"]).path)
    expect(pad.page.locator(".hand > b")).to_have_text(["Keep score"] * 2)

    pad.page.locator(".hand").last.tap()
    pad.play("a")
    pad.expect_sending("Hand 1 is at the desk")
    pad.tap("Your matches")
    expect(pad.page.locator(".next h2")).to_have_text(last["name"])
    assert [match["id"] for match in event.matches("status=playing")] == [last["id"]]


def test_a_pad_closes_when_its_team_is_moved_and_what_it_had_is_held(table):
    pad = table.phone("b")
    pad.go_offline()
    pad.play("b")
    swap = {"entries": [2, 4], "clear_scores": True}
    table.event.api.post(f"{table.event.path}/stages/main/rounds/1/swap/", swap)

    pad.go_online()
    expect(pad.page.locator(".next p")).to_have_text("against Pohl & Janak")
    expect(pad.page.locator(".notice")).to_contain_text("This phone’s 1–0 after 1 hand is kept for the director.")
    assert (table.match["games"], table.match["flags"][0]["content"]["hands"]) == ([], marks("b"))


def test_names_and_announcements_stay_text_and_the_key_leaks_nowhere(server, director, new_page):
    event = Event(director, teams=3, stages=[{"key": "main", "format": "single"}])
    entry = event.enter(name="</script><b>x</b>")
    event.advance().api.post(f"{event.path}/announce/", {"text": "<i>Lunch</i> at noon"})
    page, requests = new_page(PHONE), []
    page.on("request", lambda request: requests.append(request))
    pad = Pad.of_team(page, server, entry)
    pad.play("a")
    pad.wait_until_sent()

    expect(page.locator(".side .name").first).to_have_text("</script><b>x</b>")
    pad.expect_notice("<i>Lunch</i> at noon")
    pad.tap("OK")
    expect(page.locator(".notice")).to_have_count(0)
    assert {urlsplit(request.url).hostname for request in requests} == {"hall.test"}
    assert [
        request.url for request in requests[1:] if entry["key"] in request.url + request.headers.get("referer", "")
    ] == []


def test_in_a_secure_context_the_page_installs_reloads_offline_and_keeps_the_screen_on(table):
    page = table.new_page(PHONE)
    page.add_init_script(
        "window.locks = 0; navigator.wakeLock.request = async () => (locks++, {release: () => locks--})"
    )
    path = urlsplit(table.event.entry(1)["link"]).path
    page.goto(f"http://127.0.0.1:{table.server.port}{path}")
    assert page.evaluate("navigator.serviceWorker.ready.then(({scope}) => new URL(scope).pathname)") == path
    pad = Pad(page).open_match()
    assert page.evaluate("locks") == 1

    browser = page.context.new_cdp_session(page)
    manifest = browser.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], page.url)
    # Not every build of Chromium judges whether a page can be installed, so what that takes is checked too.
    app = json.loads(manifest["data"])
    assert (bool(app["name"]), app["display"]) == (True, "standalone")
    assert {icon["sizes"]: page.evaluate(SIZE_OF_PICTURE, icon["src"]) for icon in app["icons"]} == {
        "192x192": [192, 192],
        "512x512": [512, 512],
    }
    # Test contexts are private windows, from which nothing can be installed.
    assert [each["errorId"] for each in browser.send("Page.getInstallabilityErrors")["installabilityErrors"]] in (
        [],
        ["in-incognito"],
    )

    browser.send("Network.clearBrowserCache")
    pad.go_offline()
    pad.play("a")
    assert page.reload().from_service_worker
    pad.expect_score(1, 0)
    pad.tap("Your matches")
    assert page.evaluate("locks") == 0
