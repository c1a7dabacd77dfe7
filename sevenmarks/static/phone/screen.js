// Redraws the page after each tap, and keeps a stray tap from landing on a button that has only just appeared.

import { draw } from "./dom.js";

const DOUBLE_PRESS_MS = 300;
const SURPRISE_MS = 600;
const PULL_PX = 8;

/** `describe()` gives `{ key, nodes, back }`: a name for what is on show, its elements, and how to leave it. */
export function runScreen(describe) {
  const root = document.getElementById("screen");
  let shown = null;

  function redraw(byTap) {
    const before = shown;
    shown = describe();
    draw(root, shown.nodes);
    if (!before || before.key === shown.key) return;
    afterPaint(() => {
      scrollTo(0, 0);
      if (!document.activeElement.form) root.querySelector(".step h2, .page h1")?.focus({ preventScroll: true });
    });
    if (!byTap) shield("shield", SURPRISE_MS);
  }

  function afterTap(event) {
    redraw(true);
    // One entry of history lets the phone's Back step back, and leads back to the cached page from a failed reload.
    afterPaint(() => (shown.back || event.target) && !history.state && history.pushState(true, ""));
    if (event.detail && event.target.closest("button:not([data-repeats])")) {
      Object.assign(shield("shield spot", DOUBLE_PRESS_MS), { left: `${event.clientX}px`, top: `${event.clientY}px` });
    }
  }

  // Removing an element that has the focus is half the work of a tap, so it is let go as the finger comes down.
  const isStepButton = ({ target }) => target.closest("button") && !document.activeElement.form;
  root.addEventListener("pointerdown", (event) => isStepButton(event) && document.activeElement.blur());
  root.addEventListener("mousedown", (event) => isStepButton(event) && event.preventDefault());
  root.addEventListener("click", afterTap);
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    afterTap(event);
  });
  // For browsers that pull to refresh whatever the stylesheet says.
  let touchedAt = 0;
  const heightOf = ({ touches }) => touches[0].clientY;
  addEventListener("touchstart", (event) => (touchedAt = heightOf(event)), { passive: true });
  const isPulling = (event) => scrollY <= 0 && event.touches.length === 1 && heightOf(event) > touchedAt + PULL_PX;
  addEventListener("touchmove", (event) => isPulling(event) && event.preventDefault(), { passive: false });
  addEventListener("popstate", () => {
    shown.back?.();
    afterTap({});
  });
  redraw();
  return () => redraw(false);
}

/** For work that need not delay the result of a tap. */
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

function shield(className, milliseconds) {
  const cover = Object.assign(document.createElement("div"), { className });
  document.body.append(cover);
  setTimeout(() => cover.remove(), milliseconds);
  return cover.style;
}
