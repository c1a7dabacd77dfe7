// Every hand of the game, and the things that are wanted only now and then.

import { button, h } from "./dom.js";
import { sharedHands, swapSides, withShakers } from "./edits.js";
import { heading } from "./pieces.js";
import { range } from "./scoring.js";
import { dash, describeHand } from "./wording.js";

export function menu(pad) {
  const { judge, games, hasClock, setUp } = pad.table;
  const { content, isLocked } = pad.game;
  const canMend = !isLocked && pad.hands.length > 0;
  const gameButton = (number) =>
    button(`Game ${number}`, () => pad.turnTo(number), { "aria-pressed": number === pad.number });
  return [
    heading(pad, canMend ? "Tap a hand to mend it" : pad.hands.length ? "Hand by hand" : "No hands entered"),
    pad.hands.length > 0 && h("ol.hands", handRows(pad)),
    games > 1 && h(".keys", range(1, games).map(gameButton)),
    h(
      ".keys.pairs.last.menu",
      judge && button("Call a judge", () => pad.go("judge"), { disabled: judge.isCalled }),
      canMend && button("Swap sides", () => pad.write(swapSides(content))),
      canMend && hasClock && !pad.result.isOver && button("End on time", () => pad.go("time")),
      setUp ? button("Players and rules", setUp) : button("House rules", () => pad.go("rules")),
    ),
  ];
}

function handRows(pad) {
  const { names, sides } = pad.table;
  const { content, isLocked, isUnsent, atDesk } = pad.game;
  const sent = isUnsent ? sharedHands(content, atDesk) : pad.hands.length;
  return pad.hands.map((hand, index) => {
    const { trump, seat } = hand;
    const cells = [
      h("b", index + 1),
      h("span", ` ${describeHand(hand, names)} `, index >= sent && h("em", "Only on this phone ")),
      h("b", dash(pad.result.totals[index], sides[0])),
    ];
    const mend = () => pad.go("mend", { mending: index, replaces: 1, trump, seat });
    return h("li", isLocked ? h(".hand", cells) : button(cells, mend, { class: "hand" }));
  });
}

export function judge(pad) {
  const call = () => {
    pad.table.judge.call();
    pad.trail = [];
  };
  return [
    heading(pad, "Call a judge?"),
    h("p", "The desk will see your table’s number. Leave the dominoes as they lie."),
    button("Yes, call a judge", call, { class: "primary big last" }),
  ];
}

export function rules(pad) {
  return [heading(pad, "House rules"), pad.table.houseRules.map((sentence) => h("p", sentence))];
}

/** Two answers, because the draw does not say which way round the players sat. */
export function shaker(pad) {
  const { players } = pad.table;
  const { now } = pad.draft;
  const offer = (seats, choose) => seats.map((seat) => button(players[seat], () => choose(seat), { class: "big" }));
  if (now === undefined) {
    return [heading(pad, "Who shakes this hand?"), offer([0, 2, 1, 3], (seat) => pad.go("shaker", { now: seat }))];
  }
  const save = (next) => pad.write(withShakers(pad.game.content, now, next));
  return [heading(pad, `Who sits on ${players[now]}’s left?`), offer(now % 2 ? [0, 2] : [1, 3], save)];
}
