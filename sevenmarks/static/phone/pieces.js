// Small parts that several of the pad's steps share.

import { button, h } from "./dom.js";

/** `team` goes on a line of its own, so that a long name cannot push the rest out of sight. */
export function heading(pad, words, team) {
  return h(
    ".ask",
    h("h2", { tabindex: -1 }, team && h("small", `${team} `), words),
    button("Back", () => pad.back()),
  );
}

export const verdict = (words) => h("h2.verdict", { tabindex: -1 }, words);

/** An optional detail of the draft: one tap chooses it, and another takes it off. */
export function choice(pad, field, value, label, attributes) {
  return button(label, () => pad.toggle(field, value), { "aria-pressed": pad.draft[field] === value, ...attributes });
}

export function sideButtons({ sides, names }, choose, look) {
  return h(
    ".keys.sides",
    sides.map((side) => button(h("span.name", names[side]), () => choose(side), { class: look, "data-side": side })),
  );
}

export function notice(look, words, action) {
  return h(`.notice.${look}`, { role: "status" }, h("p", words), action);
}
