// A pile of paper by keyboard. No key waits for the server: the next slip can be typed while this one saves.

const form = document.getElementById("pile");
const { table, a, b, winner, by_clock: byClock } = form.elements;
const [title, note, error, winnerLine] = ["title", "note", "error", "winner"].map((name) =>
  form.querySelector(`[data-${name}]`),
);
const log = document.querySelector("[data-log]");
const NO_ANSWER = { error: "Seven Marks did not answer. Check that it is running and that you are signed in." };

// The match at the typed table: a promise, and its answer once that has come.
let lookUp = null;
let found = null;
// Requests go in order, so that a table typed twice is looked up after its first score is in.
let queue = Promise.resolve();
let unsaved = 0;

function inTurn(work) {
  queue = queue.then(work);
  return queue;
}

async function ask(address, options) {
  try {
    return await (await fetch(address, { cache: "no-store", ...options })).json();
  } catch {
    return NO_ANSWER;
  }
}

function say(element, words, href, link = "Open the match") {
  element.hidden = !words;
  element.textContent = words ?? "";
  if (href) element.append(" ", Object.assign(document.createElement("a"), { href, textContent: link }));
}

function show(match) {
  found = match;
  title.textContent = match?.title ?? "";
  for (const [index, { labels }] of [a, b].entries()) {
    labels[0].textContent = match?.names?.[index] ?? labels[0].dataset.blank;
  }
  say(note, match?.note);
  say(error, match?.error, match?.error && match.href);
}

function findTable() {
  const query = new URLSearchParams(location.search);
  query.set("table", table.value);
  const asked = inTurn(() => ask(`${form.dataset.lookUp}?${query}`));
  lookUp = asked;
  asked.then((match) => {
    if (lookUp !== asked) return;
    show(match);
    if (match.error && !a.value) table.select();
  });
  return asked;
}

function startAgain() {
  form.reset();
  lookUp = null;
  winnerLine.hidden = true;
  show(null);
  table.focus();
}

function needsWinner(match, first, second) {
  return (
    Boolean(match?.winnerNeededAt) && Math.min(first, second) >= match.winnerNeededAt && !byClock.closest("[hidden]")
  );
}

function save() {
  const [asked, typed] = [lookUp ?? findTable(), new FormData(form)];
  const line = log.insertBefore(document.createElement("li"), log.firstChild);
  const numbers = table.value.match(/\d+/g) ?? [];
  const slip = numbers.length === 2 ? `#${numbers.join(" v #")}` : `Table ${table.value}`;
  line.textContent = `${slip}: saving…`;
  unsaved += 1;
  startAgain();
  inTurn(async () => {
    const match = await asked;
    const body = new URLSearchParams({ ...Object.fromEntries(typed), ...match.seen });
    body.set("winner", { 1: "a", 2: "b" }[typed.get("winner").trim()] ?? "");
    const reply = match.error ? match : await ask(match.save, { method: "POST", body });
    unsaved -= 1;
    line.className = reply.error ? "notice error" : "notice success";
    const notSaved = `${slip}, ${typed.get("a")}–${typed.get("b")}, was not saved.`;
    line.dataset.save = match.save ?? "";
    if (!reply.error) {
      for (const refused of log.querySelectorAll(".error")) if (refused.dataset.save === match.save) refused.remove();
      say(line, `${slip}: ${reply.saved}`, match.href, "Correct it");
      for (const call of reply.calls ?? []) {
        line.append(Object.assign(document.createElement("strong"), { textContent: call }));
      }
    } else if (table.value) {
      say(line, `${notSaved} ${reply.error}`, match.href);
    } else {
      say(line, notSaved);
      putBack(typed, match, reply.error);
    }
  });
}

function putBack(typed, match, words) {
  for (const box of [table, a, b, winner]) box.value = typed.get(box.name);
  byClock.checked = typed.has("by_clock");
  lookUp = match.error ? null : Promise.resolve(match);
  show({ ...match, error: words });
  winnerLine.hidden = !needsWinner(match, a.value, b.value);
  (match.error ? table : winnerLine.hidden ? a : winner).select();
}

function moveOn(box) {
  if (!box.value.trim()) return;
  if (box === table) {
    findTable();
    a.select();
  } else if (box === a) {
    b.select();
  } else if (box === b && needsWinner(found, a.value, b.value)) {
    winnerLine.hidden = false;
    winner.select();
  } else {
    save();
  }
}

form.addEventListener("keydown", async (event) => {
  const key = event.key.toLowerCase();
  if (key === "escape") return startAgain();
  if (!event.target.matches("[inputmode]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const isEntering = !byClock.closest("[hidden]");
  if (key === "enter" || (event.target === a && [" ", "-"].includes(key))) {
    event.preventDefault();
    moveOn(event.target);
  } else if (key === "c" && isEntering) {
    event.preventDefault();
    byClock.checked = !byClock.checked;
  } else if (key === "h" && isEntering) {
    event.preventDefault();
    const match = await (lookUp ?? findTable());
    if (match.hands) location.assign(match.hands);
  }
});
table.addEventListener("input", () => {
  lookUp = null;
  show(null);
});
a.addEventListener("focus", () => table.value && !lookUp && findTable());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
