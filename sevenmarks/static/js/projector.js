// Shows one slide at a time. The arrow keys turn, the space bar holds, and a click fills the screen.

const SECONDS_A_SLIDE = 12;

let shown = 0;
let isHeld = false;
let timer;

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  shown = (shown + slides.length) % slides.length || 0;
  for (const [index, slide] of slides.entries()) slide.hidden = index !== shown;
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
turn(0);
