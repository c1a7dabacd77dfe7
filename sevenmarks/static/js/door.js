// The door without the mouse: suggestions under each name, and Enter to move on.

const form = document.querySelector("[data-suggestions]");
const boxes = [...form.querySelectorAll(".suggesting")].map(suggesting);

function fold(text) {
  const plain = text.normalize("NFKD").toLowerCase();
  return plain.replace(/[^\p{L}\p{N}]/gu, "");
}

function goToTeam(number) {
  location.assign(`${number}/${location.search}`);
}

function choicesFor(box, typed, { entries, players, sign_ups: signUps }) {
  const teams = entries.map((team) => ({
    label: `${team.number} · ${team.players.join(" and ")}`,
    note: team.is_here ? "Already checked in" : "Entered ahead: check them in",
    take: () => goToTeam(team.number),
  }));
  const known = [...players.map((player) => player.name), ...entries.flatMap((team) => team.players)];
  const namesake = { label: `Someone else called ${typed}`, note: "New to the roster" };
  return [
    ...teams,
    ...signUps.map((names) => ({
      label: names.join(" and "),
      note: "Signed up, and not yet entered",
      take: () => fillIn(box, names),
    })),
    ...players.map((player) => returning(box, player, player.last_event)),
    ...(known.some((name) => fold(name) === fold(typed))
      ? [{ ...namesake, take: () => choose(box, { id: "new", name: typed }) }]
      : []),
  ];
}

function fillIn(box, names) {
  const first = names.length > 1 ? 0 : boxes.indexOf(box);
  for (const [place, name] of names.entries()) choose(boxes[first + place], { id: "", name });
}

function returning(box, player, when) {
  const note = [player.hometown, when].filter(Boolean).join(" · ") || "On the roster";
  return { label: player.name, note, take: () => choose(box, player) };
}

function choose(box, player) {
  box.input.value = player.name;
  box.who.value = player.id;
  const next = boxes[boxes.indexOf(box) + 1];
  (next?.input ?? form.querySelector("button")).focus();
  if (next && !next.input.value && player.last_partner) {
    next.show([returning(next, player.last_partner, "Their last partner")]);
  }
}

function option(choice, id) {
  const item = Object.assign(document.createElement("li"), { id, textContent: choice.label });
  item.setAttribute("role", "option");
  item.append(Object.assign(document.createElement("span"), { className: "why", textContent: choice.note }));
  // Not "click", by which time the box has lost the focus and the list is gone.
  item.addEventListener("mousedown", (event) => {
    event.preventDefault();
    choice.take();
  });
  return item;
}

function suggesting(holder) {
  const [input, who] = holder.querySelectorAll("input");
  const list = Object.assign(document.createElement("ul"), { id: `${input.id}-list`, hidden: true });
  const box = { input, who, show };
  let [choices, current, latest] = [[], -1, 0];
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Suggestions");
  holder.append(list);
  const combobox = { role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": false };
  for (const [name, value] of Object.entries(combobox)) input.setAttribute(name, value);

  function show(fresh) {
    latest += 1;
    choices = fresh;
    list.replaceChildren(...choices.map((choice, index) => option(choice, `${list.id}-${index}`)));
    list.hidden = !choices.length;
    input.setAttribute("aria-expanded", !list.hidden);
    highlight(-1);
  }

  function highlight(index) {
    current = Math.max(-1, Math.min(index, choices.length - 1));
    for (const [place, item] of [...list.children].entries()) item.setAttribute("aria-selected", place === current);
    input.setAttribute("aria-activedescendant", list.children[current]?.id ?? "");
    list.children[current]?.scrollIntoView({ block: "nearest" });
  }

  async function ask() {
    const [turn, typed] = [++latest, input.value.trim()];
    try {
      const found = await (await fetch(`${form.dataset.suggestions}?q=${encodeURIComponent(typed)}`)).json();
      if (turn === latest) show(choicesFor(box, typed, found));
    } catch {
      // Names can be typed in full without suggestions.
    }
  }

  function pressEnter(event) {
    const [typed, next] = [input.value.trim(), boxes[boxes.indexOf(box) + 1]];
    if (current >= 0) choices[current].take();
    else if (/^\d+$/.test(typed)) goToNumber(Number(typed));
    else if (typed && next) next.input.focus();
    else if (typed) return;
    event.preventDefault();
  }

  async function goToNumber(number) {
    await ask();
    if (choices.length) goToTeam(number);
    else show([{ label: `Nobody here is number ${number}`, note: "Try a surname", take: () => input.select() }]);
  }

  input.addEventListener("input", () => {
    who.value = "";
    highlight(-1);
    ask();
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") return pressEnter(event);
    if (event.key === "Escape") return show([]);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (choices.length) highlight(current + step);
    else ask();
  });
  return box;
}
