from playwright.sync_api import expect

from tests.support.events import Event

LIST = """Shiner Spring Fling
1. Jim "The Hammer" Novak & Al Ruiz of Shiner
2. Mary Ann & Bob Hruska
3. Cy Janak - needs a partner
4. Ada Pohl & Bo Deitz
5. Ed Eck and Flo Fry (maybe)
Total"""


def test_questions_are_answered_and_names_mended_in_place(director, open_desk):
    event = Event(director, 0)
    page = open_desk(event, "teams/upload/")
    page.get_by_label("Or paste the list").fill(LIST)
    expect(page.get_by_role("alert")).to_contain_text("2 rows need your answer")
    page.get_by_label("The names in row 3").fill("Mary Ann Hruska & Bob Hruska")
    page.get_by_role("button", name="Leave out row 6").click()
    page.get_by_role("button", name="Put back row 6").wait_for()
    page.get_by_role("button", name="Leave out row 2").click()
    page.get_by_role("button", name="Put back row 2").click()
    page.get_by_role("button", name="Leave out row 2").wait_for()
    page.get_by_label("The names in row 5").fill("Ada Pohl & Bo Dietz")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Enter 3 teams").click()
    expect(page.get_by_text("Put 1 player in the hat")).to_be_visible()
    assert [each["name"] for each in event.entries()] == ["Novak & Ruiz", "Hruska & Hruska", "Pohl & Dietz"]
