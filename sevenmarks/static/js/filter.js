// Narrows a list as a name or a number is typed. Each row says what it answers to.

const box = document.querySelector("[data-filter]");

function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s]/gu, "");
}

function narrow() {
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  const number = words.length === 1 && /^\d+$/.test(words[0]) ? String(Number(words[0])) : null;
  const rows = [...document.querySelectorAll("[data-names]")];
  for (const row of rows) {
    const names = fold(row.dataset.names);
    row.hidden = number ? row.dataset.number !== number : !words.every((word) => names.includes(word));
  }
  document.querySelector("[data-none-found]").hidden = !rows.length || rows.some((row) => !row.hidden);
}

box.addEventListener("input", narrow);
document.addEventListener("refreshed", narrow);
narrow();
