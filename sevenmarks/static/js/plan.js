// Reads a plan back while it is filled in, and shows only the questions that its answers call for.

const PAUSE_MS = 200;

const form = document.querySelector("form[data-read-back]");
const answer = form.querySelector("[data-answer]");
let timer;
let latest = 0;

function showWhatApplies() {
  for (const element of form.querySelectorAll("[data-when]")) {
    const { value } = form.elements[`${element.closest("[data-part]").dataset.part}-${element.dataset.when}`];
    element.hidden = !element.dataset.is.split(" ").includes(value) && !element.querySelector(".errorlist");
  }
}

async function readBack() {
  const turn = ++latest;
  const body = new URLSearchParams(new FormData(form));
  const reply = await fetch(form.dataset.readBack, { method: "POST", body }).catch(() => null);
  const text = reply?.ok && !reply.redirected ? await reply.text() : null;
  if (turn !== latest) return;
  if (text === null) answer.textContent = "Lost touch with Seven Marks, so the plan cannot be read back.";
  else answer.innerHTML = text;
}

function takeRulesOf(preset) {
  for (const [name, value] of Object.entries(JSON.parse(preset.dataset.rules))) {
    const field = form.elements[name];
    if (field.type === "checkbox") field.checked = value;
    else field.value = value ?? "";
  }
}

form.addEventListener("input", ({ target }) => {
  const preset = target.closest("[data-rules]");
  if (preset) takeRulesOf(preset);
  showWhatApplies();
  clearTimeout(timer);
  timer = setTimeout(readBack, PAUSE_MS);
});
showWhatApplies();
if (!answer.textContent.trim()) readBack();
