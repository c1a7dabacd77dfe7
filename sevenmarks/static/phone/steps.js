// What has been done to a game, in words, and what Undo would put back. The list follows `scoring/steps.py`.

import { sameHands, sharedHands, spliceHands, swapSides } from "./edits.js";
import { dash, describeHand } from "./wording.js";

const MOST_STEPS = 20;
const lengthOf = ({ hands }) => hands?.length ?? null;

/** The last step, unless hands have been added since. */
export const lastStep = ({ steps = [], content }) => steps.slice(-1).find(({ hands }) => hands === lengthOf(content));

/** `steps` and `undone`, once `game` has been given this content. */
export function stepsAfter(game, content, isUndo) {
  const { steps = [], content: before } = game;
  if (isUndo) return { steps: lastStep(game) ? steps.slice(0, -1) : steps, undone: before };
  const isSame = (field) => before[field] === content[field];
  const onlyAdds =
    before.hands &&
    content.hands &&
    sharedHands(before, content) === before.hands.length &&
    ["ended", "first_shaker", "second_shaker"].every(isSame);
  const isAcceptance = before === content;
  const step = { before, hands: lengthOf(content), by_desk: false };
  return { steps: onlyAdds || isAcceptance ? steps : [...steps, step].slice(-MOST_STEPS), undone: null };
}

/** The content before the last thing done. The desk's own changes are not the table's to undo. */
export function beforeLast(game) {
  const [step, { content }] = [lastStep(game), game];
  if (step) return step.by_desk ? null : step.before;
  if (content.ended && content.hands) return spliceHands(content, 0, 0);
  return content.hands?.length ? spliceHands(content, content.hands.length - 1, 1) : null;
}

/** A change as `[what Undo calls it, a heading, the words under that]`. */
export function nameChange(before, after, { names, sides }) {
  const [had, has] = [lengthOf(before), lengthOf(after)];
  const at = sharedHands(before, after);
  const about = (name, done, { hands }) => [name, `Hand ${at + 1}${done}`, describeHand(hands[at], names)];
  if (after.forfeit) return ["the forfeit", "Forfeit", "Recorded by the director"];
  if (after.score) return ["final score", "Final score", `${dash(after.score, sides[0])}, with no hands listed`];
  if (had === null) return ["the change", "Final score replaced", "The hands are listed again"];
  if (sameHands(before, after)) {
    if (after.ended && !before.ended) return ["end on time", "Ended on time", `After hand ${has}`];
    if (before.ended && !after.ended) return ["the change", "Time taken back", "The game goes on"];
    return ["the shake", "The shake was set", has ? describeHand(after.hands[has - 1], names) : "No hands yet"];
  }
  if (sameHands(swapSides(before), after)) return ["the swap", "Sides swapped", "Every hand changed sides"];
  const without = (content) => spliceHands(content, at, 1);
  if (has > had && sameHands(before, without(after))) return about(`hand ${at + 1}`, at < had ? " put in" : "", after);
  if (has < had && sameHands(without(before), after)) return about("the removal", " removed", before);
  if (has === had && sameHands(without(before), without(after))) return about("the mend", " mended", after);
  return [
    "the change",
    at === had ? `Hands ${at + 1}–${has}` : "Several hands changed",
    has ? describeHand(after.hands[has - 1], names) : "No hands",
  ];
}
