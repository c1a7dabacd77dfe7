// One game on the pad: the step on show, and the hand being entered.

import { sharedHands, spliceHands } from "./edits.js";
import { result } from "./scoring.js";
import { beforeLast } from "./steps.js";

export class Pad {
  /** The steps taken away from the main screen, each with its draft, so that Back can retrace them. */
  trail = [];
  /** The table has put a disagreement off until the game ends. */
  isPlayingOn = false;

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
    const { content, conflict, overlaps, isLocked } = this.game;
    const { isOver } = this.result;
    if (conflict && (isOver || !this.isPlayingOn)) return "disagreement";
    if (overlaps?.length && content.hands && !conflict && !isLocked) return "overlap";
    return isOver ? "ending" : "who";
  }

  /** Called before each drawing. `table` is where the game is kept: see `event-table.js` and `kitchen.js`. */
  look(table) {
    const [before, wasOver] = [this.game?.content, this.result?.isOver];
    this.table = table;
    this.game = table.game(this.number);
    const { content, conflict, isUnsent, isLocked } = this.game;
    this.result = result(content, table.rules);
    if (!conflict && !isUnsent) this.isPlayingOn = false;
    const kept = sharedHands(before ?? content, content);
    const isChanged = kept < (before?.hands?.length ?? 0);
    const isOvertaken = isChanged && (this.draft.mending >= kept || this.step === "query");
    const isEditing = this.trail.some(({ step }) => !["menu", "judge", "rules"].includes(step));
    const endedElsewhere = this.result.isOver && !wasOver;
    if (isEditing && (isLocked || isOvertaken || endedElsewhere || !content.hands)) this.trail = [];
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
    Object.assign(this, { number, game: null, trail: [], isPlayingOn: false });
  }

  write(content, options = {}) {
    this.table.write(this.number, content, options);
    Object.assign(this, { game: null, trail: [] });
  }

  /** Puts in the hand that was just entered, unless the last one came from elsewhere and may be the same. */
  enter(fields) {
    const hand = JSON.parse(JSON.stringify(fields));
    const { mending, replaces } = this.draft;
    if (mending !== undefined) this.write(spliceHands(this.game.content, mending, replaces, hand));
    else if (this.hands.length && this.game.ownFrom >= this.hands.length) this.go("query", { hand });
    else this.append(hand);
  }

  append(hand) {
    this.write(spliceHands(this.game.content, this.hands.length, 0, hand), { isNewHand: true });
  }

  remove(index) {
    this.write(spliceHands(this.game.content, index, 1));
  }

  undo() {
    this.write(beforeLast(this.game), { intent: "undo" });
  }
}
