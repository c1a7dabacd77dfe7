// A tournament match as the pad sees it: who is playing, each game, and what follows it.

import { button, h } from "./dom.js";
import { other, result } from "./scoring.js";
import { lastStep } from "./steps.js";
import { dash, shortName } from "./wording.js";

const OVER = ["done", "bye", "void"];
export const isOver = (match) => OVER.includes(match.status);
export const isCalled = (match) => !isOver(match) && !match.score_owed && match.status !== "waiting";
export const hasTeams = (match) => match.a.entries.length > 0 && match.b.entries.length > 0;
export const placeOf = (match) => (match.table ? `${match.name} · Table ${match.table}` : match.name);

function gameOf(ledger, match, number) {
  const game = ledger.game(match, number);
  const { day } = ledger;
  const isAccepted = Boolean(!game.isUnsent && game.inForce?.counted_by);
  const isUnasked = !day.event.needs_acceptance && !game.conflict && !game.theyObject && !game.isBeingChecked;
  const playedSince = day.matches.some((each) => Date.parse(each.called_at) > Date.parse(match.called_at));
  const challengers = game.conflict?.entry;
  const isOurs = match[match.side]?.entries.includes(challengers);
  return {
    ...game,
    counts: isAccepted && game.inForce.counts,
    isSettled: isAccepted || game.isAcceptedHere || isUnasked,
    isLocked: isAccepted ? game.inForce.counted_by !== "unasked" || playedSince : game.isAcceptedHere,
    isTeammatesChallenge: isOurs && !game.isChallenger && game.inForce.entered_by !== match.side,
  };
}

/** Who wrote the sheet on show, and so is keeping score. */
function keeperOf(game, { side }, names) {
  const { written, inForce } = game;
  if (written) return "by you";
  if (!inForce) return null;
  if (inForce.entered_by) return inForce.entered_by === side ? "by your partner" : `by ${names[inForce.entered_by]}`;
  return lastStep(game)?.by_desk || inForce.counted_by === "desk" ? "by the desk" : "on another phone";
}

/** The games won so far as this phone knows them, and the game in hand. */
export function seriesOf(ledger, match, withUnsettled = false) {
  const won = { a: 0, b: 0 };
  for (let number = 1; ; number++) {
    const { content, isSettled } = gameOf(ledger, match, number);
    const { winner, score, isOver } = result(content, match.rules);
    const isGivenUp = content.forfeit && !content.this_game_only;
    if (isGivenUp || (isOver && !winner && isSettled)) return { won, number, score, winner, isDecided: true };
    if (!winner || !(isSettled || withUnsettled))
      return { won, number, score, winner, isBegun: content.hands?.length !== 0 };
    if (++won[winner] > match.best_of / 2) return { won, number, score, winner, isDecided: true };
  }
}

export function secondsLeft(ledger, { clock }) {
  if (!clock) return null;
  const now = Date.now() + (ledger.store.get("clock-lead") ?? 0);
  return Math.max(0, clock.paused_with_seconds_left ?? Math.ceil((Date.parse(clock.ends_at) - now) / 1000));
}

/** Partners for one game go by their first names. Never the same for both sides. */
function namesOnPad({ a, b }) {
  const players = [...a.players, ...b.players];
  const byFirstNames = (seat) => `${shortName(players, seat)} & ${shortName(players, seat + 1)}`;
  const [ours, theirs] = [a, b].map(({ name, entries }, index) =>
    entries.length > 1 ? byFirstNames(2 * index) : name,
  );
  const numbered = (name, { entries }) => (ours === theirs ? `${entries[0]} · ${name}` : name);
  return { a: numbered(ours, a), b: numbered(theirs, b) };
}

export function eventTable(ledger, match, send, leave) {
  const first = match.side ?? "a";
  const series = seriesOf(ledger, match);
  const names = namesOnPad(match);
  const sending =
    (action) =>
    (...details) => {
      action(...details);
      send();
    };
  const unsentCall = ledger.messagesAbout(match).find(({ kind, outcome }) => kind === "judge" && !outcome);

  function afterGame(pad) {
    const { game } = pad;
    const { winner, won, number, isDecided } = series;
    const standing = game.counts ? "It counts." : "It will count once it reaches the desk.";
    return [
      h("p", game.inForce?.counted_by === "desk" ? "The desk has recorded it." : standing),
      isDecided && winner && match.best_of > 1 && h("p", `${names[winner]} take the match, ${dash(won, winner)}.`),
      !isDecided && button(`Go on to game ${number}`, () => pad.turnTo(number), { class: "primary big last" }),
      isDecided && leave && button("See what is next", leave, { class: "primary big last" }),
    ];
  }

  return {
    rules: match.rules,
    houseRules: match.house_rules,
    names,
    players: [0, 1].flatMap((member) => [match.a.players[member], match.b.players[member]]),
    ownSide: match.side,
    sides: [first, other(first)],
    series,
    // A game that is finished but not yet accepted does not hold up the next.
    games: seriesOf(ledger, match, true).number,
    hasClock: Boolean(match.minutes || match.level_games),
    canEndLevel: match.level_games,
    isOutOfTime: secondsLeft(ledger, match) === 0,
    game(number) {
      const game = gameOf(ledger, match, number);
      return { ...game, keeper: keeperOf(game, match, names) };
    },
    release: sending(() => ledger.release()),
    answered(overlaps) {
      for (const message of overlaps) ledger.amend(message, { isNewHand: false });
    },
    write: sending((...sheet) => ledger.write(match, ...sheet)),
    object: sending((number) => ledger.raiseFlag(match, "objection", number)),
    judge: {
      call: sending(() => ledger.raiseFlag(match, "judge")),
      isCalled: Boolean(unsentCall) || match.flags.some(({ kind }) => kind === "judge"),
      unsentCall,
    },
    afterGame,
  };
}
