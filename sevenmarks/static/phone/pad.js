// The pad: the score, the last hand read back, and whichever step is in hand.

import { count } from "./counting.js";
import { button, h } from "./dom.js";
import { tally } from "./drawings.js";
import { disagreement, ending } from "./ending.js";
import { outcome, penalty, query, theBid, whoBid } from "./entering.js";
import { finalScore, onTime } from "./finals.js";
import { judge, menu, rules, shaker } from "./menu.js";
import { notice } from "./pieces.js";
import { byMarks } from "./scoring.js";
import { describeHand } from "./wording.js";

const LONG_NAME = 28;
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
  judge,
  rules,
  shaker,
};

/** The second argument is what surrounds a game. `leave` is the way out of it, where there is one. */
export function padScreen(pad, { title, subtitle, notices, footer, leave }) {
  const step = pad.step ?? pad.stage;
  const key = `${pad.number}/${step}/${pad.trail.length}/${Boolean(pad.game.isSettled)}`;
  const isLong = Object.values(pad.table.names).some((name) => name.length > LONG_NAME);
  const showDispute = button("Show", () => Object.assign(pad, { isPlayingOn: false }));
  const openMenu = () => {
    pad.trail = [];
    pad.go("menu");
  };
  const nodes = h(
    ".pad",
    { key: "pad", class: `${pad.step ? "in-step" : ""} ${isLong ? "long-names" : ""}` },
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

function lastEntry({ game: { content }, table: { names, rules }, hands, news }) {
  if (!content.hands)
    return content.score ? ["Final score only", "No hands were entered"] : ["Forfeit", "Entered at the desk"];
  if (content.ended) return ["Ended on time", `After hand ${hands.length}`];
  if (news) return news;
  if (!hands.length) return ["No hands yet", `Game is ${rules.target} ${rules.scoring}`];
  return [`Hand ${hands.length}`, describeHand(hands[hands.length - 1], names)];
}

function readBack(pad) {
  const { content, isLocked } = pad.game;
  const [label, words] = lastEntry(pad);
  return h(
    ".read-back",
    { key: "read-back" },
    h("p", { id: "read-back", role: "status" }, h("small", label, h("span.unseen", ": ")), words),
    !isLocked && button("Undo", () => pad.undo(), { disabled: !pad.hands.length && !content.score }),
  );
}
