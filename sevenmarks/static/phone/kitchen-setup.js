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
export function setupScreen(saved, begin, carryOn) {
  rules ??= { ...(saved?.rules ?? USUAL_RULES) };
  const nameField = ([label, unnamed], seat) => {
    const value = saved?.players[seat] === unnamed ? null : saved?.players[seat];
    return h("label", label, h("input", { name: `seat${seat}`, value, placeholder: unnamed, maxlength: 30 }));
  };
  const start = ({ target }) => {
    const players = SEATS.map(([, unnamed], seat) => target.elements[`seat${seat}`].value.trim() || unnamed);
    begin(players, { ...rules, target: TARGETS[rules.scoring] });
  };
  const page = h(
    "form.page",
    { key: "setup", onsubmit: start },
    h("header", h("h1", { tabindex: -1 }, "Kitchen-table 42")),
    h("p", "A score pad for any game, and good practice for a tournament. Nothing leaves this phone."),
    carryOn && button("Back to the game", carryOn),
    h(".keys.pairs", { key: "names" }, SEATS.map(nameField)),
    question(
      "Game is",
      "scoring",
      Object.entries(TARGETS).map(([scoring, target]) => [scoring, `${target} ${scoring}`]),
    ),
    h("details", { key: "rules" }, h("summary", "House rules"), h(".stack", houseRules())),
    h("button.primary.big", saved ? "Start again from 0–0" : "Start the game"),
  );
  return { key: "setup", nodes: [page], back: carryOn };
}
