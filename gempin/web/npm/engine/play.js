// What both games share: the log and the history. This is a port; the Python engine is the reference,
// and its conformance vectors hold the two together. Cells are indexes here, and programs see it through `Game`.

import { Clock } from "./clock.js";
import { MoveError, quote } from "./errors.js";
import { cellOf, indexOf, isCell, isInside } from "./grid.js";
import { isObject, same } from "./helpers.js";
import { checkedMove, lengthInLog, MAX_LOG_LENGTH, SHARED_MOVES } from "./moves.js";

/** @import {Clues} from "./codes.js" */
/** @import {Cell, Hint, LocalReason, Mark, Move, Refusal, State} from "./data.js" */
/** @typedef {Play<Clues, any, any>} AnyPlay */
/** @typedef {Refusal | null | void} Outcome */

const MAX_RECORD_SECONDS = 24 * 60 * 60;

/** @type {Map<string, Cell>} */
export const ARROWS = new Map([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
]);

/** @type {(reason: string, message: string) => Refusal} */
export const refuse = (reason, message) => ({ reason, message });

/**
 * What each game supplies. JavaScript has no abstract methods, so they are only the type of an empty class.
 * - `markOf` gives null for what is no mark of this game.
 * - `tools` is what moves change besides the position and the focus, such as a tool in hand.
 * - `toFollow` gives the arguments of the move `follow`.
 * @template P, M
 * @typedef {{
 *   tap(cell: number): Outcome,
 *   drag(cells: number[]): Outcome,
 *   clear(cell: number): Outcome,
 *   draw(marks: M[]): Outcome,
 *   follow(marks: M[], cells: number[]): Outcome,
 *   press(key: string): Outcome,
 *   toFollow(hint: Hint): [Mark[], Cell[]],
 *   markOf(given: Record<string, unknown>): M | null,
 *   writeMark(mark: M): Mark,
 *   isSolution(position: P): boolean,
 *   tools(): unknown,
 *   ownState(): Partial<State>,
 * }} Supplied
 */
/** @type {new <P, M>() => Supplied<P, M>} */
const Supplied = /** @type {any} */ (class {});

/**
 * One attempt.
 * @template {Clues} C
 * @template {{notes: M[]}} P A position: all that undo restores. It is never changed in place.
 * @template M A mark.
 * @extends {Supplied<P, M>}
 */
export class Play extends Supplied {
  moves = SHARED_MOVES;
  /** @type {P | null} */
  checkpoint = null;
  /** @type {P[]} */
  past = [];
  /** @type {P[]} */
  future = [];
  /** @type {Move[]} */
  log = [];
  logLength = 0;
  /** @type {LocalReason[]} */
  reasons = [];
  solved = false;
  clock = new Clock();
  /** Each is called after every move that is logged. @type {Set<() => void>} */
  watchers = new Set();
  /** Why the last move left out some of its cells, though it was not refused. @type {Refusal | null} */
  skipped = null;

  /**
   * @param {C} chart
   * @param {P} position
   * @param {number} focus
   */
  constructor(chart, position, focus) {
    super();
    this.chart = chart;
    this.position = position;
    this.empty = position;
    this.focus = focus;
  }

  /**
   * Makes a move given as an entry of the log. Throws MoveError if it is malformed.
   * @param {unknown} given
   * @returns {Refusal | null}
   */
  play(given) {
    const move = checkedMove(this, given);
    if (this.solved) return refuse("solved", "The chart is solved, so the board is frozen.");
    const snapshot = () => [this.position, this.focus, this.checkpoint, this.tools(), this.reasons.length];
    const before = snapshot();
    this.skipped = null;
    const refusal = this.apply(move) ?? null;
    if (this.solved) this.clock.stop();
    if (!same(before, snapshot())) {
      this.log.push(move);
      this.logLength += lengthInLog(move);
      for (const watcher of [...this.watchers]) watcher();
    }
    return refusal;
  }

  /**
   * One whose moves touch nothing of this one.
   * @returns {this}
   */
  copy() {
    const history = { past: [...this.past], future: [...this.future], reasons: [...this.reasons] };
    return Object.assign(Object.create(this), history, { log: [], clock: new Clock(), watchers: new Set() });
  }

  /**
   * The game as it would be after a move, which lets a stroke show while it is still being drawn.
   * @param {Move} move
   */
  after(move) {
    const copy = this.copy();
    copy.play(move);
    return copy;
  }

