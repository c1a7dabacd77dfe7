// One game on the pad: the step on show, the hand being entered, and what other phones have done meanwhile.

import { sharedHands, spliceHands } from "./edits.js";
import { result } from "./scoring.js";
import { describeHand } from "./wording.js";

// No real hand is shaken, bid and played this soon after the last.
const SAME_HAND_MS = 90_000;

export class Pad {
  /** The steps taken away from the main screen, each with its draft, so that Back can retrace them. */
  trail = [];
  /** A heading and words for the last change, where the last hand does not tell it. */
  news = null;
  /** The table has put a disagreement off until the game ends. */
  isPlayingOn = false;
  #arrivedAt = null;

  constructor(number) {
    this.number = number;
  }

  get step() {
    return this.trail[this.trail.length - 1]?.step;
  }

  get draft() {
    return this.trail[this.trail.length - 1]?.draft ?? {};
  }

  get hands() {
    return this.game.content.hands ?? [];
  }

  /** What the main screen shows. */
  get stage() {
    const isOver = this.result.winner || this.game.content.forfeit;
    if (this.game.conflict && (isOver || !this.isPlayingOn)) return "disagreement";
    return isOver ? "ending" : "who";
  }

  /** Called before each drawing. `table` is where the game is kept: see `event-table.js` and `kitchen.js`. */
  look(table) {
    const [before, hadWinner] = [this.game?.content, this.result?.winner];
    this.table = table;
    this.game = table.game(this.number);
    const { content, conflict, isUnsent, isLocked } = this.game;
    this.result = result(content, table.rules);
    if (!conflict && !isUnsent) this.isPlayingOn = false;
    if (before?.hands && content.hands) this.#notice(before, content);
    const endedElsewhere = this.result.winner && !hadWinner && !this.#arrivedAt;
    const isEditing = this.trail.some(({ step }) => !["menu", "judge", "rules"].includes(step));
    if (isEditing && (isLocked || endedElsewhere || !content.hands)) this.trail = [];
  }

  go(step, fields) {
    this.trail.push({ step, draft: { ...this.draft, ...fields } });
  }

  toggle(field, value) {
    this.draft[field] = this.draft[field] === value ? undefined : value;
  }

  back() {
    this.trail.pop();
  }

  turnTo(number) {
    Object.assign(this, { number, game: null, trail: [], news: null, isPlayingOn: false });
    this.#arrivedAt = null;
  }

  write(content, news = null, options = {}) {
    this.table.write(this.number, content, options);
    Object.assign(this, { game: null, trail: [], news });
    this.#arrivedAt = null;
  }

  /** Puts in the hand that was just entered, unless another phone may have entered the same one. */
  enter(fields) {
    const hand = JSON.parse(JSON.stringify(fields));
    const { mending, replaces, startedAt = Date.now() } = this.draft;
    if (mending !== undefined) {
      this.write(spliceHands(this.game.content, mending, replaces, hand), this.#about(mending, hand, "is now"));
    } else if (this.#arrivedAt !== null && startedAt - this.#arrivedAt < SAME_HAND_MS) {
      this.go("query", { hand });
    } else {
      this.append(hand);
    }
  }

  append(hand) {
    this.write(spliceHands(this.game.content, this.hands.length, 0, hand));
  }

  remove(index) {
    this.write(spliceHands(this.game.content, index, 1), this.#about(index, this.hands[index], "taken back"));
  }

  undo() {
    const { content, replaced } = this.game;
    if (content.score) this.write(replaced ?? { hands: [] }, ["Undone", "The final score was taken back"]);
    else if (content.ended) this.write(spliceHands(content, 0, 0), ["Undone", "The game goes on"]);
    else this.remove(this.hands.length - 1);
  }

  #about(index, hand, what) {
    return [`Hand ${index + 1} ${what}`, describeHand(hand, this.table.names)];
  }

  #notice(before, now) {
    const kept = sharedHands(before, now);
    const [had, has] = [before.hands.length, now.hands.length];
    if (kept === had && had === has) return;
    const isMended = result(before, this.table.rules).totals.some((score, index) => {
      const total = this.result.totals[index];
      return total && (total.a !== score.a || total.b !== score.b);
    });
    this.#arrivedAt = has > had ? Date.now() : null;
    if (isMended || has === had) this.news = this.#about(kept, now.hands[kept], "mended on another phone");
    else if (has < had) this.news = this.#about(has, before.hands[has], "taken back on another phone");
    else this.news = this.#about(has - 1, now.hands[has - 1], "from another phone");
    const isOvertaken = this.draft.mending >= kept || (this.step === "query" && has <= had);
    if (isOvertaken) this.trail = [];
  }
}
