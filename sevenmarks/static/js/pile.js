// A pile of paper by keyboard, for a typist who does not look up. Every slip takes the same keys, good or bad:
// no key waits for the server, and no answer moves the cursor or touches a box.

import { forgetMended, onRemedy, setAside } from "./set_aside.js";

const form = document.getElementById("pile");
const { table, a, b, by_clock: byClock } = form.elements;
const [title, note] = ["title", "note"].map((name) => form.querySelector(`[data-${name}]`));
const log = document.querySelector("[data-log]");
const isEntering = !byClock.closest("[hidden]");
const NO_ANSWER = {
  aside: "Seven Marks did not answer. Check that it is running and that you are signed in.",
  isUnanswered: true,
};
// A whole slip on one line, as in “2 7 3” or “4 17 7 3”.
const WHOLE_SLIP = /^(\d+(?: +\d+)?) +(\d+)[ -]+(\d+)$/;

// A promise of the match at the typed table.
let lookUp = null;
// Requests go in order, so that a table typed twice is looked up after its first score is in.
let queue = Promise.resolve();
let unsaved = 0;

function inTurn(work) {
  queue = queue.then(work);
  return queue;
}

async function ask(search, options) {
  try {
    return await (await fetch(`${form.dataset.slip}?${search}`, { cache: "no-store", ...options })).json();
  } catch {
    return NO_ANSWER;
  }
}

function show(match) {
  title.textContent = match?.title ?? "";
  for (const [index, { labels }] of [a, b].entries()) {
    labels[0].textContent = match?.names?.[index] ?? labels[0].dataset.blank;
  }
  note.textContent = match?.aside ?? match?.note ?? "";
  note.hidden = !note.textContent;
}

function findTable() {
  const search = new URLSearchParams(location.search);
  search.set("table", table.value);
  const asked = inTurn(() => ask(search));
  lookUp = asked;
  asked.then((match) => lookUp === asked && show(match));
  return asked;
}

function startAgain() {
  form.reset();
  lookUp = null;
  show(null);
  table.focus();
}

function finishSlip() {
  const [asked, typed] = [lookUp ?? findTable(), new FormData(form)];
  typed.delete("csrfmiddlewaretoken");
  const numbers = table.value.match(/\d+/g) ?? [];
  const name = numbers.length === 2 ? `#${numbers.join(" v #")}` : `Table ${table.value}`;
  startAgain();
  send({ name, search: location.search.slice(1), fields: Object.fromEntries(typed) }, asked);
}

function send(slip, asked) {
  const line = log.insertBefore(document.createElement("li"), log.firstChild);
  line.textContent = `${slip.name}: saving…`;
  unsaved += 1;
  inTurn(async () => {
    const match = await asked;
    const fields = { ...slip.fields, ...match?.shown };
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
    const reply = match?.isUnanswered ? match : await ask(slip.search, { method: "POST", body });
    unsaved -= 1;
    if (reply.aside) {
      line.remove();
      // Sent later, a bare table number could mean another match.
      const retry = reply.isUnanswered && fields.match && { remedies: [{ label: "Send it again", fields: {} }] };
      setAside({ ...slip, fields, ...reply, ...retry });
    } else {
      showSaved(line, slip, reply);
      forgetMended(reply.game, slip);
    }
  });
}

function showSaved(line, slip, { saved, href, calls = [] }) {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  line.className = "notice success";
  line.replaceChildren(`${slip.name}: ${saved} `, element("a", { href, textContent: "Correct it" }));
  line.append(...calls.map((textContent) => element("strong", { textContent })));
}

function moveOn(box) {
  if (box === b) return finishSlip();
  if (box === a) return b.select();
  const whole = table.value.trim().match(WHOLE_SLIP);
  if (whole) {
    [table.value, a.value, b.value] = whole.slice(1);
    finishSlip();
  } else if (table.value.trim()) {
    findTable();
    a.select();
  }
}

async function openHands() {
  const match = await (lookUp ?? findTable());
  if (match.hands) await queue.then(() => location.assign(match.hands));
}

form.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "escape") return startAgain();
  if (!event.target.matches("[inputmode]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "enter" || (event.target === a && a.value && [" ", "-"].includes(key))) {
    // A key that is held down is pressed once.
    if (!event.repeat) moveOn(event.target);
  } else if (key === "c" && isEntering) {
    byClock.checked = !byClock.checked;
  } else if (key === "h" && isEntering) {
    openHands();
  } else {
    return;
  }
  event.preventDefault();
});
// After a click elsewhere on the page, the next slip's first figure still starts a slip.
document.addEventListener("keydown", (event) => {
  if (/^\d$/.test(event.key) && !event.target.matches("input:not([type=checkbox]), textarea")) {
    ([table, a].find((box) => !box.value) ?? b).focus();
  }
});
table.addEventListener("input", () => {
  lookUp = null;
  show(null);
});
a.addEventListener("focus", () => table.value && !lookUp && findTable());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (table.value.trim()) finishSlip();
});
onRemedy(({ name, search, fields }, added) => {
  send({ name, search, fields: { ...fields, ...added } });
  table.focus();
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
