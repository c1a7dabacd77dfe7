// Keeps every data-live part of the page current, and says so when it cannot.

import { Idiomorph } from "../vendor/idiomorph-0.8.0/idiomorph.esm.js";
import { heardServerTime, tick } from "./clocks.js";

const EVERY_MS = 1500;
const GIVE_UP_MS = 5000;
const MISSES_BEFORE_SAYING = 2;
// Left to itself, Idiomorph would empty a box that someone has typed in, and fold up what they have opened.
const callbacks = {
  beforeNodeMorphed: (shown, fresh) => !shown.isEqualNode(fresh),
  beforeAttributeUpdated: (name, _, change) => name !== "open" || change !== "remove",
};

const banner = document.querySelector(".lost-touch");
let version = banner?.dataset.version;
let heardAt = new Date();
let misses = 0;

async function ask() {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), GIVE_UP_MS);
  try {
    const headers = { "If-None-Match": version };
    const reply = await fetch(location.href, { headers, cache: "no-store", signal: giveUp.signal });
    if (reply.status !== 304) show(new DOMParser().parseFromString(await reply.text(), "text/html"));
    heardServerTime(reply.headers.get("Date"));
  } finally {
    clearTimeout(timer);
  }
}

function show(page) {
  // A Wi-Fi sign-in page, or our own, also answers 200.
  const stamp = page.querySelector(".lost-touch");
  if (!stamp) throw new Error("Another page answered");
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) Idiomorph.morph(part, fresh, { callbacks });
  }
  version = stamp.dataset.version;
  tick();
  document.dispatchEvent(new Event("refreshed"));
}

async function poll() {
  if (!document.hidden) {
    try {
      await ask();
      [heardAt, misses] = [new Date(), 0];
    } catch {
      misses += 1;
    }
    const at = heardAt.toLocaleTimeString("en-US", { timeStyle: "short", timeZone: banner.dataset.timeZone });
    banner.textContent = `Lost touch with Seven Marks. This is how things stood at ${at}. Trying again…`;
    if (banner.dataset.standby)
      banner.append(` If the standby has taken over, go to ${banner.dataset.standby}/desk/ in a new tab.`);
    banner.hidden = misses < MISSES_BEFORE_SAYING;
  }
  setTimeout(poll, EVERY_MS);
}

tick();
setInterval(tick, 250);
if (banner) poll();
