// Changes to a sheet. Each gives a new sheet, and leaves the old one alone.

import { other } from "./scoring.js";

/** Any change to the hands takes back a call of time, which may no longer leave a leader. */
export function spliceHands({ ended, ...content }, index, removed, ...added) {
  const hands = [...content.hands];
  hands.splice(index, removed, ...added);
  return { ...content, hands };
}

export function swapSides(content) {
  const swap = ({ seat, ...hand }) => {
    if (hand.by) return { ...hand, by: other(hand.by) };
    return hand.against && !hand.amount ? { ...hand, against: other(hand.against) } : hand;
  };
  return { ...content, hands: content.hands.map(swap) };
}

/** The seat that shakes a hand, counted from 0; null until someone has said. */
export function shakerOf({ first_shaker: first, second_shaker: second = first + 1 }, index) {
  return first === undefined ? null : (((first + (second - first) * index) % 4) + 4) % 4;
}

/** The director's penalty is no hand, and does not pass the shake on. */
export const shakes = ({ hands }) => hands.filter((hand) => !hand.amount).length;

export function withShakers(content, now, next) {
  const fromNow = { first_shaker: now, second_shaker: next };
  const played = shakes(content);
  return { ...content, first_shaker: shakerOf(fromNow, -played), second_shaker: shakerOf(fromNow, 1 - played) };
}

/** A new game, in which the shake goes on round the table from the game before. */
export function blankAfter(earlier) {
  if (earlier?.first_shaker === undefined) return { hands: [] };
  const played = shakes(earlier);
  return withShakers({ hands: [] }, shakerOf(earlier, played), shakerOf(earlier, played + 1));
}

/** The server may spell the same hand with its fields in another order. */
export const sameHand = (one, another) =>
  Boolean(one && another) && Object.keys({ ...one, ...another }).every((field) => one[field] === another[field]);

export function sharedHands(one, another) {
  const hands = one.hands ?? [];
  const differs = hands.findIndex((hand, index) => !sameHand(hand, another.hands?.[index]));
  return differs < 0 ? hands.length : differs;
}

export const sameHands = (one, another) =>
  one.hands.length === another.hands.length && sharedHands(one, another) === one.hands.length;
