// A game at the kitchen table: the same pad with no tournament, kept on this phone alone.

import { button, h } from "./dom.js";
import { blankAfter } from "./edits.js";
import { install, keepAwake } from "./installing.js";
import { setupScreen } from "./kitchen-setup.js";
import { padScreen } from "./pad.js";
import { Pad } from "./pad-state.js";
import { notice } from "./pieces.js";
import { needsCount, result, SIDES } from "./scoring.js";
import { runScreen } from "./screen.js";
import { stepsAfter } from "./steps.js";
import { Store } from "./storage.js";
import { dash } from "./wording.js";

const store = new Store("kitchen");
let pad = null;
let isSettingUp = false;

/** A game keeps its own rules if it is over, or if its hands cannot be scored by the new ones. */
function underNewRules(game, old, rules) {
  const own = game.rules ?? old;
  const { content } = game;
  const lacksCount = (hand) => hand.by && hand.took === undefined && needsCount(hand, rules);
  if (result(content, own).winner) return { ...game, rules: own };
  const isScorable = !content.hands.length || (own.scoring === rules.scoring && !content.hands.some(lacksCount));
  if (!isScorable) return { ...game, rules: own };
  // Its steps could lead back to hands that the new rules cannot score.
  return own.scoring === rules.scoring && own.big_set === rules.big_set ? { ...game, rules } : { content };
}

function save(players, rules, isAfresh) {
  const saved = !isAfresh && store.get("table");
  const first = { content: { hands: [], first_shaker: 0, second_shaker: 1 } };
  const games = saved ? saved.games.map((game) => underNewRules(game, saved.rules, rules)) : [first];
  store.set("table", { players, rules, games });
  pad = null;
  isSettingUp = false;
}

function kitchenTable({ players, rules, games }) {
  function write(number, content, { intent }) {
    const changed = [...games];
    changed[number - 1] = {
      ...games[number - 1],
      content,
      ...stepsAfter(games[number - 1], content, intent === "undo"),
    };
    store.set("table", { players, rules, games: changed });
  }
  function nextGame() {
    store.set("table", { players, rules, games: [...games, { content: blankAfter(games[games.length - 1].content) }] });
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
    rules: games[pad.number - 1].rules ?? rules,
    setUp,
    names: { a: `${players[0]} & ${players[2]}`, b: `${players[1]} & ${players[3]}` },
    players,
    sides: SIDES,
    games: games.length,
    game: (number) => ({ ...games[number - 1], isSettled: true, ownFrom: 0 }),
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
  if (!saved || isSettingUp) return setupScreen(saved, save, saved && carryOn);
  if (!pad || pad.number > saved.games.length) pad = new Pad(saved.games.length);
  pad.look(kitchenTable(saved));
  const winners = saved.games.map(({ content, rules }) => result(content, rules ?? saved.rules).winner);
  const [a, b] = SIDES.map((side) => winners.filter((winner) => winner === side).length);
  const isLast = pad.number === saved.games.length;
  const isSameRules = JSON.stringify(pad.table.rules) === JSON.stringify(saved.rules);
  return padScreen(pad, {
    title: "Kitchen table",
    subtitle: a + b ? `Game ${pad.number} · games ${dash({ a, b })}` : `Game ${pad.number}`,
    notices: [
      !store.isDurable && notice("warning", "This browser cannot save. Closing the tab will lose the game."),
      isLast && !isSameRules && notice("info", "The new rules start with the next game."),
    ],
    footer: h("footer", { key: "sending" }, h("p.sending", "Kept on this phone alone")),
  });
}

const redraw = runScreen(describe);
store.onchange = redraw;
document.addEventListener("visibilitychange", redraw);
install();
