// Screens are described afresh after every change, and only the differences are drawn,
// so that news from the desk never replaces a button under a finger or a field being typed in.

const SVG = "http://www.w3.org/2000/svg";

function flatten(children, flat = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else if (child || child === 0) flat.push(child);
  }
  return flat;
}

/** `h("p.soft", { role: "status" }, "text")`. A change of `key` makes a new element. */
export function h(selector, ...children) {
  const hasAttributes = children[0]?.constructor === Object && !children[0].selector;
  const attributes = hasAttributes ? children.shift() : {};
  return { selector, attributes, children: flatten(children) };
}

export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

const isFor = (node, { selector, attributes }) =>
  node?.drawn?.selector === selector && node?.drawn?.attributes.key === attributes?.key;

export function draw(parent, children) {
  let node = parent.firstChild;
  for (const child of children) {
    let found = node;
    while (found && child.attributes?.key && !isFor(found, child)) found = found.nextSibling;
    if (found && isFor(found, child)) {
      while (node !== found) node = drop(node);
      update(node, child);
      node = node.nextSibling;
    } else {
      parent.insertBefore(update(create(child, parent), child), node);
    }
  }
  while (node) node = drop(node);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function create({ selector }, parent) {
  if (!selector) return new Text();
  const tag = selector.split(".")[0] || "div";
  return document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
}

function update(node, child) {
  if (!child.selector) {
    if (node.data !== `${child}`) node.data = child;
    return node;
  }
  const { selector, attributes, children } = child;
  const before = node.drawn?.attributes;
  if (!before || before.class !== attributes.class) {
    setAttribute(node, "class", flatten([selector.split(".").slice(1), attributes.class]).join(" ") || null);
  }
  for (const name in before) if (!(name in attributes) && name !== "class") setAttribute(node, name, null);
  for (const name in attributes) {
    const isNew = attributes[name] !== before?.[name] && name !== "class" && name !== "key";
    if (isNew) setAttribute(node, name, attributes[name] ?? null);
  }
  node.drawn = { selector, attributes };
  draw(node, children);
  return node;
}

function setAttribute(element, name, value) {
  if (name.startsWith("on")) element[name] = value;
  else if (value === null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value);
}
