// A game known only by its final score, for tables that tally on paper.

import { button, h } from "./dom.js";
import { choice, heading } from "./pieces.js";
import { allowedBids, byMarks, HAND_POINTS, leader, marksAtStake, other, winnerAt } from "./scoring.js";
import { dash } from "./wording.js";

/** Why no game ends at this score, or null. In points the desk looks harder, and may still refuse it. */
export function finalProblem(score, rules, byClock, canEndLevel) {
  const { target, win_by: margin } = rules;
  const ahead = leader(score) ?? "a";
  const behind = score[other(ahead)];
  if (byMarks(rules) && margin === 1 && behind >= target) return `it is over as soon as one side reaches ${target}`;
  if (!winnerAt(score, ahead, rules)) {
    if (byClock && (leader(score) || canEndLevel)) return null;
    if (score[ahead] < target && !byClock) return `one side must reach ${target}`;
    return leader(score) ? `the winners must lead by ${margin} marks` : "level sides play on until one leads";
  }
  const highestBid = allowedBids(rules).pop();
  const needed = Math.max(target, behind + margin);
  const most = byMarks(rules) ? marksAtStake(highestBid) : highestBid + HAND_POINTS;
  return score[ahead] < needed + most ? null : `no last hand could lead to that in a game to ${target}`;
}

export function finalScore(pad) {
  const { rules, sides, names, hasClock } = pad.table;
  const { draft } = pad;
  const field = (side) =>
    h(
      "label",
      h("b.name", names[side]),
      h("input", {
        name: side,
        inputmode: "numeric",
        autocomplete: "off",
        maxlength: 4,
        "aria-invalid": Boolean(draft.problem),
        "aria-describedby": draft.problem && "problem",
      }),
    );
  const winnerChoice = (side) => choice(pad, "winner", side, h("span.name", names[side]));
  return [
    heading(pad, `Final score, in ${rules.scoring}`),
    h(
      "form.stack",
      { onsubmit: (event) => save(pad, event.target.elements) },
      h(".keys.finals", { key: "fields" }, sides.map(field)),
      draft.problem && h("p.error", { id: "problem", role: "alert" }, draft.problem),
      draft.needsWinner && h(".keys", sides.map(winnerChoice)),
      hasClock && choice(pad, "ended", "clock", "The clock ended the game", { key: "clock" }),
      h("button.primary.big", { key: "save" }, "Save the final score"),
    ),
  ];
}

function save(pad, fields) {
  const { rules, sides } = pad.table;
  const { draft } = pad;
  const refuse = (problem) => Object.assign(draft, { problem });
  if (!sides.every((side) => /^\d+$/.test(fields[side].value.trim()))) return refuse("Type both scores as numbers.");
  const score = { a: Number(fields.a.value), b: Number(fields.b.value) };
  const problem = finalProblem(score, rules, draft.ended, pad.table.canEndLevel);
  if (problem) return refuse(`A game cannot end ${dash(score, sides[0])}: ${problem}.`);
  draft.needsWinner = winnerAt(score, "a", rules) !== winnerAt(score, "b", rules);
  if (draft.needsWinner && !draft.winner) return refuse(`Both sides reached ${rules.target}. Who bid the last hand?`);
  const content = { score };
  if (draft.needsWinner) content.winner = draft.winner;
  if (!winnerAt(score, "a", rules)) content.ended = "clock";
  pad.write(content);
}

export function onTime(pad) {
  const { score } = pad.result;
  const ahead = leader(score);
  const outcome = ahead ? `${pad.table.names[ahead]} win` : pad.table.canEndLevel && "Level at";
  const end = () => pad.write({ ...pad.game.content, ended: "clock" });
  return [
    heading(pad, "End the game on time?"),
    h("p", outcome ? "Finish the hand in play first." : "The score is level: play one more hand."),
    outcome && button(`${outcome} ${dash(score, ahead)}`, end, { class: "primary big last" }),
  ];
}
