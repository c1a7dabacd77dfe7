// Narrows a list as a name or a number is typed. Each row says what it answers to.

const box = document.querySelector("[data-filter]");
const alphabet = new Intl.Collator("en", { sensitivity: "base" });

function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s]/gu, "");
}

function holds(names, word) {
  if (names.includes(word)) return true;
  // Ł and Ø have no accent to take off, but the alphabet knows them for L and O.
  if (!/\P{ASCII}/u.test(names + word)) return false;
  return names.split("").some((_, at) => alphabet.compare(names.slice(at, at + word.length), word) === 0);
}

function narrow() {
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  const number = words.length === 1 && /^\d+$/.test(words[0]) ? String(Number(words[0])) : null;
  const rows = [...document.querySelectorAll("[data-names]")];
  for (const row of rows) {
    const names = fold(row.dataset.names);
    row.hidden = number ? row.dataset.number !== number : !words.every((word) => holds(names, word));
  }
  document.querySelector("[data-none-found]").hidden = !rows.length || rows.some((row) => !row.hidden);
}

box.addEventListener("input", narrow);
document.addEventListener("refreshed", narrow);
narrow();
