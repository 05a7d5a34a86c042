// Gyokuseki's moves.

import { isInside } from "./grid.js";
import { conflicts, EMPTY, GEM, SIDES, STONE } from "./gyoku-rules.js";
import { range, same } from "./helpers.js";
import { SHARED_MOVES } from "./moves.js";
import { ARROWS, Play, refuse } from "./play.js";

/** @import {GyokuClues} from "./codes.js" */
/** @import {Brush, Cell, CellMark, Hint, Mark, Move, Side} from "./data.js" */
/** @import {Place} from "./gyoku-rules.js" */
/** @import {Outcome} from "./play.js" */
/** @typedef {{cell: number, may: string}} Note What a cell may hold. */
/** @typedef {{marks: string, notes: Note[], dimmed: [Side, number][]}} Position Both lists are sorted. */

const PAINTS = { gem: GEM, stone: STONE, clear: null };
/** @type {Map<string, Brush>} */
const BRUSH_KEYS = new Map([
  ["1", "gem"],
  ["2", "stone"],
  ["0", "clear"],
]);
export const NOTE_KEYS = new Map([
  ["x", EMPTY],
  ["n", EMPTY + STONE],
  ["c", STONE + GEM],
  ["s", EMPTY + GEM],
]);
/** A tap moves a cell on to the next mark of its brush's cycle. @type {Record<Brush, Record<string, string>>} */
const AFTER_TAP = { gem: { [EMPTY]: GEM, [GEM]: STONE }, stone: { [EMPTY]: STONE, [STONE]: GEM }, clear: {} };

/** @type {(position: Position, cell: number) => string | undefined} */
export const noteAt = ({ notes }, cell) => notes.find((note) => note.cell === cell)?.may;

/** @type {(position: Position, place: Place) => boolean} */
export const isDimmed = ({ dimmed = [] }, { side, index }) => dimmed.some((place) => same(place, [side, index]));

/**
 * With this circle or note in the cell, or with nothing, in place of whatever it held.
 * @type {(position: Position, cell: number, may: string | null) => Position}
 */
function marked({ marks, notes, dimmed }, cell, may) {
  const isCircle = may === STONE || may === GEM;
  const kept = notes.filter((note) => note.cell !== cell);
  return {
    marks: marks.slice(0, cell) + (isCircle ? may : EMPTY) + marks.slice(cell + 1),
    notes: may && !isCircle ? [...kept, { cell, may }].sort((first, second) => first.cell - second.cell) : kept,
    dimmed,
  };
}

/** @extends {Play<GyokuClues, Position, Note>} */
export class GyokuPlay extends Play {
  /** @type {typeof SHARED_MOVES} */
  moves = {
    ...SHARED_MOVES,
    note: ["cell"],
    brush: [Object.keys(PAINTS)],
    check: [],
    dim: [SIDES, "index"],
    place: ["cell", ["gem", "stone"]],
  };
  /** @type {Brush} */
  brush = "gem";

  /** @param {GyokuClues} chart */
  constructor(chart) {
    super(chart, { marks: EMPTY.repeat(chart.rows ** 2), notes: [], dimmed: [] }, 0);
  }

  /** @type {(move: Move) => Outcome} */
  apply(move) {
    if (move[0] === "place" && move.length === 3) return this.place(this.indexOf(move[1]), move[2]);
    if (move[0] === "dim") return this.dim(move[1], move[2]);
    if (move[0] === "note") return this.note(this.indexOf(move[1]));
    if (move[0] === "check") return this.makeLocal("checked");
    if (move[0] !== "brush") return super.apply(move);
    this.brush = move[1];
  }

  /** @type {(cell: number, kind: Brush) => Outcome} */
  place(cell, kind) {
    if (this.position.marks[cell] === PAINTS[kind]) return refuse("taken", `That ${kind} is already there.`);
    this.focus = cell;
    return this.commit(marked(this.position, cell, PAINTS[kind]));
  }

  /** @param {number} cell */
  tap(cell) {
    this.focus = cell;
    this.commit(marked(this.position, cell, AFTER_TAP[this.brush][this.position.marks[cell]]));
  }

