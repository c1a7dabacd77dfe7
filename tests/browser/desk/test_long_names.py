"""Long names wrap or shrink, and are never cut."""

from tests.support.events import KNOCKOUT, Event
from tests.support.pad import Pad
from tests.support.screens import HALL, PHONE

LONGEST = " & ".join(["Wolfeschlegelsteinhausen" * 3 + "bergdorf"] * 2)
NAMES = [LONGEST, "Hruska & Hruska (#12 Ann & Joe)", "Vanderschoot-Castellanos & Wojciechowski", LONGEST.upper()]
# Whether each name on show lies wholly within the page's width, and within every box around it.
WHOLE = """(names) => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), whole = {};
  while (texts.nextNode()) {
    const text = texts.currentNode, name = names.find((each) => text.data.includes(each));
    if (!name || !text.parentElement.checkVisibility()) continue;
    const range = new Range();
    range.selectNodeContents(text);
    const ink = range.getBoundingClientRect();
    // A line's box is a little taller than its letters.
    const slack = Number.parseFloat(getComputedStyle(text.parentElement).fontSize) / 4;
    whole[name] ??= true;
    for (let around = text.parentElement; around; around = around.parentElement) {
      if (getComputedStyle(around).display === "inline") continue;
      const box = around.getBoundingClientRect();
      whole[name] &&= ink.left > box.left - 1 && ink.right < box.right + 1;
      whole[name] &&= ink.top > box.top - slack && ink.bottom < box.bottom + slack;
    }
  }
  return whole;
}"""


def expect_whole(page, names):
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    assert page.evaluate(WHOLE, NAMES) == dict.fromkeys(names, True)


def test_no_name_is_cut_on_the_floor_the_projector_or_the_phone(server, director, open_desk, new_page):
    event = Event(director, teams=0, stages=KNOCKOUT)
    for seed, name in enumerate(NAMES, start=1):
        event.enter(f"Ann Long{seed}", f"Joe Long{seed}", name=name, seed=seed)
    event.advance()

    page = open_desk(event)
    expect_whole(page, NAMES)
    # The small tiles of a large event.
    page.locator(".tiles").evaluate("tiles => tiles.classList.remove('roomy')")
    expect_whole(page, NAMES)

    page.set_viewport_size(HALL["viewport"])
    page.goto(f"{server.url}/e/{event.slug}/projector/")
    for _ in ("tables", "bracket"):
        expect_whole(page, NAMES)
        page.keyboard.press("ArrowRight")

    pad = Pad.of_team(new_page({**PHONE, "viewport": {"width": 320, "height": 640}}), server, event.entry(1))
    pad.expect_heading("Who won the bid?")
    expect_whole(pad.page, [NAMES[0], NAMES[3]])
    pad.choose_side("a")
    expect_whole(pad.page, [NAMES[0]])
