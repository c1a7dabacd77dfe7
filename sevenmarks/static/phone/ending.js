// The end of a game: accepting it, disputing it, and two phones that disagree.

import { button, h } from "./dom.js";
import { handsAlike, other, result } from "./scoring.js";
import { dash, describeHand, plural } from "./wording.js";

const title = (words) => h("h2.verdict", { tabindex: -1 }, words);

export function ending(pad) {
  const { names, ownSide, afterGame } = pad.table;
  const { content, isSettled, inForce, isUnsent, weObject, theyObject } = pad.game;
  const { winner, score } = pad.result;
  const how = content.forfeit ? " by forfeit" : content.ended ? " on time" : "";
  const headline = title(winner ? `${names[winner]} win ${dash(score, winner)}${how}` : "Both sides forfeit");
  if (isSettled) return [headline, afterGame(pad)];

  const keepers = isUnsent ? ownSide : inForce.entered_by;
  const accepters = other(keepers ?? winner);
  const accept = (label) =>
    button(label, () => pad.write(content, null, { confirmed: true, replaced: pad.game.replaced }), {
      class: "primary big",
    });
  if (weObject || theyObject) {
    const advice = "Ask for the director, or mend the wrong hand from the menu.";
    const disputed = weObject ? "Disputed on this phone." : "Disputed on another phone.";
    return [headline, h("p.notice.warning", `${disputed} ${advice}`), !theyObject && accept("Accept it after all")];
  }
  const isOurTurn = accepters === ownSide;
  return [
    headline,
    h(
      "p",
      isOurTurn ? "Is that right?" : `Show this to ${names[accepters]}. They can accept here, or on their own phone.`,
    ),
    accept(isOurTurn ? "We accept" : `${names[accepters]} accept`),
    button("Dispute the score", () => pad.table.object(pad.number), { class: "danger" }),
  ];
}

export function disagreement(pad) {
  const { names, rules, sides, judge } = pad.table;
  const { conflict, inForce, isChallenger, isTeammatesChallenge } = pad.game;
  const [ours, theirs] = isChallenger ? [conflict.content, inForce.content] : [inForce.content, conflict.content];
  const at = ours.hands && theirs.hands && conflict.first_difference ? handsAlike(ours, theirs, rules) : null;
  const version = (whose, content) => {
    const score = dash(result(content, rules).score, sides[0]);
    const hand = content.hands?.[at];
    const length = content.hands ? `after ${plural(content.hands.length, "hand")}` : "as a final score";
    return h(
      "p.card",
      h("small", `${whose}: ${score} ${length}${content.ended ? ", on time" : ""} `),
      at !== null && (hand ? describeHand(hand, names) : `No hand ${at + 1}`),
    );
  };
  const giveWay = () => pad.write(theirs, ["Settled", "You took the other phone’s score"], { basedOn: inForce.sheet });
  return [
    title(at === null ? "The phones disagree" : `The phones disagree on hand ${at + 1}`),
    version("This phone", ours),
    version("The other phone", theirs),
    isTeammatesChallenge
      ? h("p.last", "The other phone is your partner’s. Give way on that one.")
      : button("Give way: use theirs", giveWay, { class: "primary big last" }),
    h(
      ".keys",
      button("Call the director", judge.call, { disabled: judge.isCalled }),
      !pad.result.winner && button("Play on for now", () => Object.assign(pad, { isPlayingOn: true })),
    ),
  ];
}
