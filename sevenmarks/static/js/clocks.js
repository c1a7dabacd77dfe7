// Counts down each element with data-ends-at, by the server's time: a projector's own may be minutes out.

let serverIsAhead = 0;

export function heardServerTime(header) {
  // The header is in whole seconds, so small differences are noise and would make the clock stutter.
  const ahead = Date.parse(header) + 500 - Date.now();
  if (Math.abs(ahead - serverIsAhead) > 2000) serverIsAhead = ahead;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-ends-at]")) {
    const left = Math.round((Date.parse(clock.dataset.endsAt) - Date.now() - serverIsAhead) / 1000);
    const time = `${Math.floor(Math.abs(left) / 60)}:${String(Math.abs(left) % 60).padStart(2, "0")}`;
    clock.textContent = left > 0 ? time : clock.dataset.whenUp;
    clock.classList.toggle("is-up", left <= 0);
  }
}
