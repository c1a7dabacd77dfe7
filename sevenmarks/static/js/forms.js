// A second press of a button does nothing while the first is on its way.

const PATIENCE_MS = 3000;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.sentAt > Date.now() - PATIENCE_MS) event.preventDefault();
  else if (!event.defaultPrevented) form.dataset.sentAt = Date.now();
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
for (const field of document.querySelectorAll("[data-browser-time-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
(document.querySelector("[aria-invalid=true]") ?? document.querySelector("[data-focus] [type=text]"))?.focus();
