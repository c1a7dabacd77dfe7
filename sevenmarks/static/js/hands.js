// Reads a typed sheet back in words as it is typed. Enter on an empty last line saves it.

const PAUSE_MS = 150;

for (const box of document.querySelectorAll("[data-hands]")) {
  const panel = box.form.querySelector("[data-read-back]");
  let timer;
  let latest = 0;

  const readBack = async () => {
    const asked = ++latest;
    const reply = await fetch(panel.dataset.readBack, { method: "POST", body: new FormData(box.form) }).catch(() => {});
    const html = reply?.ok && !reply.redirected ? await reply.text() : "";
    if (asked === latest) panel.innerHTML = html;
  };

  box.form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(readBack, PAUSE_MS);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && box.selectionStart === box.value.length && box.value.endsWith("\n")) {
      event.preventDefault();
      box.form.requestSubmit();
    }
  });
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  readBack();
}
