// A game at the kitchen table: the same pad with no tournament, kept on this phone alone.

import { button, h } from "./dom.js";
import { blankAfter } from "./edits.js";
import { install, keepAwake } from "./installing.js";
import { setupScreen } from "./kitchen-setup.js";
import { padScreen } from "./pad.js";
import { Pad } from "./pad-state.js";
import { notice } from "./pieces.js";
import { result, SIDES } from "./scoring.js";
import { runScreen } from "./screen.js";
import { Store } from "./storage.js";
import { dash } from "./wording.js";

const store = new Store("kitchen");
let pad = null;
let isSettingUp = false;

function begin(players, rules) {
  store.set("table", { players, rules, games: [{ content: { hands: [], first_shaker: 0, second_shaker: 1 } }] });
  pad = null;
  isSettingUp = false;
}

function kitchenTable({ players, rules, games }) {
  function write(number, content, { replaced } = {}) {
    const changed = [...games];
    changed[number - 1] = { content, replaced };
    store.set("table", { players, rules, games: changed });
  }
  function nextGame() {
    write(games.length + 1, blankAfter(games[games.length - 1].content));
    pad.turnTo(games.length + 1);
  }
  function setUp() {
    isSettingUp = true;
  }
  const afterGame = () => [
    pad.number < games.length
      ? button(`Back to game ${games.length}`, () => pad.turnTo(games.length), { class: "primary big last" })
      : button("Play another game", nextGame, { class: "primary big last" }),
    button("Change players or rules", setUp),
  ];
  return {
    rules,
    setUp,
    names: { a: `${players[0]} & ${players[2]}`, b: `${players[1]} & ${players[3]}` },
    players,
    sides: SIDES,
    games: games.length,
    game: (number) => ({ ...games[number - 1], isSettled: true }),
    write,
    afterGame,
  };
}

function describe() {
  const saved = store.get("table");
  keepAwake(saved && !isSettingUp);
  const carryOn = () => {
    isSettingUp = false;
  };
  if (!saved || isSettingUp) return setupScreen(saved, begin, saved && carryOn);
  if (!pad || pad.number > saved.games.length) pad = new Pad(saved.games.length);
  pad.look(kitchenTable(saved));
  const winners = saved.games.map(({ content }) => result(content, saved.rules).winner);
  const [a, b] = SIDES.map((side) => winners.filter((winner) => winner === side).length);
  return padScreen(pad, {
    title: "Kitchen table",
    subtitle: a + b ? `Game ${pad.number} · games ${dash({ a, b })}` : `Game ${pad.number}`,
    notices: !store.isDurable && notice("warning", "This browser cannot save. Closing the tab will lose the game."),
    footer: h("p.sending", { key: "sending" }, "Kept on this phone alone"),
  });
}

const redraw = runScreen(describe);
store.onchange = redraw;
document.addEventListener("visibilitychange", redraw);
install();
