// Screens are described afresh after every change, and only the differences are drawn,
// so that news from the desk never replaces a button under a finger or a field being typed in.

const SVG = "http://www.w3.org/2000/svg";
const flatten = (children) => children.flat(9).filter((child) => child || child === 0);

/** `h("p.soft", { role: "status" }, "text")`. A change of `key` makes a new element. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const hasAttributes = children[0]?.constructor === Object && !children[0].tag;
  const { key, ...attributes } = hasAttributes ? children.shift() : {};
  attributes.class = [...classes, attributes.class].filter(Boolean).join(" ") || null;
  return { tag: tag || "div", key, attributes, children: flatten(children) };
}

export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function draw(parent, children) {
  const wanted = flatten(children);
  wanted.forEach((child, index) => {
    let node = parent.childNodes[index];
    const kind = `${child.tag}/${child.key}`;
    if (node?.kind !== kind) {
      const later = child.key && [...parent.childNodes].slice(index).find((each) => each.kind === kind);
      if (later) while (parent.childNodes[index] !== later) parent.childNodes[index].remove();
      node = later || parent.insertBefore(Object.assign(create(child, parent), { kind }), node ?? null);
    }
    if (child.tag) update(node, child);
    else if (node.data !== `${child}`) node.data = child;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function create({ tag }, parent) {
  if (!tag) return new Text();
  return document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
}

function update(element, { attributes, children }) {
  for (const name of Object.keys({ ...element.drawn, ...attributes })) {
    const value = attributes[name] ?? null;
    if (value === element.drawn?.[name]) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (value === null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  element.drawn = attributes;
  draw(element, children);
}
