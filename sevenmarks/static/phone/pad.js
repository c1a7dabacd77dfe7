// The pad: the score, the last hand read back, and whichever step is in hand.

import { count } from "./counting.js";
import { button, h } from "./dom.js";
import { tally } from "./drawings.js";
import { ending } from "./ending.js";
import { outcome, penalty, theBid, whoBid } from "./entering.js";
import { finalScore, onTime } from "./finals.js";
import { judge, menu, rules, shaker } from "./menu.js";
import { notice } from "./pieces.js";
import { disagreement, overlap, query } from "./questions.js";
import { byMarks } from "./scoring.js";
import { beforeLast, lastStep, nameChange } from "./steps.js";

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
  overlap,
  menu,
  judge,
  rules,
  shaker,
};

/** The second argument is what surrounds a game. `leave` is the way out of it, where there is one. */
export function padScreen(pad, { title, subtitle, notices, footer, leave }) {
  const step = pad.step ?? pad.stage;
  const { isSettled, isBeingChecked } = pad.game;
  const key = [pad.number, step, pad.trail.length, !isSettled, !isBeingChecked].join();
  const isLong = Object.values(pad.table.names).some((name) => name.length > LONG_NAME);
  const showDispute = button("Show", () => Object.assign(pad, { isPlayingOn: false }));
  const openMenu = () => {
    pad.trail = [];
    pad.go("menu");
  };
  const nodes = h(
    ".pad",
    { key: "pad", class: `${pad.step ? "in-step" : ""} at-${step} ${isLong ? "long-names" : ""}` },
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
    ["who", "ending"].includes(step) && readBack(pad),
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

/** The last thing done, as a heading and words. */
function lastDone({ game, table }) {
  const { content, undone } = game;
  if (undone) {
    const [name, , words] = nameChange(content, undone, table);
    return [`Undid ${name}`, /hand/.test(name) ? `Taken back: ${words}` : "It is as it was before"];
  }
  const before = lastStep(game)?.before ?? beforeLast(game) ?? (content.hands ? null : { hands: [] });
  if (!before) return ["No hands yet", `Game is ${table.rules.target} ${table.rules.scoring}`];
  return nameChange(before, content, table).slice(1);
}

function readBack(pad) {
  const { content, isLocked, keeper } = pad.game;
  const [label, words] = lastDone(pad);
  const before = beforeLast(pad.game);
  const name = before && h("small", ` ${nameChange(before, content, pad.table)[0]}`);
  const heading = h("small", label, keeper && ` · ${keeper}`, h("span.unseen", ": "));
  return h(
    ".read-back",
    { key: "read-back" },
    h("p", { id: "read-back", role: "status" }, heading, words),
    !isLocked && button(["Undo", name], () => pad.undo(), { disabled: !before }),
  );
}
