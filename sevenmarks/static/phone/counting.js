// The count that the bidders took: typed, or added up from their count tiles and tricks.

import { button, h } from "./dom.js";
import { tile } from "./drawings.js";
import { details, drafted } from "./entering.js";
import { choice, heading } from "./pieces.js";
import { countMakes, HAND_POINTS, range } from "./scoring.js";
import { capital, describeBid } from "./wording.js";

const COUNT_TILES = [
  [5, 5],
  [6, 4],
  [5, 0],
  [4, 1],
  [3, 2],
];
const TRICKS = 7;
const TILES_IN_A_TRICK = 4;

export function count(pad) {
  const hand = drafted(pad.draft);
  const { took, problem } = pad.draft.byTiles ? addedUp(pad.draft) : typed(pad.draft);
  const made = countMakes({ ...hand, took });
  const save = () => pad.enter({ ...hand, took, made: hand.contract && made });
  return [
    heading(pad, capital(describeBid(hand)), pad.table.names[hand.by]),
    pad.draft.byTiles ? tiles(pad) : [details(pad), h("p.last", "Count they took"), keypad(pad)],
    h(
      ".keys.saving",
      button(pad.draft.byTiles ? "Keypad" : "Tiles", () => pad.toggle("byTiles", true)),
      button(problem ?? `Took ${took}: ${made ? "made" : "set"}`, save, {
        class: "primary big",
        disabled: Boolean(problem),
        "aria-live": "polite",
      }),
    ),
  ];
}

function typed({ digits }) {
  if (!digits) return { problem: "Type the count" };
  return digits > HAND_POINTS ? { problem: `${digits}? A hand holds 42` } : { took: Number(digits) };
}

function keypad({ draft }) {
  const digits = draft.digits ?? "";
  const key = (label, after, attributes) =>
    button(label, () => Object.assign(draft, { digits: after }), { "data-repeats": true, ...attributes });
  // A third digit starts the number again.
  const digitKey = (digit) => key(digit, `${digits.length < 2 ? digits : ""}${digit}`);
  return h(
    ".keys.keypad",
    { role: "group", "aria-label": "Count they took" },
    range(1, 3).map(digitKey),
    key("Clear", "", { class: "clear" }),
    [...range(4, 9), 0].map(digitKey),
  );
}

function addedUp(draft) {
  const taken = COUNT_TILES.filter((ends) => draft[ends]);
  const { tricks } = draft;
  if (tricks === undefined) return { problem: "Tap their tricks" };
  if (taken.length > tricks * TILES_IN_A_TRICK) return { problem: "Too few tricks for that count" };
  const left = COUNT_TILES.length - taken.length;
  if (left > (TRICKS - tricks) * TILES_IN_A_TRICK) return { problem: "That many tricks hold more count" };
  return { took: taken.flat().reduce((sum, pips) => sum + pips, tricks) };
}

function tiles(pad) {
  const group = (look, label, buttons) => [
    h("p", label),
    h(`.keys.${look}`, { role: "group", "aria-label": label }, buttons),
  ];
  return [
    group(
      "count-tiles",
      "Count tiles they took",
      COUNT_TILES.map((ends) => choice(pad, ends, true, tile(...ends), { "aria-label": ends.join("-") })),
    ),
    group(
      "tricks",
      "Tricks they took",
      range(0, TRICKS).map((tricks) => choice(pad, "tricks", tricks, tricks)),
    ),
  ];
}
