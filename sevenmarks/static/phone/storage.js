// What the phone remembers. Each thing has a key of its own, so that two tabs never overwrite each other's hands.

const APP = "sevenmarks/";

const KEPT_MS = 180 * 86_400_000;

/** A phone that went home early never sees its event end, and would slowly fill up. */
function clearOldEvents() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${APP}event/`));
  for (const stamp of keys.filter((key) => key.endsWith("/opened"))) {
    if (Date.now() - localStorage.getItem(stamp) < KEPT_MS) continue;
    for (const key of keys) if (key.startsWith(stamp.replace(/opened$/, ""))) localStorage.removeItem(key);
  }
}

export class Store {
  #values = new Map();
  /** False where the browser blocks storage or has no room: things then last only as long as the tab. */
  isDurable = true;
  onchange = () => {};

  constructor(name) {
    this.prefix = `${APP}${name}/`;
    this.#attempt(() => {
      for (const key of Object.keys(localStorage)) this.#load(key);
    });
    this.set("opened", Date.now());
    this.#attempt(clearOldEvents);
    addEventListener("storage", ({ key }) => this.#load(key) && this.onchange());
  }

  get(name) {
    return this.#values.get(name);
  }

  all(kind) {
    return [...this.#values].filter(([name]) => name.startsWith(`${kind}/`)).map(([, value]) => value);
  }

  set(name, value) {
    this.#values.set(name, value);
    this.#attempt(() => localStorage.setItem(this.prefix + name, JSON.stringify(value)));
  }

  remove(name) {
    this.#values.delete(name);
    this.#attempt(() => localStorage.removeItem(this.prefix + name));
  }

  #load(key) {
    if (!key?.startsWith(this.prefix)) return false;
    const name = key.slice(this.prefix.length);
    try {
      const value = JSON.parse(localStorage.getItem(key));
      if (value === null) this.#values.delete(name);
      else this.#values.set(name, value);
    } catch {
      // One damaged value must not cost the rest.
    }
    return true;
  }

  #attempt(action) {
    try {
      action();
    } catch {
      this.isDurable = false;
    }
  }
}
