// The end of a game: checking it, accepting it or disputing it.

import { button, h } from "./dom.js";
import { verdict } from "./pieces.js";
import { leader, other } from "./scoring.js";
import { dash } from "./wording.js";

export function ending(pad) {
  const { names, ownSide, afterGame, rules, release } = pad.table;
  const { content, isSettled, isBeingChecked, inForce, isUnsent, weObject, theyObject } = pad.game;
  const { winner, score } = pad.result;
  const how = content.forfeit ? " by forfeit" : content.ended ? " on time" : "";
  const outcome = winner ? `${names[winner]} win` : content.ended && "Level at";
  const headline = [
    verdict(outcome ? `${outcome} ${dash(score, winner)}${how}` : "Both sides forfeit"),
    winner && winner !== leader(score) && h("p", `Both sides reached ${rules.target}, so the last hand’s bidders win.`),
  ];
  if (isBeingChecked) {
    const advice = "Is that right? If not, press Undo now. It goes to the desk in a few seconds.";
    return [headline, h("p", advice), button("That is right", release, { class: "primary big last" })];
  }
  if (isSettled) return [headline, afterGame(pad)];

  const keepers = isUnsent ? ownSide : inForce.entered_by;
  const accepters = other(keepers ?? winner);
  const accept = (label) => button(label, () => pad.write(content, { confirmed: true }), { class: "primary big" });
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
