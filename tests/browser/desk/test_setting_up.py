from playwright.sync_api import expect

from tests.support.events import Event
from tests.support.screens import accessibility_faults


def test_the_plan_is_read_back_as_it_is_typed_and_asks_only_what_applies(director, open_desk):
    event = Event(director, 20, preset="swiss")
    page = open_desk(event, "setup/plan/")
    read_back = page.locator("[data-answer]")
    expect(read_back).to_contain_text("20 teams play 5 Swiss rounds")
    expect(page.get_by_label("Teams in a group")).to_be_hidden()

    page.get_by_label("All play all").check()
    page.get_by_label("Teams in a group").fill("5")
    expect(read_back).to_contain_text("within 4 groups of 5")
    expect(page.get_by_label("Rounds", exact=True)).to_be_hidden()

    page.get_by_role("button", name="Add a bracket").click()
    page.get_by_label("Certain places in each group").check()
    expect(read_back).to_contain_text("Groups of 5 have no place 8.")
    page.get_by_label("down to").fill("2")
    expect(read_back).to_contain_text("The top 2 in each group, 8 in all")
    page.get_by_text("Ranking, byes and forfeits").first.click()
    assert accessibility_faults(page) == []

    page.get_by_label("down to").press("Enter")
    expect(page.get_by_text("The plan is saved.")).to_be_visible()
    assert director.get(f"{event.path}/plan/")["stages"][1]["ranks"] == {"per_group": [1, 2]}


def test_choosing_a_preset_reads_it_back_and_shows_its_house_rules(director, open_desk, server):
    page = open_desk(Event(director, 0))
    page.goto(f"{server.url}/desk/new/")
    page.get_by_label("Double elimination").check()
    page.get_by_label("How many will enter?").fill("16")
    expect(page.locator("[data-answer]")).to_contain_text("16 teams play a double-elimination bracket")
    expect(page.locator("[name=nello]:checked")).to_have_value("1")
    page.get_by_label("Hallettsville-style").check()
    expect(page.locator("[name=all_pass]:checked")).to_have_value("reshake")
    assert accessibility_faults(page) == []
