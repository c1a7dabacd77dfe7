// The pad: the score, the last hand read back, and whichever step is in hand.

import { count } from "./counting.js";
import { button, h } from "./dom.js";
import { tally } from "./drawings.js";
import { disagreement, ending } from "./ending.js";
import { outcome, penalty, query, theBid, whoBid } from "./entering.js";
import { finalScore, onTime } from "./finals.js";
import { menu, rules, shaker } from "./menu.js";
import { notice } from "./pieces.js";
import { byMarks } from "./scoring.js";
import { describeHand } from "./wording.js";

const STEPS = {
  who: whoBid,
  mend: whoBid,
  bid: theBid,
  outcome,
  count,
  penalty,
  query,
  final: finalScore,
  time: onTime,
  ending,
  disagreement,
  menu,
  rules,
  shaker,
};

function stepOf(pad) {
  const isOver = pad.result.winner || pad.game.content.forfeit;
  if (!pad.game.conflict) pad.isPlayingOn &&= pad.game.isUnsent;
  if (pad.game.conflict && (isOver || !pad.isPlayingOn)) return pad.step ?? "disagreement";
  return pad.step ?? (isOver ? "ending" : "who");
}

/** `frame` holds what surrounds a game: `title`, `subtitle`, `notices`, `footer`, and `leave` where there is a way out. */
export function padScreen(pad, { title, subtitle, notices, footer, leave }) {
  const step = stepOf(pad);
  const key = `${pad.number}/${step}/${pad.trail.length}/${Boolean(pad.game.isSettled)}`;
  const showDispute = button("Show", () => Object.assign(pad, { isPlayingOn: false }));
  const openMenu = () => {
    pad.trail = [];
    pad.go("menu");
  };
  const nodes = h(
    ".pad",
    { key: "pad", "data-step": step },
    h(
      "header",
      leave && button("‹", leave, { class: "quiet leave", "aria-label": "Your matches" }),
      h("div", h("h1", { tabindex: -1 }, title), subtitle && h("p", subtitle)),
      button("Menu", openMenu, { class: "quiet" }),
    ),
    !pad.step && [
      notices,
      step === "who" && pad.game.conflict && notice("warning", "The phones disagree.", showDispute),
    ],
    h(
      ".board",
      { key: "board" },
      pad.table.sides.map((side) => sideScore(pad, side)),
    ),
    !pad.step && step !== "disagreement" && readBack(pad),
    h("section.step", { key }, STEPS[step](pad)),
    footer,
  );
  return { key, nodes: [nodes], back: pad.step ? () => pad.back() : leave };
}

function sideScore({ table, result }, side) {
  const { target, scoring } = table.rules;
  const score = result.score[side];
  return h(
    ".side",
    { "data-side": side, class: result.winner === side && "winner" },
    h("b.name", table.names[side]),
    byMarks(table.rules)
      ? tally(score, target)
      : h(".to-go", { "aria-hidden": true }, `of ${target}`, h("progress", { value: score, max: target })),
    h("b.score", score),
    h("span.unseen", scoring),
  );
}

function readBack(pad) {
  const { content, isLocked } = pad.game;
  const { names, rules } = pad.table;
  const played = pad.hands.length;
  let words = `No hands yet. Game is ${rules.target} ${rules.scoring}.`;
  if (!content.hands) words = content.score ? "Final score only" : "Entered at the desk";
  else if (content.ended) words = `Time was called after hand ${played}`;
  else if (played) words = `Hand ${played}: ${describeHand(pad.hands[played - 1], names)}`;
  return h(
    ".read-back",
    { key: "read-back" },
    h("p", { role: "status" }, (content.hands && pad.news) || words),
    !isLocked && button("Undo", () => pad.undo(), { disabled: !played && !content.score }),
  );
}
