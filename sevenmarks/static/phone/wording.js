// Hands and scores in the players' own words.

import { isMade } from "./scoring.js";

export const OFFENCES = {
  renege: "reneged",
  "table-talk": "talked across the table",
  "out-of-turn": "played out of turn",
};

export const capital = (words) => words[0].toUpperCase() + words.slice(1);
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const dash = (score, first) => (first === "b" ? `${score.b}–${score.a}` : `${score.a}–${score.b}`);
export const handNumbers = (first, last) => (first === last ? `hand ${last}` : `hands ${first}–${last}`);

export function describeBid({ by, bid, contract, trump }, names) {
  const trumps = trump === "follow-me" ? ", follow-me" : trump ? ` in ${trump}` : "";
  return `${names[by]} bid ${bid}${contract ? ` ${contract}` : ""}${trumps}`;
}

export function describeHand(hand, names) {
  if (hand.passed) return "All four passed";
  if (hand.penalty)
    return `${names[hand.against]} ${OFFENCES[hand.penalty]}${hand.bid ? ` on a bid of ${hand.bid}` : ""}`;
  const count = hand.took === undefined ? "" : `, took ${hand.took}`;
  return `${describeBid(hand, names)}${count}: ${isMade(hand) ? "made" : "set"}`;
}

/** A first name, unless another player at the table shares it. */
export function shortName(players, seat) {
  const firsts = players.map((name) => name.split(" ")[0]);
  const isClear = firsts.filter((first) => first === firsts[seat]).length === 1 && !firsts[seat].endsWith(",");
  return isClear ? firsts[seat] : players[seat];
}
