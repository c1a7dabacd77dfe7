// What hands are worth. This follows the Python package `scoring`, and the tests hold the two together.

export const SIDES = ["a", "b"];
export const SPECIALS = ["nello", "splash", "plunge", "sevens"];
export const HAND_POINTS = 42;

export const other = (side) => (side === "a" ? "b" : "a");
export const sideOfSeat = (seat) => SIDES[seat % 2];
export const byMarks = (rules) => rules.scoring === "marks";
export const marksAtStake = (bid) => Math.max(1, Math.floor(bid / HAND_POINTS));
export const leader = ({ a, b }) => (a === b ? null : a > b ? "a" : "b");
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);

const split = (side, own, others = 0) => (side === "a" ? { a: own, b: others } : { a: others, b: own });

export function allowedBids(rules, contract) {
  const highest = Math.max(2, rules.splash ?? 0, rules.plunge ?? 0) + 3;
  const most = contract === "nello" && rules.nello_stuck_only ? 2 : highest;
  const inMarks = range(rules[contract] ?? 1, most).map((marks) => marks * HAND_POINTS);
  return contract ? inMarks : [...range(30, 41), ...inMarks];
}

export const countMakes = ({ bid, contract, took }) =>
  contract === "nello" ? took === 0 : took >= Math.min(bid, HAND_POINTS);

export const isMade = (hand) => hand.made ?? countMakes(hand);

export function needsCount({ bid, contract, made }, rules) {
  if (byMarks(rules) || contract) return false;
  return bid < HAND_POINTS || (!made && rules.big_set === "bid_plus_taken");
}

export function award(hand, rules) {
  if (hand.passed) return split("a", 0);
  if (hand.amount) return split(other(hand.against), hand.amount);
  if (hand.penalty) {
    const stake = Math.max(hand.bid ?? 0, HAND_POINTS);
    return split(other(hand.against), byMarks(rules) ? marksAtStake(stake) : stake);
  }
  const made = isMade(hand);
  const winners = made ? hand.by : other(hand.by);
  if (byMarks(rules)) return split(winners, marksAtStake(hand.bid));
  if (!needsCount({ ...hand, made }, rules)) return split(winners, hand.bid);
  const defendersTook = HAND_POINTS - hand.took;
  return made ? split(winners, hand.took, defendersTook) : split(winners, hand.bid + defendersTook);
}

export function winnerAt(score, lastBidders, rules) {
  if (Math.max(score.a, score.b) < rules.target) return null;
  if (byMarks(rules)) return Math.abs(score.a - score.b) >= rules.win_by ? leader(score) : null;
  const bothOut = Math.min(score.a, score.b) >= rules.target;
  return bothOut && rules.both_out === "bidder" ? (lastBidders ?? null) : leader(score);
}

/** What a sheet comes to. `totals` is the score after each hand. */
export function result(content, rules) {
  const awards = [];
  const totals = [];
  if (content.forfeit) {
    const winner = content.forfeit === "both" ? null : other(content.forfeit);
    return { awards, totals, score: split(winner, winner ? rules.target : 0), winner, isOver: true };
  }
  let score = content.score ?? split("a", 0);
  let winner = content.score && (content.winner ?? leader(score));
  for (const hand of content.hands ?? []) {
    const gained = winner ? split("a", 0) : award(hand, rules);
    score = { a: score.a + gained.a, b: score.b + gained.b };
    winner ??= winnerAt(score, hand.by, rules);
    awards.push(gained);
    totals.push(score);
  }
  winner ??= content.ended ? leader(score) : null;
  return { awards, totals, score, winner, isOver: Boolean(winner || content.ended) };
}

/** How many hands at the start of two sheets score the same. */
export function handsAlike(one, another, rules) {
  const [ours, theirs] = [one, another].map((content) => result(content, rules).awards);
  const differs = ours.findIndex((gained, index) => gained.a !== theirs[index]?.a || gained.b !== theirs[index]?.b);
  return differs < 0 ? ours.length : differs;
}
