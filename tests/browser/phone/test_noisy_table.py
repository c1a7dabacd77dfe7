"""Two to four phones that tap, undo, sleep, reload and lose the signal never leave a wrong score unquestioned.

The table knows its true score, and answers a question only where one of the answers gives that. `TABLES` says how many
seeds to try, counting from `FIRST_TABLE`.
"""

import os
import re
from collections import Counter
from random import Random

from tests.support.screens import PHONE

TABLES, FIRST_TABLE = int(os.environ.get("TABLES", "4")), int(os.environ.get("FIRST_TABLE", "0"))
# Each hand has a bid of its own, by which the table can tell whether a phone shows it.
BIDS, SLIP = range(30, 40), 41
# A phone talks to the desk only when the test says, so that the seed decides the order of everything.
WITHOUT_ITS_OWN_PACE = """
  window.setInterval = window.requestAnimationFrame = () => {};
  addEventListener("online", (event) => event.isTrusted && event.stopImmediatePropagation());
  const realFetch = fetch, underWay = new Set();
  window.fetch = (...request) => {
    const isLost = window.losesReplies;
    const whole = realFetch(...request).then(async (reply) => {
      const json = await reply.json().catch(() => null);
      if (isLost) throw new TypeError("Failed to fetch");
      return { status: reply.status, headers: reply.headers, json: async () => json };
    });
    const over = whole.catch(() => {}).then(() => underWay.delete(over));
    underWay.add(over);
    return whole;
  };
  window.quiet = async () => {
    do {
      await Promise.all(underWay);
      await new Promise((resume) => setTimeout(resume));
    } while (underWay.size);
  };
  window.press = (...starts) => {
    for (const start of starts) {
      const isIt = (each) => start.length > 1 ? each.textContent.startsWith(start) : each.dataset.side === start;
      const button = [...document.querySelectorAll("button:enabled")].find(isIt);
      if (!button) throw new Error(`No ${start} in: ${document.body.textContent.slice(0, 400)}`);
      button.click();
    }
  };
"""
ON_SHOW = """() => ({
  heading: document.querySelector(".step h2")?.textContent ?? "",
  buttons: [...document.querySelectorAll(".step button")].map((each) => each.textContent),
  score: Object.fromEntries([...document.querySelectorAll(".side")].map((side) =>
    [side.dataset.side, Number(side.querySelector(".score").textContent)])),
  last: document.querySelector(".read-back p")?.textContent ?? "",
  already: document.querySelector(".step .card")?.textContent ?? "",
})"""


class Phone:
    def __init__(self, table, side):
        self.page, self.side, self.is_asleep, self.is_offline = table.new_page(PHONE), side, False, False
        self.page.context.add_init_script(WITHOUT_ITS_OWN_PACE)
        self.page.goto(table.link(side))
        self.press("Keep score")

    def press(self, *starts):
        self.page.evaluate("starts => press(...starts)", starts)

    @property
    def shown(self):
        return self.page.evaluate(ON_SHOW)

    def talk(self, loses_replies=False):
        script = "lost => { losesReplies = lost; dispatchEvent(new Event('online')); return quiet() }"
        self.page.evaluate(script, loses_replies)

    def set_signal(self, has_signal):
        self.is_offline = not has_signal
        self.page.context.set_offline(self.is_offline)

    def reload(self):
        if self.is_offline:
            self.page.goto(self.page.url)
        else:
            self.page.reload()
        self.page.evaluate("quiet()")

    def has_a_question(self):
        shown = self.page.locator(".pad").text_content()
        return "The phones disagree" in shown or "has been counted once" in shown

    def answer(self, truth):
        """Gives whether it could."""
        shown, true = self.shown, "{}–{}".format(*(truth[side] for side in sorted("ab", reverse=self.side == "b")))
        right = [each for each in shown["buttons"] if each.endswith(f"Makes it {true}")]
        if shown["heading"].startswith("Is it"):
            right = ["Yes"] if shown["heading"].startswith(f"Is it {true} ") else right
        elif Counter(shown["score"]) == truth:
            return False
        if right:
            print("  answers", shown["heading"], right[0])
            self.press(right[0])
        return bool(right)

    def get_to_the_pad(self, truth):
        if self.shown["heading"].startswith("The phones disagree") and not self.answer(truth):
            self.press("Play on")
        if self.shown["heading"].startswith("Is it"):
            self.answer(truth)
        return self.shown["heading"] == "Who won the bid?"

    def enter(self, side, bid, truth):
        self.press(side, str(bid), "Made")
        if (shown := self.shown)["heading"] == "Is this the same hand?":
            is_in = bid != SLIP and (Counter(shown["score"]) == truth or f"bid {bid}:" in shown["already"])
            self.press(
                next(each for each in shown["buttons"] if each.startswith("Same hand")) if is_in else "It is a new"
            )