  /** @param {number[]} cells */
  drag(cells) {
    let position = this.position;
    for (const cell of cells) {
      this.focus = cell;
      position = marked(position, cell, PAINTS[this.brush]);
      if (this.isSolution(position)) break;
    }
    this.commit(position);
  }

  /** @param {number} cell */
  clear(cell) {
    this.commit(marked(this.position, cell, null));
  }

  /** @type {(cell: number, may?: string) => Outcome} */
  note(cell, may = EMPTY) {
    if (this.position.marks[cell] !== EMPTY) return refuse("not-empty", "Only an empty cell can take a note.");
    return this.commit(marked(this.position, cell, noteAt(this.position, cell) === may ? null : may));
  }

  /** @type {(side: Side, index: number) => Outcome} */
  dim(side, index) {
    if (this.chart[side][index] === null) return refuse("no-number", "There is no number there.");
    const dimmed = this.position.dimmed.filter((place) => !same(place, [side, index]));
    if (!isDimmed(this.position, { side, index })) dimmed.push([side, index]);
    dimmed.sort((first, second) => first[0].localeCompare(second[0], "en") || first[1] - second[1]);
    return this.commit({ ...this.position, dimmed });
  }

  /** A note never takes a circle away. @param {Note[]} marks */
  draw(marks) {
    let position = this.position;
    for (const { cell, may } of marks) {
      this.focus = cell;
      if (position.marks[cell] === EMPTY) position = marked(position, cell, may);
    }
    this.commit(position);
  }

  /** @param {Note[]} marks */
  follow(marks) {
    this.makeLocal("hinted");
    this.draw(marks);
  }

  /** @type {(hint: Hint) => [Mark[], Cell[]]} */
  toFollow({ notes, targets, marks }) {
    const all = [...notes, ...[...marks].map((may, order) => ({ cell: targets[order], may }))];
    const read = this.readMarks(all);
    return [all.filter((_, order) => read.findIndex((other) => same(other, read[order])) === order), []];
  }

  /** @param {Record<string, unknown>} given */
  markOf({ cell, may }) {
    const isMark = cell !== undefined && typeof may === "string" && [STONE, GEM, ...NOTE_KEYS.values()].includes(may);
    return isMark ? { cell: this.indexOf(cell), may } : null;
  }

  /** @type {(mark: Note) => CellMark} */
  writeMark({ cell, may }) {
    return { cell: this.cellOf(cell), may };
  }

  /** @type {(key: string) => Outcome} */
  press(key) {
    const [arrow, brush, may] = [ARROWS.get(key), BRUSH_KEYS.get(key), NOTE_KEYS.get(key.toLowerCase())];
    if (arrow) {
      const target = this.cellOf(this.focus).map((value, axis) => value + arrow[axis]);
      if (isInside(this.chart, target)) this.focus = this.indexOf(target);
    } else if (brush) this.brush = brush;
    else if (key === " " || key === "Enter") this.tap(this.focus);
    else if (key === "Backspace" || key === "Delete") this.clear(this.focus);
    else if (may) return this.note(this.focus, may);
  }

  /** @param {Position} position */
  isSolution({ marks }) {
    // With as many gems as rows and no two in a line, every line has one.
    return marks.split(GEM).length - 1 === this.chart.rows && !conflicts(this.chart, marks).length;
  }

  tools() {
    return this.brush;
  }

  ownState() {
    const { marks, notes, dimmed } = this.position;
    const size = this.chart.rows;
    const pencil = notes.filter(({ may }) => may !== EMPTY).map((note) => this.writeMark(note));
    return {
      rows: range(size).map((row) => marks.slice(row * size, (row + 1) * size)),
      notes: notes.filter(({ may }) => may === EMPTY).map(({ cell }) => this.cellOf(cell)),
      brush: this.brush,
      ...(pencil.length > 0 && { pencil }),
      ...(dimmed.length > 0 && { dimmed: dimmed.map((place) => /** @type {[Side, number]} */ ([...place])) }),
    };
  }
}
