// Small parts that several of the pad's steps share.

import { button, h } from "./dom.js";

export function heading(pad, words) {
  return h(
    ".ask",
    h("h2", { tabindex: -1 }, words),
    button("Back", () => pad.back()),
  );
}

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
