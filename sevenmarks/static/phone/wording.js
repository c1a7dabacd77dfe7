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

export function describeBid({ bid, contract, trump }) {
  const trumps = trump === "follow-me" ? ", follow-me" : trump ? ` in ${trump}` : "";
  return contract ? `bid ${bid} ${contract}${trumps}` : `bid ${bid}${trumps}`;
}

export function describeHand(hand, names) {
  if (hand.passed) return "All four passed";
  if (hand.amount)
    return `${names[hand.against]} were penalised ${hand.amount}${hand.reason ? ": " : ""}${hand.reason ?? ""}`;
  const onBid = hand.bid ? ` on a bid of ${hand.bid}` : "";
  if (hand.penalty) return `${names[hand.against]} ${OFFENCES[hand.penalty]}${onBid}`;
  const count = hand.took === undefined ? "" : `, took ${hand.took}`;
  return `${names[hand.by]} ${describeBid(hand)}${count}: ${isMade(hand) ? "made" : "set"}`;
}

/** A first name, unless another of these players shares it. */
export function shortName(players, seat) {
  const firsts = players.map((name) => name.split(" ")[0]);
  const isClear = firsts.filter((first) => first === firsts[seat]).length === 1 && !firsts[seat].endsWith(",");
  return isClear ? firsts[seat] : players[seat];
}
