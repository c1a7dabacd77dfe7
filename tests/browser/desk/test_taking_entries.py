from playwright.sync_api import expect

from tests.support.events import Event
from tests.support.screens import PHONE, accessibility_faults


def test_a_team_signs_up_is_approved_and_checks_in_and_another_enters_at_the_door(
    server, director, open_desk, new_page
):
    event, phone = Event(director, 0, uses_check_in=True), new_page(PHONE)
    event.do("money/terms", {"fee_cents": 4000}, "PUT")
    desk = open_desk(event, "sign-ups/")
    desk.get_by_label("Open", exact=True).check()
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_text("Saved.")).to_be_visible()

    phone.goto(f"{server.url}/e/{event.slug}/sign-up/")
    phone.get_by_label("Your name").fill("Una Quill")
    phone.get_by_label("Your partner’s name").fill("Vic Rasco")
    assert accessibility_faults(phone) == []
    phone.get_by_role("button", name="Sign up").click()
    desk.get_by_role("button", name="Approve Quill & Rasco").click()
    expect(desk.get_by_text("Approved 1 sign-up.")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("heading")).to_have_text("You are in, as team 1")

    desk.get_by_role("link", name="Door").click()
    expect(desk.get_by_role("combobox").first).to_be_focused()
    desk.keyboard.type("rasco")
    expect(desk.get_by_role("option")).to_contain_text("Entered ahead")
    assert accessibility_faults(desk) == []
    desk.keyboard.press("ArrowDown")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("button", name="Cash")).to_be_focused()
    desk.keyboard.press("Enter")
    expect(desk.locator(".slip")).to_contain_text("Paid $40 by cash")
    expect(desk.get_by_role("combobox").first).to_be_focused()
    desk.keyboard.type("Wes Stoll\nXia Tull\n")
    expect(desk.locator(".slip")).to_contain_text("Stoll & Tull")
    assert [bool(entry["checked_in_at"]) for entry in event.entries()] == [True, True]
    assert director.get(f"{event.path}/money/")["total"]["net_cents"] == 8000


def test_a_pasted_list_is_entered_once_the_director_has_said_which_column_is_which(director, open_desk):
    event = Event(director, 0)
    desk = open_desk(event, "teams/upload/")
    desk.get_by_label("Or paste the list").fill("La Grange\tYul Uhl\tZia Voss")
    expect(desk.get_by_role("alert")).to_contain_text("it is not clear which")
    desk.get_by_label("Column 2 holds").select_option("player1")
    expect(desk.locator("#row-1")).to_contain_text("has one player")
    assert accessibility_faults(desk) == []
    desk.get_by_label("Column 3 holds").select_option("player2")
    expect(desk.get_by_role("button", name="Enter 1 team")).to_be_enabled()
    assert accessibility_faults(desk) == []
    desk.get_by_role("button", name="Enter 1 team").click()
    expect(desk.get_by_text("Entered 1 team.")).to_be_visible()
    assert event.entry(1)["name"] == "Uhl & Voss"
