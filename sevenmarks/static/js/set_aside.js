// The slips that were not taken in. They stay listed, across reloads too, until someone deals with them.

const panel = document.querySelector("[data-set-aside]");
const [count, list, allSure] = ["[data-count]", "ol", "[data-all-sure]"].map((part) => panel.querySelector(part));
const STORED_AS = `set aside ${panel.dataset.setAside}`;
const ALARM_MS = 1500;
const [LOW_HZ, HIGH_HZ, NOTE_SECONDS] = [196, 523, 0.18];
let remedied = () => {};
let audio;
let alarm;

const stored = () => JSON.parse(localStorage.getItem(STORED_AS) ?? "[]");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function setAside(slip) {
  keep([{ ...slip, key: `${Date.now()} ${Math.random()}` }, ...stored()]);
  const mood = slip.isRepeat ? "repeat" : "refused";
  document.body.dataset.alarm = mood;
  clearTimeout(alarm);
  alarm = setTimeout(() => delete document.body.dataset.alarm, ALARM_MS);
  sound(slip.isRepeat ? [HIGH_HZ] : [LOW_HZ, LOW_HZ]);
}

/** A mistyped slip leaves the list when its game is typed rightly, and an unanswered one when it is typed again. */
export function forgetMended(game, saved) {
  const asTyped = ({ name, search, fields }) => [name, search, fields.a, fields.b].join("/");
  const isMended = (slip) =>
    slip.isUnanswered ? asTyped(slip) === asTyped(saved) : slip.isMendable && slip.game === game;
  keep(stored().filter((slip) => !isMended(slip)));
}

export function onRemedy(handler) {
  remedied = handler;
}

function sound(notes) {
  audio ??= new AudioContext();
  for (const [index, frequency] of notes.entries()) {
    const note = new OscillatorNode(audio, { type: "square", frequency });
    note.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination);
    const start = audio.currentTime + 1.5 * NOTE_SECONDS * index;
    note.start(start);
    note.stop(start + NOTE_SECONDS);
  }
}

function keep(slips) {
  localStorage.setItem(STORED_AS, JSON.stringify(slips));
  draw();
}

function settle(slip, remedy) {
  keep(stored().filter(({ key }) => key !== slip.key));
  if (remedy) remedied(slip, remedy.fields);
}

function button(textContent, press, className = "") {
  return element("button", { type: "button", className, textContent, onclick: press });
}

function item(slip) {
  const { name, fields, aside, href, remedies = [] } = slip;
  const actions = element("p", { className: "row" });
  actions.append(...remedies.map((remedy) => button(remedy.label, () => settle(slip, remedy))));
  if (href) actions.append(element("a", { href, textContent: "Open the match" }));
  actions.append(button("Dealt with", () => settle(slip), "plain"));
  const line = element("li", { className: `notice ${slip.isRepeat ? "warning" : "error"}` });
  line.append(
    element("strong", { textContent: `${name}, ${fields.a || "?"}–${fields.b || "?"}.` }),
    ` ${aside}`,
    actions,
  );
  return line;
}

function draw() {
  const slips = stored();
  const tooSoon = slips.filter((slip) => slip.isTooSoon).reverse();
  panel.hidden = !slips.length;
  count.textContent = slips.length;
  list.replaceChildren(...slips.map(item));
  const enterAll = () => {
    for (const slip of tooSoon) settle(slip, slip.remedies[0]);
  };
  allSure.hidden = tooSoon.length < 2;
  allSure.lastElementChild.replaceWith(button(`Enter those ${tooSoon.length} as typed`, enterAll));
}

// The second click of a double would land on whatever has moved up into the place of the slip just dealt with.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("a, button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
addEventListener("storage", draw);
draw();
