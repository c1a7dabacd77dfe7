// The page behind a team's card or a score sheet: it chooses the screen, and keeps in touch with the desk.

import { Courier } from "./courier.js";
import { canOpen, dayScreen, practiceTag } from "./day.js";
import { eventTable, isCalled, placeOf, secondsLeft, seriesOf } from "./event-table.js";
import { install, keepAwake } from "./installing.js";
import { Ledger } from "./ledger.js";
import { padScreen } from "./pad.js";
import { Pad } from "./pad-state.js";
import { notices, sendingLine } from "./reports.js";
import { afterPaint, runScreen } from "./screen.js";
import { Store } from "./storage.js";
import { dash } from "./wording.js";

const TICK_MS = 500;
const STALE_PAGE_MS = 3_600_000;
const POLL_MS = { playing: 2000, waiting: 4000, finished: 30_000 };

const start = JSON.parse(document.getElementById("start").textContent);
// Named for the team and not its key, so that a new card finds the hands that the old one could not send.
const store = new Store(`event/${start.day.event.id}/${start.day.team?.number ?? start.day.matches[0].id}`);
const ledger = new Ledger(store, start.day);
const courier = new Courier(ledger, start.authorization);

if (start.day.standby) courier.servers.push(start.day.standby);

/** The match on the pad, with the others that were already called when it was opened. */
let opened = store.get("opened-match") ?? null;
let pad = null;
let latestGame = null;

const calledMatches = () => ledger.day.matches.filter(isCalled).map(({ id }) => id);

function open(match) {
  opened = match && { id: match.id, sitting: match.sitting, called: calledMatches() };
  pad = null;
  store.set("opened-match", opened);
}

/** The pad closes by itself when its teams are changed, or when the team is called to its next table. */
function matchOnPad() {
  const { team, matches } = ledger.day;
  const match = team ? matches.find(({ id }) => id === opened?.id) : matches[0];
  if (!match || !canOpen(match)) return null;
  const isMoved = match.sitting !== opened?.sitting;
  if (!team && isMoved) open(match);
  const isCalledAway = calledMatches().some((id) => id !== match.id && !opened.called.includes(id));
  const isBeingKept = isCalled(match) || (match.score_owed && seriesOf(ledger, match).isBegun);
  return team && (isMoved || (isCalledAway && !isBeingKept)) ? null : match;
}

/** A watching phone turns to the next game of a series when its first hand arrives. */
function followNextGame({ number, isBegun }) {
  if (!isBegun || number === latestGame) return;
  if (number > pad.number && !pad.step) pad.turnTo(number);
  latestGame = number;
}

function describe() {
  const match = matchOnPad();
  keepAwake(match && isCalled(match));
  if (!match) {
    if (opened) open(null);
    return dayScreen(ledger, open, { notices: notices(courier), footer: sendingLine(courier) });
  }
  const leave = ledger.day.team && (() => open(null));
  const table = eventTable(ledger, match, () => afterPaint(() => courier.send()), leave);
  pad ??= new Pad(table.series.number);
  followNextGame(table.series);
  pad.look(table);
  const footer = sendingLine(courier, match, pad);
  const frame = { title: [placeOf(match), practiceTag(ledger.day.event)], subtitle: progress(match), leave };
  return padScreen(pad, { ...frame, notices: notices(courier, table.judge), footer });
}

function progress(match) {
  const { won, isDecided } = seriesOf(ledger, match);
  const left = isDecided ? null : secondsLeft(ledger, match);
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, 0)}`;
  const isPaused = Number.isInteger(match.clock?.paused_with_seconds_left);
  const series = won.a + won.b ? `· games ${dash(won, match.side)}` : `of ${match.best_of}`;
  const parts = [
    match.best_of > 1 && `Game ${pad.number} ${series}`,
    left !== null && (isPaused ? `Paused at ${time}` : left ? `${time} left` : "Time is up"),
  ];
  return parts.filter(Boolean).join(" · ");
}

let lastContact = 0;

function keepInTouch() {
  const pace =
    ledger.day.event.status === "finished" && !ledger.unsent.length ? "finished" : pad ? "playing" : "waiting";
  const gap = Math.abs(Date.now() - lastContact);
  if (document.hidden) ledger.release();
  const interval = Math.max(POLL_MS[pace], 1000 * ledger.day.poll_seconds);
  if (gap < interval - TICK_MS / 2) return;
  if (gap > 2 * interval) courier.forgetTag();
  lastContact = Date.now();
  courier.send();
  if (!document.hidden) courier.poll().then((isAnswered) => isAnswered && renewPage());
}

let pageServedAt = Date.parse(start.day.now);

/** Keeps the cached page fresh, but only when it is the desk that answers, and not a Wi-Fi sign-in page. */
function renewPage() {
  const now = Date.parse(ledger.day.now);
  // A page may talk only to the standby that it was loaded with. The ledger's day may be the other laptop's.
  const { standby } = courier;
  const isNew = standby && standby !== start.day.standby && !(pad?.step || ledger.unsent.length) && store.isDurable;
  if (courier.servers[0] || (now - pageServedAt < STALE_PAGE_MS && !isNew)) return;
  pageServedAt = now;
  fetch(location.pathname, { cache: "reload" }).then(
    ({ ok }) => ok && isNew && location.reload(),
    () => {},
  );
}

function contactNow() {
  lastContact = 0;
  redraw();
  keepInTouch();
}

const redraw = runScreen(describe);
courier.onchange = store.onchange = redraw;
setInterval(() => {
  redraw();
  keepInTouch();
}, TICK_MS);
addEventListener("online", contactNow);
document.addEventListener("visibilitychange", contactNow);
addEventListener("beforeunload", (event) => {
  const isStranding = courier.pollTrouble === "offline" && !isSecureContext;
  if (ledger.unsent.length || isStranding) event.preventDefault();
});
keepInTouch();
install();
