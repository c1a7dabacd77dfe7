// The ways out when two phones differ. None of them drops a hand that is not in dispute, unless it says so.

import { handsAlike, result } from "./scoring.js";

/** `[label, content]` for each way that comes to another score. `at` is the first hand that differs, if one does. */
export function settlements(ours, theirs, at, rules) {
  if (at === null) return [["Give way: use theirs", theirs]];
  const [agreed, ourLater, theirLater] = [
    ours.hands.slice(0, at),
    ours.hands.slice(at + 1),
    theirs.hands.slice(at + 1),
  ];
  const withHands = (hands) => ({ ...(hands.length > theirs.hands.length ? ours : theirs), hands });
  const areTheirsLonger = handsAlike({ hands: ourLater }, { hands: theirLater }, rules) === ourLater.length;
  const theirHand = theirs.hands.slice(at, at + 1);
  const ways = [
    [`Give way on hand ${at + 1}`, withHands([...agreed, ...theirHand, ...(areTheirsLonger ? theirLater : ourLater)])],
    ["Use all of theirs", theirs],
    ["Count both", withHands([...theirs.hands, ...ours.hands.slice(at)])],
  ];
  const outcome = (content) => JSON.stringify(result(content, rules).awards);
  const outcomes = [ours, ...ways.map(([, content]) => content)].map(outcome);
  const isValid = (content) => !content.ended || result(content, rules).winner;
  return ways.filter(([, content], index) => outcomes.indexOf(outcomes[index + 1]) === index + 1 && isValid(content));
}