  /**
   * @param {Move} move
   * @returns {Outcome}
   */
  apply(move) {
    switch (move[0]) {
      case "tap":
        return this.tap(this.indexOf(move[1]));
      case "drag":
        return this.drag(this.indexes(move[1]));
      case "clear":
        return this.clear(this.indexOf(move[1]));
      case "draw":
        return this.draw(this.readMarks(move[1]));
      case "rub-out":
        return this.rubOut(this.readMarks(move[1]));
      case "press":
        if (["z", "Z"].includes(move[1])) return this.apply([move[2] ? "redo" : "undo"]);
        return ["y", "Y"].includes(move[1]) ? this.apply(["redo"]) : this.press(move[1]);
      case "undo":
        return this.travel(this.past, this.future, "undo");
      case "redo":
        return this.travel(this.future, this.past, "redo");
      case "restart":
        return this.commit(this.empty);
      case "checkpoint":
        this.checkpoint = this.position;
        return null;
      case "go-back":
        return this.checkpoint ? this.commit(this.checkpoint) : refuse("no-checkpoint", "Set a checkpoint first.");
      case "rewind":
        if (move[1] > this.past.length) return refuse("no-undo", "There is not that much to undo.");
        return this.commit(this.past[this.past.length - move[1]]);
      case "follow":
        return this.follow(this.readMarks(move[1]), this.indexes(move[2]));
      case "hint":
        return this.makeLocal("hinted");
    }
  }

  /**
   * The move that does what a hint asks for. Null if it asks for nothing.
   * @param {Hint} hint
   * @returns {Move | null}
   */
  moveFor(hint) {
    if (hint.kind === "step") return ["follow", ...this.toFollow(hint)];
    if (hint.kind !== "mistake") return null;
    return hint.notes.length ? ["rub-out", [hint.notes[0]]] : ["clear", hint.targets[0]];
  }

  /** @param {M[]} notes */
  rubOut(notes) {
    const kept = this.position.notes.filter((note) => !notes.some((other) => same(note, other)));
    this.commit({ ...this.position, notes: kept });
  }

  /** @param {unknown} cell */
  indexOf(cell) {
    if (isCell(cell) && isInside(this.chart, cell)) return indexOf(this.chart, cell);
    const board = `this ${this.chart.rows}×${this.chart.cols} board`;
    throw new MoveError(`${quote(cell)} is not a (row, column) of ${board}, counted from 0`);
  }

  /** @param {readonly Cell[]} cells */
  indexes(cells) {
    return cells.map((cell) => this.indexOf(cell));
  }

  /** @param {number} index */
  cellOf(index) {
    return cellOf(this.chart, index);
  }

  /** @param {number[]} indexes */
  cellsOf(indexes) {
    return indexes.map((index) => this.cellOf(index));
  }

  /**
   * @param {unknown} given
   * @returns {M}
   */
  readMark(given) {
    const mark = isObject(given) && this.markOf(given);
    if (!mark) throw new MoveError(`${quote(given)} is not a mark of this board`);
    return mark;
  }

  /** @param {readonly Mark[]} given */
  readMarks(given) {
    return given.map((mark) => this.readMark(mark));
  }

  /** @param {LocalReason} reason */
  makeLocal(reason) {
    if (!this.reasons.includes(reason)) this.reasons.push(reason);
  }

  /** @type {(source: P[], target: P[], name: string) => Outcome} */
  travel(source, target, name) {
    const position = source.pop();
    if (!position) return refuse(`no-${name}`, `There is nothing to ${name}.`);
    target.push(this.position);
    return this.arrive(position);
  }

  /** @param {P} position */
  commit(position) {
    if (same(position, this.position)) return;
    this.past.push(this.position);
    this.future = [];
    this.arrive(position);
  }

  /** @param {P} position */
  arrive(position) {
    this.position = position;
    this.solved = this.isSolution(position);
  }

  get canUndo() {
    return this.past.length > 0 && !this.solved;
  }

  get canRedo() {
    return this.future.length > 0 && !this.solved;
  }

  get localReasons() {
    const reasons = [...this.reasons];
    if (this.clock.elapsed > MAX_RECORD_SECONDS) reasons.push("expired");
    if (this.logLength > MAX_LOG_LENGTH) reasons.push("overlong");
    return reasons;
  }

  /** @returns {State} */
  state() {
    const shared = { focus: this.cellOf(this.focus), solved: this.solved, local_reasons: this.localReasons };
    return { ...this.ownState(), ...shared, can_undo: this.canUndo, can_redo: this.canRedo };
  }
}
