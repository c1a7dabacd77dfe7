// What only the table can say: whether two phones mean the same hand, and which is right.

import { button, h } from "./dom.js";
import { spliceHands } from "./edits.js";
import { heading, verdict } from "./pieces.js";
import { award, handsAlike, result } from "./scoring.js";
import { settlements } from "./settling.js";
import { dash, describeHand, handNumbers, plural } from "./wording.js";

const scoreOf = ({ table }, content) => dash(result(content, table.rules).score, table.sides[0]);
const leadingTo = (pad, label, content) => [label, h("small", ` Makes it ${scoreOf(pad, content)}`)];

/** A hand was entered here, and the last one was not. */
export function query(pad) {
  const { names, rules } = pad.table;
  const { hand } = pad.draft;
  const { content } = pad.game;
  const last = pad.hands.length - 1;
  const [ours, theirs] = [hand, pad.hands[last]].map((each) => JSON.stringify(award(each, rules)));
  // Made from no sheet, these cannot pass as a mend, and the other phone cannot undo the hand unawares.
  const contradict = () => pad.write(spliceHands(content, last, 1, hand), { basedOn: null });
  const agree = () => pad.write(content, { basedOn: null });
  return [
    heading(pad, "Is this the same hand?"),
    h("p.card", h("small", `Already in, as hand ${last + 1} `), describeHand(pad.hands[last], names)),
    h("p.card", h("small", "You entered "), describeHand(hand, names)),
    ours === theirs
      ? button("Same hand: count it once", agree, { class: "primary big last" })
      : h(".keys.last", button("Same hand: theirs is right", agree), button("Same hand: mine is right", contradict)),
    button(`It is a new hand, number ${last + 2}`, () => pad.append(hand)),
  ];
}

/** This phone was behind, and what it sent looked like hands that another had entered. */
export function overlap(pad) {
  const { content, overlaps } = pad.game;
  const hands = overlaps.map((message) => message.content.hands.slice(-1)[0]);
  const numbers = overlaps.map((message) => message.content.hands.length);
  const added = spliceHands(content, pad.hands.length, 0, ...hands);
  const answer = (isRight) => () => {
    pad.table.answered(overlaps);
    for (let length = pad.hands.length + 1; !isRight && length <= added.hands.length; length++) {
      pad.table.write(pad.number, { ...added, hands: added.hands.slice(0, length) }, { isNewHand: true });
    }
  };
  const which = handNumbers(Math.min(...numbers), Math.max(...numbers));
  return [
    verdict(`Is it ${scoreOf(pad, content)} after ${plural(pad.hands.length, "hand")}?`),
    h("p", `This phone and another both entered ${which}, which has been counted once.`),
    h("p.card", h("small", "You last entered "), describeHand(hands[hands.length - 1], pad.table.names)),
    button("Yes, that is the score", answer(true), { class: "primary big last" }),
    !pad.result.isOver && button(leadingTo(pad, "No, count mine too", added), answer(false)),
  ];
}

export function disagreement(pad) {
  const { names, rules, judge } = pad.table;
  const { conflict, inForce, isChallenger, isTeammatesChallenge } = pad.game;
  const [ours, theirs] = isChallenger ? [conflict.content, inForce.content] : [inForce.content, conflict.content];
  const at = ours.hands && theirs.hands && conflict.first_difference ? handsAlike(ours, theirs, rules) : null;
  const version = (whose, content) => {
    const hand = content.hands?.[at];
    const length = content.hands ? `after ${plural(content.hands.length, "hand")}` : "as a final score";
    return h(
      "p.card",
      h("small", `${whose}: ${scoreOf(pad, content)} ${length}${content.ended ? ", on time" : ""} `),
      at !== null && (hand ? describeHand(hand, names) : `No hand ${at + 1}`),
    );
  };
  const way = ([label, content], index) => {
    // If a later hand still differs, a challenger's sheet must not replace the keeper's.
    const stillDiffers = isChallenger && at !== null && handsAlike(theirs, content, rules) < theirs.hands.length;
    const settle = () => {
      pad.table.answered(pad.game.overlaps);
      pad.write(content, stillDiffers ? { basedOn: null } : { basedOn: inForce.sheet, intent: "give-way" });
    };
    return button(leadingTo(pad, label, content), settle, { class: index ? null : "primary last" });
  };
  const [usual, ...others] = settlements(ours, theirs, at, rules).map(way);
  return [
    verdict(at === null ? "The phones disagree" : `The phones disagree on hand ${at + 1}`),
    version("This phone", ours),
    version("The other phone", theirs),
    isTeammatesChallenge
      ? h("p.last", "The other phone is your partner’s. Give way on that one.")
      : [usual, others.length > 0 && h(".keys.minor", others)],
    h(
      ".keys.minor",
      button("Call the director", judge.call, { disabled: judge.isCalled }),
      !pad.result.isOver && button("Play on for now", () => Object.assign(pad, { isPlayingOn: true })),
    ),
  ];
}
