// Shows one slide at a time. The arrow keys turn, the space bar holds, and a click fills the screen.

const SECONDS_A_SLIDE = 12;
// The parts of a slide that cannot grow, and the names in them.
const ROOMS = "header, :is(.names, .ranks) li, .seating p, .rounds ul, .places";
const NAMES = "span:not(.clock, .place, span *)";
const SHRINK_STEP = 0.94;
const SMALLEST_PX = 6;

let shown = 0;
let isHeld = false;
let timer;

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  shown = (shown + slides.length) % slides.length || 0;
  for (const [index, slide] of slides.entries()) slide.hidden = index !== shown;
  for (const room of document.querySelectorAll(ROOMS)) if (room.clientHeight) fit(room);
}

/** Names wrap, and then the tallest shrinks until they all fit. */
function fit(room) {
  const names = [...room.querySelectorAll(NAMES)];
  for (const name of names) name.style.fontSize = "";
  while (names.length && room.scrollHeight > room.clientHeight) {
    const tallest = names.reduce((one, other) => (other.offsetHeight > one.offsetHeight ? other : one));
    const size = Number.parseFloat(getComputedStyle(tallest).fontSize) * SHRINK_STEP;
    if (size < SMALLEST_PX) return;
    tallest.style.fontSize = `${size}px`;
  }
}

function turn(by) {
  shown += by;
  show();
  clearTimeout(timer);
  if (!isHeld) timer = setTimeout(turn, SECONDS_A_SLIDE * 1000, 1);
}

document.addEventListener("keydown", ({ key }) => {
  if (key === " ") isHeld = !isHeld;
  const by = { ArrowRight: 1, ArrowLeft: -1, " ": 0 }[key];
  if (by !== undefined) turn(by);
});
document.addEventListener("click", () => document.documentElement.requestFullscreen?.());
document.addEventListener("refreshed", show);
document.fonts.addEventListener("loadingdone", show);
addEventListener("resize", show);
turn(0);

// Browsers allow this on the laptop itself and over https, and let go of it whenever the page is hidden.
const keepScreenOn = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", keepScreenOn);
keepScreenOn();
