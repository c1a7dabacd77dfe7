// Entering a hand: who bid, the bid, made or set.

import { button, h } from "./dom.js";
import { tile } from "./drawings.js";
import { shakerOf, shakes } from "./edits.js";
import { choice, heading, sideButtons } from "./pieces.js";
import { allowedBids, HAND_POINTS, needsCount, SIDES, SPECIALS, sideOfSeat } from "./scoring.js";
import { capital, describeBid, describeHand, OFFENCES, plural, shortName } from "./wording.js";

const SUITS = ["blanks", "aces", "deuces", "treys", "fours", "fives", "sixes"];

export function whoBid(pad) {
  const { rules, isOutOfTime, judge } = pad.table;
  const { mending, replaces } = pad.draft;
  const start = (step, fields) => () => pad.go(step, fields);
  const isNew = mending === undefined;
  const canCallTime = isNew && isOutOfTime && pad.result.score.a !== pad.result.score.b;
  return [
    !isNew && heading(pad, replaces ? `Mend hand ${mending + 1}` : `Missed hand ${mending + 1}`),
    replaces === 1 && h("p", describeHand(pad.hands[mending], pad.table.names)),
    h(
      ".ask",
      h("h2", { tabindex: -1, "aria-describedby": isNew && "read-back" }, "Who won the bid?"),
      isNew && shake(pad),
    ),
    sideButtons(pad.table, (by) => start("bid", { by })(), "primary tall"),
    h(
      ".keys.minor",
      rules.all_pass === "reshake" && button("All passed", () => pad.enter({ passed: true })),
      button("Penalty", start("penalty")),
      isNew && !canCallTime && button("Final score only", () => pad.go("final")),
      canCallTime && button("End on time", () => pad.go("time")),
    ),
    isNew &&
      h(
        ".keys.minor",
        button("Mend a hand", () => pad.go("menu"), { disabled: !pad.hands.length }),
        judge && button("Call a judge", () => pad.go("judge"), { disabled: judge.isCalled }),
      ),
    replaces === 1 &&
      h(
        ".keys.minor",
        button("Remove this hand", () => pad.remove(mending), { class: "danger" }),
        button("Add one before it", () => pad.go("mend", { replaces: 0, trump: undefined, seat: undefined })),
      ),
  ];
}

function shake(pad) {
  const seat = shakerOf(pad.game.content, shakes(pad));
  const label = seat === null ? "Whose shake?" : `${shortName(pad.table.players, seat)}’s shake`;
  return button(h("span.name", label), () => pad.go("shaker"), { class: "quiet" });
}

function bidButtons(bids, choose) {
  const label = (bid) => [bid, bid >= HAND_POINTS && h("small", ` ${plural(bid / HAND_POINTS, "mark")}`)];
  return h(
    ".keys.bids",
    { class: bids.length < 10 && "few" },
    bids.map((bid) => button(label(bid), () => choose(bid))),
  );
}

export function theBid(pad) {
  const { rules, names } = pad.table;
  const { by, contract } = pad.draft;
  const specials = SPECIALS.filter((name) => rules[name]);
  const next = (bid) => pad.go(needsCount({ bid, contract, made: true }, rules) ? "count" : "outcome", { bid });
  return [
    heading(pad, "What did they bid?", names[by]),
    specials.length > 0 &&
      h(
        ".keys.specials",
        specials.map((name) => choice(pad, "contract", name, capital(name))),
      ),
    bidButtons(allowedBids(rules, contract), next),
  ];
}

/** The draft as a hand, less anything that an earlier step has since made untrue. */
export function drafted({ by, bid, contract, trump, seat }) {
  return {
    by,
    bid,
    contract,
    trump: hasTrumps(contract) ? trump : undefined,
    seat: sideOfSeat(seat) === by ? seat : undefined,
  };
}

const hasTrumps = (contract) => contract !== "nello" && contract !== "sevens";

export function details(pad) {
  const { by, contract } = pad.draft;
  const seats = [0, 2].map((seat) => seat + SIDES.indexOf(by));
  const partners = seats.map((seat) => pad.table.players[seat]);
  return h(
    ".details",
    h(
      ".keys",
      { role: "group", "aria-label": "Bidder, if you like" },
      h("span", "Bidder?"),
      seats.map((seat, index) => choice(pad, "seat", seat, h("span.name", shortName(partners, index)))),
    ),
    hasTrumps(contract) &&
      h(
        ".keys.trumps",
        { role: "group", "aria-label": "Trumps, if you like" },
        h("span", "Trumps?"),
        SUITS.map((suit, pips) => choice(pad, "trump", suit, tile(pips), { "aria-label": capital(suit) })),
        choice(pad, "trump", "doubles", "Doubles"),
        choice(pad, "trump", "follow-me", "Follow me"),
      ),
  );
}

export function outcome(pad) {
  const hand = drafted(pad.draft);
  const finish = (made) => () =>
    needsCount({ ...hand, made }, pad.table.rules) ? pad.go("count") : pad.enter({ ...hand, made });
  return [
    heading(pad, capital(describeBid(hand)), pad.table.names[hand.by]),
    details(pad),
    h(
      ".keys.last",
      button("Made", finish(true), { class: "primary tall" }),
      button("Set", finish(false), { class: "primary tall set" }),
    ),
    button("Enter the count", () => pad.go("count")),
  ];
}

export function penalty(pad) {
  const { names, rules } = pad.table;
  const { against, offence } = pad.draft;
  if (!against) {
    return [
      heading(pad, "Penalty against whom?"),
      sideButtons(pad.table, (side) => pad.go("penalty", { against: side }), "tall"),
    ];
  }
  if (!offence) {
    const offences = Object.keys(OFFENCES).map((name) =>
      button(capital(name.replace(/-/g, " ")), () => pad.go("penalty", { offence: name }), { class: "big" }),
    );
    return [heading(pad, "What did they do?", names[against]), offences];
  }
  const finish = (bid) => pad.enter({ penalty: offence, against, bid });
  return [
    heading(pad, "What was the bid?"),
    bidButtons(allowedBids(rules), finish),
    button("No bid yet", () => finish()),
  ];
}
