// Shows how a list is read whenever the list, or what the director says about it, changes.

const PAUSE_MS = 250;
const LARGEST_FILE = 5 * 2 ** 20;
const LARGEST_PASTE = 2 * 2 ** 20;
const ABOUT_ONE_TABLE = ["columns", "first_row", "rows_pair_up", "answers", "paid_by", "different_rows"];

const form = document.querySelector("[data-preview]");
const { file, pasted } = form.elements;
const preview = document.getElementById("preview");
let latest = 0;
let timer;
let isReplacing = false;

function say(words, look = "notice error") {
  preview.replaceChildren(Object.assign(document.createElement("p"), { className: look, textContent: words }));
}

async function refresh(forgotten = []) {
  const turn = ++latest;
  if (!file.files.length && !pasted.value.trim()) return say("Choose a file, or paste a list.", "empty");
  if (file.files[0]?.size > LARGEST_FILE) return say("A file can be 5 MB at most.");
  if (pasted.value.length > LARGEST_PASTE) return say("That is too much to paste. Save it as a file.");
  for (const box of preview.querySelectorAll("[data-row]")) if (box.value !== box.defaultValue) note(box, box.value);
  const body = new FormData(form);
  for (const name of forgotten) body.delete(name);
  // What is entered must be what was shown.
  holdBack();
  const fresh = await ask(body);
  if (turn !== latest) return;
  if (!fresh) return say("The list could not be sent. If the file has changed, choose it again.");
  const { id: focused, value, defaultValue, dataset } = document.activeElement;
  // Taking a box away also takes its focus, which is no answer.
  isReplacing = true;
  preview.replaceChildren(...fresh.childNodes);
  isReplacing = false;
  const box = document.getElementById(focused);
  // They may have gone on to the next row while this was on its way.
  if (box && dataset.row && value !== defaultValue) {
    box.value = value;
    holdBack();
  }
  box?.focus();
  if (box?.type === "text") box.selectionStart = box.value.length;
}

function holdBack() {
  preview.querySelector("button.primary")?.setAttribute("disabled", "");
}

// With `undefined` for its names, a row is read from the list again.
function note(box, names) {
  const { answers } = form.elements;
  answers.value = JSON.stringify({ ...JSON.parse(answers.value), [box.dataset.row]: names });
  box.defaultValue = box.value;
}

async function ask(body) {
  try {
    const reply = await fetch(form.dataset.preview, { method: "POST", body });
    return new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("preview");
  } catch {
    return null;
  }
}

// Otherwise choosing the same file again, once it is mended, would change nothing.
file.addEventListener("click", () => {
  file.value = "";
  refresh();
});
file.addEventListener("change", () => {
  pasted.value = "";
  refresh(["sheet", ...ABOUT_ONE_TABLE]);
});
pasted.addEventListener("input", () => {
  file.value = "";
  holdBack();
  clearTimeout(timer);
  timer = setTimeout(() => refresh(["sheet", ...ABOUT_ONE_TABLE]), PAUSE_MS);
});
preview.addEventListener("change", ({ target }) => {
  if (target.dataset.row) return;
  if (target.name === "columns") {
    // A column takes over from the one that held the same thing.
    for (const other of preview.querySelectorAll("select")) {
      if (other !== target && other.value === target.value) other.value = "";
    }
  }
  refresh(target.name === "sheet" ? ABOUT_ONE_TABLE : []);
});
preview.addEventListener("input", ({ target }) => {
  if (target.dataset.row) holdBack();
});
preview.addEventListener("focusout", ({ target }) => {
  if (!target.dataset.row || isReplacing) return;
  if (target.value !== target.defaultValue || preview.querySelector("button.primary:disabled")) refresh();
});
// Leaving a box would redraw the button between the press and its release.
preview.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-answer]")) event.preventDefault();
});
preview.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-answer]");
  if (!button) return;
  const box = button.parentElement.querySelector("input");
  note(box, { typed: box.value, none: "" }[button.dataset.answer]);
  refresh();
});
preview.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  if (event.target.dataset.row) note(event.target, event.target.value);
  refresh();
});
if (pasted.value || file.files.length) refresh();
