// The word ALL, and tiles with real pips.

import { h } from "./dom.js";
import { range } from "./scoring.js";

const STROKES = ["m4 38l13-34", "m17 4l13 34", "m8 26h18", "m41 4v34", "m41 38h18", "m70 4v34", "m70 38h18"];
// Each end of a tile is a grid of three by three, numbered in reading order.
const PIP_PLACES = ["", "4", "26", "246", "0268", "02468", "023568"];

const picture = (name, width, height, ...shapes) =>
  h(`svg.${name}`, { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, shapes);

/** One stroke a mark. A game to more than seven spells the word again. */
export function tally(marks, target) {
  const strokes = range(0, target - 1).map((index) => `M${100 * Math.floor(index / 7)} 0${STROKES[index % 7]}`);
  return picture(
    "tally",
    100 * Math.ceil(target / 7) - 8,
    42,
    h("path.outline", { d: strokes.join("") }),
    strokes.slice(0, marks).map((d) => h("path.drawn", { d, pathLength: 1 })),
  );
}

const pips = (count, end) =>
  [...PIP_PLACES[count]]
    .map((place) => `M${10 + 9 * (place % 3)} ${36 * end + 10 + 9 * Math.floor(place / 3)}h0`)
    .join("");

/** A standing tile, or with one number a single end. */
export function tile(...ends) {
  const height = 36 * ends.length;
  return picture(
    "domino",
    38,
    height + 2,
    h("rect", { x: 1, y: 1, width: 36, height, rx: 5 }),
    ends.length > 1 && h("path", { d: "M6 37H32" }),
    h("path.pips", { d: ends.map(pips).join("") }),
  );
}
