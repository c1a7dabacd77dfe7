// Makes one element look like another in place, so that focus, typing and scrolling survive an update.

export function morph(shown, fresh) {
  if (shown.nodeName !== fresh.nodeName || shown.id !== fresh.id) {
    shown.replaceWith(fresh);
  } else if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
  } else if (!shown.isEqualNode(fresh)) {
    copyAttributes(shown, fresh);
    const [old, next] = [[...shown.childNodes], [...fresh.childNodes]];
    for (const [index, child] of next.entries()) {
      if (old[index]) morph(old[index], child);
      else shown.append(child);
    }
    for (const child of old.slice(next.length)) child.remove();
  }
}

function copyAttributes(shown, fresh) {
  for (const { name } of [...shown.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}
