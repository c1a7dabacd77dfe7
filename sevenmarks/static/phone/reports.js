// Saying plainly what has reached the desk, and what has not.

import { button, h } from "./dom.js";
import { sharedHands } from "./edits.js";
import { isSetAside } from "./ledger.js";
import { notice } from "./pieces.js";
import { capital, handNumbers, plural } from "./wording.js";

const TROUBLE = {
  offline: "Cannot reach the desk",
  unknown_key: "Cannot send",
};

// Plain http cannot reload a page with no signal, but the browser does reopen one.
const IF_RELOADED = "If the page is lost, press Back or scan your card. No hand is lost.";

/** The line at the foot of the screen. On the pad it speaks of that `match`, and of its `game`. */
export function sendingLine({ ledger, sendTrouble, pollTrouble, notStarted }, match, { game, step } = {}) {
  const unsent = ledger.unsent.filter((each) => !match || each.match === match.id || !notStarted.has(each.match));
  const isWaiting = unsent.length > 0;
  const early = ledger.day.matches.find(({ id }) => notStarted.has(id) && unsent.some((each) => each.match === id));
  const failure = (isWaiting && sendTrouble) || pollTrouble;
  const trouble = TROUBLE[failure] ?? (early && `${early.name} has not been started`);
  const played = game?.content.hands?.length;
  let words = trouble ? "Nothing is waiting to be sent" : "Up to date";
  if (isWaiting)
    words = `${unsent.some(({ content }) => content) ? "Some scores are" : "Your call is"} only on this phone`;
  if (game?.isUnsent) {
    const first = sharedHands(game.content, game.atDesk) + 1;
    const what = first <= played ? handNumbers(first, played) : "the last change";
    words = `${capital(what)} ${first < played ? "are" : "is"} only on this phone`;
  } else if (played && !isWaiting) {
    words = `${capital(handNumbers(1, played))} ${played > 1 ? "are" : "is"} at the desk`;
  }
  const look = trouble ? "stuck" : isWaiting ? "waiting" : "sent";
  return h(
    `footer.${look}`,
    { key: "sending" },
    h(`p.sending.${look}`, { role: "status" }, trouble && `${trouble}. `, words),
    failure === "offline" && !step && !isSecureContext && h("p", IF_RELOADED),
  );
}

/** `judge` is given on the pad, where room is short and an announcement can be put away. */
export function notices({ ledger, sendTrouble, pollTrouble }, judge) {
  const { store, day } = ledger;
  const dismiss = (action) => button("OK", action);
  const isNews = day.announcement && (!judge || store.get("announcement-read") !== day.announcement);
  const isCallStuck = judge?.unsentCall && sendTrouble;
  const cancelCall = button("Cancel", () => ledger.forget(judge.unsentCall));
  const newKey = day.team
    ? "Scan your new card on this phone, and any unsent hands will go from there."
    : "Ask at the desk.";
  return [
    !store.isDurable &&
      notice("warning", "This browser cannot save. Keep this tab open until the desk has every hand."),
    pollTrouble === "unknown_key" && notice("error", `This link no longer works. ${newKey}`),
    setAside(ledger).map(([words, seen]) => notice("warning", words, dismiss(seen))),
    isCallStuck && notice("warning", "Your call has not reached the desk. Raise a hand.", cancelCall),
    judge?.isCalled &&
      !isCallStuck &&
      notice("info", judge.unsentCall ? "Calling a judge…" : "A judge has been called."),
    isNews &&
      notice("info", day.announcement, judge && dismiss(() => store.set("announcement-read", day.announcement))),
  ];
}

/** One notice for each game, about the last thing that the desk would not take. */
function setAside(ledger) {
  const unseen = ledger.messages.filter((message) => isSetAside(message) && !message.seen);
  const gameOf = (message) => `${message.match}/${message.game}`;
  return [...new Map(unseen.map((message) => [gameOf(message), message]))].map(([game, last]) => {
    const seen = () => {
      for (const message of unseen) if (gameOf(message) === game) ledger.amend(message, { seen: true });
    };
    const what = last.content ? `This phone’s ${describeSheet(last)}` : "Your call";
    if (last.outcome === "refused") return [`${what} was not taken. ${last.detail}`, seen];
    return [`${what} is kept for the director. The desk had already settled or changed that game.`, seen];
  });
}

function describeSheet({ content, score }) {
  return content.hands ? `${score} after ${plural(content.hands.length, "hand")}` : `final score of ${score}`;
}