def story(sheets):
    def hands(sheet):
        return " ".join(f"{hand['by']}{hand['bid']}" for hand in sheet["content"]["hands"])

    return "\n".join(f"{each['verdict']}: {hands(each)}" for each in sheets)


def play(table, random):
    """Gives how it ended."""
    phones = [Phone(table, side) for side in "abab"[: random.randint(2, 4)]]
    truth, keeper = Counter(), phones[0]

    def let_time_pass():
        for phone in random.sample(phones, len(phones)):
            what = random.choice(["talks"] * 8 + ["nothing", "loses replies", "sleeps", "signal", "reloads"])
            print(" ", phones.index(phone), what)
            phone.is_asleep = what == "sleeps" or (phone.is_asleep and random.random() < 0.7)
            if what == "signal" or (phone.is_offline and random.random() < 0.3):
                phone.set_signal(phone.is_offline)
            elif what == "reloads":
                phone.reload()
            elif what != "nothing" and not phone.is_asleep:
                phone.talk(loses_replies=what == "loses replies")

    def blunder(phone):
        if random.random() < 0.3 and "Hand" in phone.shown["last"]:
            phone.press("Menu", "Swap sides")
        else:
            phone.enter(random.choice("ab"), SLIP, truth)
        if random.random() < 0.6:
            phone.talk(loses_replies=random.random() < 0.3)
            let_time_pass()
        if re.search(rf"(swapped|Hand \d+) · by you: (Every|.* bid {SLIP})", phone.shown["last"]):
            phone.press("Undo")

    for bid in BIDS:
        if random.random() < 0.3 and (phone := random.choice(phones)).get_to_the_pad(truth):
            print(phones.index(phone), "blunders")
            blunder(phone)
            let_time_pass()
        keeper = keeper if random.random() < 0.6 else random.choice(phones)
        others = [each for each in phones if each is not keeper]
        if not (ready := [each for each in [keeper, *random.sample(others, 1)] if each.get_to_the_pad(truth)]):
            break
        side = random.choice("ab")
        truth[side] += 1
        for phone in ready[: random.choice([1, 1, 2])]:
            if phone is ready[0] or phone.shown["heading"] == "Who won the bid?":
                print(phones.index(phone), "enters", side, bid)
                phone.enter(side, bid, truth)
                let_time_pass()

    for phone in phones:
        phone.set_signal(True)
        phone.reload()
    for _ in range(8):
        for phone in phones * 2:
            phone.talk()
        if not any(phone.has_a_question() and phone.answer(truth) for phone in phones):
            break
    is_open = any(phone.has_a_question() for phone in phones)
    scores = [Counter(table.match["games"][0]["score"]), *(Counter(phone.shown["score"]) for phone in phones)]
    for phone in phones:
        phone.page.context.close()
    assert is_open or scores == [truth] * len(scores), story(table.sheets)
    return "open question" if is_open else "true score"


def test_a_noisy_table_ends_in_its_true_score_or_an_open_question(new_table, record_property):
    endings = Counter()
    for seed in range(FIRST_TABLE, FIRST_TABLE + TABLES):
        print("Table", seed)
        endings[play(new_table(rules={"target": 21}), Random(seed))] += 1
    record_property("endings", dict(endings))
    assert endings["true score"] >= TABLES / 3
