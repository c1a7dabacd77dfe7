// Four names and the house rules, for a kitchen-table game.

import { button, h } from "./dom.js";
import { range, SPECIALS } from "./scoring.js";
import { capital, plural } from "./wording.js";

const fromPage = (id) => JSON.parse(document.getElementById(id).textContent);
const USUAL_RULES = fromPage("usual-rules");
const USUAL_LEAST_MARKS = fromPage("usual-least-marks");
const SEATS = [
  ["First shaker", "South"],
  ["On their left", "West"],
  ["Shaker’s partner", "North"],
  ["On their right", "East"],
];
const TARGETS = { marks: 7, points: 250 };

let rules = null;
let isClearing = false;

function question(legend, field, answers) {
  const answer = ([value, label]) =>
    button(label, () => Object.assign(rules, { [field]: value }), { "aria-pressed": rules[field] === value });
  return h("fieldset", { key: field }, h("legend", legend), h(".keys", answers.map(answer)));
}

function special(name) {
  const usual = USUAL_LEAST_MARKS[name];
  const lowest = name === "plunge" ? usual - 1 : usual;
  const marks = range(lowest, lowest + 1).map((least) => [least, plural(least, "mark")]);
  return question(`${capital(name)}, and its least bid`, name, [[null, "No"], ...marks]);
}

function houseRules() {
  return [
    question("If three pass", "all_pass", [
      ["forced", "Shaker is stuck"],
      ["reshake", "Shake again"],
    ]),
    SPECIALS.map(special),
    rules.scoring === "marks"
      ? question("Win by", "win_by", [
          [1, "1 mark"],
          [2, "2 marks"],
        ])
      : [
          question("Setting 42 or more scores", "big_set", [
            ["bid_plus_taken", "Bid and count"],
            ["bid_only", "The bid alone"],
          ]),
          question("If both sides go out", "both_out", [
            ["bidder", "Bidders win"],
            ["higher", "Higher wins"],
          ]),
        ],
  ];
}

/** `carryOn` goes back to the game in `saved`, where there is one. */
export function setupScreen(saved, save, carryOn) {
  rules ??= { ...(saved?.rules ?? USUAL_RULES) };
  const nameField = ([label, unnamed], seat) => {
    const value = saved?.players[seat] === unnamed ? null : saved?.players[seat];
    return h("label", label, h("input", { name: `seat${seat}`, value, placeholder: unnamed, maxlength: 30 }));
  };
  const leaving = (action) => (event) => {
    action(event);
    [rules, isClearing] = [null, false];
  };
  const saveFrom = ({ elements }, isAfresh) => {
    const players = SEATS.map(([, unnamed], seat) => elements[`seat${seat}`].value.trim() || unnamed);
    save(players, { ...rules, target: TARGETS[rules.scoring] }, isAfresh);
  };
  const askToClear = (isAsking) => () => {
    isClearing = isAsking;
  };
  const clear = leaving(({ target }) => saveFrom(target.form, true));
  const clearing = isClearing
    ? [
        h("p", `Erase ${plural(saved.games.length, "game")} from this phone?`),
        h(".keys", button("Keep them", askToClear(false)), button("Erase", clear, { class: "danger" })),
      ]
    : button("Start again from 0–0", askToClear(true));
  const back = carryOn && leaving(carryOn);
  const page = h(
    "form.page",
    { key: "setup", onsubmit: leaving(({ target }) => saveFrom(target, false)) },
    h("header", h("h1", { tabindex: -1 }, "Kitchen-table 42")),
    h("p", "A score pad for any game, and good practice for a tournament. Nothing leaves this phone."),
    back && button("Back to the game", back),
    h(".keys.pairs", { key: "names" }, SEATS.map(nameField)),
    question(
      "Game is",
      "scoring",
      Object.entries(TARGETS).map(([scoring, target]) => [scoring, `${target} ${scoring}`]),
    ),
    h("details", { key: "rules" }, h("summary", "House rules"), h(".stack", houseRules())),
    h("button.primary.big", saved ? "Save and carry on" : "Start the game"),
    saved && clearing,
  );
  return { key: "setup", nodes: [page], back };
}
