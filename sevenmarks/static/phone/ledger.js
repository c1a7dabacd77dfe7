// A phone's own record: the desk's last word on its day, and every message that it has written for the desk.
// A message has no `outcome` until a reply names its id.

import { blankAfter } from "./edits.js";
import { handsAlike, result } from "./scoring.js";
import { stepsAfter } from "./steps.js";
import { dash } from "./wording.js";

/** Plain http has no `crypto.randomUUID`. */
function newId() {
  const random = [...crypto.getRandomValues(new Uint8Array(30))];
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (random.pop() % 16).toString(16));
}

const CHECKING_MS = 10_000;

export class Ledger {
  /** `day` came with the page, which may be an old copy from the browser's cache. */
  constructor(store, day) {
    this.store = store;
    if (!this.day || this.day.now < day.now) store.set("day", day);
    if (!this.device) store.set("device", newId());
  }

  get day() {
    return this.store.get("day");
  }

  get device() {
    return this.store.get("device");
  }

  get messages() {
    return this.store.all("message").sort((one, another) => one.order - another.order);
  }

  get unsent() {
    return this.messages.filter((message) => !message.outcome);
  }

  messagesAbout(match) {
    return this.messages.filter((message) => message.match === match.id && message.sitting === match.sitting);
  }

  /** One game as this phone shows it: its own last sheet while that is unsent or disputed, else the one in force. */
  game(match, number) {
    const inForce = match.games.find((game) => game.number === number);
    const flags = match.flags.filter((flag) => flag.game === number);
    const messages = this.messagesAbout(match).filter((each) => each.game === number && each.outcome !== "refused");
    const sheets = messages.filter((message) => message.content);
    const last = sheets[sheets.length - 1];
    const conflicts = flags.filter((flag) => flag.kind === "conflict");
    const challenge = conflicts.find((flag) => sheets.some((sheet) => sheet.id === flag.sheet));
    const own = last && (!last.outcome || challenge) ? last : null;
    const blank = () => blankAfter(number > 1 && this.game(match, number - 1).content);
    const objections = flags.filter((flag) => flag.kind === "objection");
    const isOwn = (flag) => messages.some((message) => message.id === flag.id);
    const latest = messages[messages.length - 1];
    const isUnsent = Boolean(own && !own.outcome);
    const { content = blank(), steps, undone } = own ?? inForce ?? {};
    const sheet = own?.id ?? inForce?.sheet ?? null;
    const written = sheets.find(({ id }) => id === sheet);
    return {
      content,
      steps,
      undone,
      sheet,
      // The sheet on show, if this phone wrote it; and the first of the hands that it alone has entered since.
      written,
      ownFrom: written?.ownFrom ?? content.hands?.length,
      // Hands entered here that the desk took for another phone's, with nobody asked.
      overlaps: sheets.filter(({ isNewHand, outcome }) => isNewHand && outcome === "agreed"),
      isBeingChecked: isUnsent && isHeldBack(own),
      inForce,
      isUnsent,
      atDesk: challenge?.content ?? inForce?.content ?? {},
      isAcceptedHere: isUnsent && own.confirmed,
      conflict: isUnsent ? null : (challenge ?? conflicts[0]),
      isChallenger: Boolean(challenge),
      weObject: latest?.kind === "objection" && (!latest.outcome || objections.some(isOwn)),
      theyObject: !isUnsent && !objections.every(isOwn),
    };
  }

  /** `basedOn` is the sheet on show, unless it is given or a mend has ended this phone's dispute. */
  write(match, number, content, { confirmed = false, basedOn, intent, isNewHand } = {}) {
    const game = this.game(match, number);
    const { sheet, inForce, isChallenger, content: shown, written } = game;
    const isUndo = intent === "undo";
    if (isUndo && game.isUnsent && !written.isTried && !written.intent) return this.forget(written);
    if (isUndo && written?.isNewHand) this.amend(written, { isNewHand: false });
    const beginsWithTheirs = (ours) => handsAlike(inForce.content, ours, match.rules) === inForce.content.hands?.length;
    const comesRound = isChallenger && beginsWithTheirs(content) && !beginsWithTheirs(shown);
    if (basedOn === undefined) basedOn = comesRound ? inForce.sheet : sheet;
    const { score, isOver } = result(content, match.rules);
    // Where nobody is asked to accept, the sheet that ends a game would move the bracket at once.
    const heldUntil = isOver && !this.day.event.needs_acceptance ? Date.now() + CHECKING_MS : 0;
    const ownFrom = Math.min(game.ownFrom ?? 0, content.hands?.length ?? Infinity);
    const facts = { score: dash(score, match.side), ownFrom, heldUntil, ...stepsAfter(game, content, isUndo) };
    this.#add(match, { game: number, content, basedOn, confirmed, intent, isNewHand, ...facts });
  }

  /** Lets go of whatever is being checked. */
  release() {
    for (const message of this.unsent.filter(isHeldBack)) this.amend(message, { heldUntil: 0 });
  }

  raiseFlag(match, kind, game = null) {
    this.#add(match, { kind, game });
  }

  amend(message, fields) {
    this.store.set(`message/${message.id}`, { ...message, ...this.store.get(`message/${message.id}`), ...fields });
  }

  forget(message) {
    this.store.remove(`message/${message.id}`);
  }

  delivered(message, reply) {
    const newer = (match) => match.id === reply.match.id && match.version <= reply.match.version;
    const matches = this.day.matches.map((match) => (newer(match) ? { ...match, ...reply.match } : match));
    this.store.set("day", { ...this.day, matches });
    this.amend(message, { outcome: reply.verdict ?? "raised" });
  }

  /** A server that has heard fewer sheets than it once took was restored from a backup: send them all again. */
  refresh(day) {
    const taken = this.messages.filter((each) => each.content && each.outcome && each.outcome !== "refused");
    for (const match of day.matches) {
      const sheets = taken.filter((sheet) => sheet.match === match.id && sheet.device === this.device);
      if (match.heard < sheets.length)
        for (const sheet of sheets) this.amend(sheet, { outcome: null, isNewHand: false });
    }
    this.store.set("day", day);
    if (day.event.status === "finished" && !this.unsent.length) {
      for (const message of this.messages) if (message.seen || !isSetAside(message)) this.forget(message);
    }
  }

  #add(match, fields) {
    const order = (this.messages.pop()?.order ?? 0) + 1;
    const { id, sitting, version } = match;
    this.amend({ id: newId(), order, device: this.device, match: id, sitting, version }, fields);
  }
}

/** A clock that is set back must not hold it for good. */
export const isHeldBack = ({ heldUntil }) => heldUntil > Date.now() && heldUntil <= Date.now() + CHECKING_MS;
export const isSetAside = ({ outcome }) => outcome === "refused" || outcome === "held";
