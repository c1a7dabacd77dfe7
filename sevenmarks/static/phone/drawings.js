// The word ALL, and tiles with real pips.

import { h } from "./dom.js";
import { range } from "./scoring.js";

const STROKES = ["M4 38 17 4", "M17 4 30 38", "M8 26H26", "M41 4V38", "M41 38H59", "M70 4V38", "M70 38H88"];
// Each end of a tile is a grid of three by three, numbered in reading order.
const PIP_PLACES = ["", "4", "26", "246", "0268", "02468", "023568"];

const picture = (name, width, height, ...shapes) =>
  h(`svg.${name}`, { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, shapes);

/** One stroke a mark. A game to more than seven spells the word again. */
export function tally(marks, target) {
  const stroke = (index, name) =>
    h("path", {
      class: name,
      d: STROKES[index % 7],
      pathLength: 1,
      transform: `translate(${100 * Math.floor(index / 7)})`,
    });
  const strokes = range(0, target - 1);
  return picture(
    "tally",
    100 * Math.ceil(target / 7) - 8,
    42,
    strokes.map((index) => stroke(index, "outline")),
    strokes.map((index) => stroke(index, index < marks ? "stroke drawn" : "stroke")),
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
