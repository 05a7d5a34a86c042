// Gyokuseki's rules and moves. A position is {marks, notes, dimmed}: one mark for each cell; a sorted list of
// {cell, may}, which says what a cell may still hold; and a sorted list of the [side, index] of each dimmed number.

import { ARROWS, Play, plural, refuse, same } from "./play.js";

export const EMPTY = ".";
export const STONE = "o";
export const GEM = "*";
export const SIDES = ["top", "right", "bottom", "left"];

const PAINTS = { gem: GEM, stone: STONE, clear: null };
const BRUSH_KEYS = new Map([
  ["1", "gem"],
  ["2", "stone"],
  ["0", "clear"],
]);
const NOTE_KEYS = new Map([
  ["x", EMPTY],
  ["n", EMPTY + STONE],
  ["c", STONE + GEM],
  ["s", EMPTY + GEM],
]);
// A tap moves a cell on to the next mark of its brush's cycle.
const AFTER_TAP = { gem: { [EMPTY]: GEM, [GEM]: STONE }, stone: { [EMPTY]: STONE, [STONE]: GEM }, clear: {} };

export function placeName(side, index) {
  const where = { top: "above column", bottom: "below column", left: "left of row", right: "right of row" };
  return `${where[side]} ${index + 1}`;
}

function lineFrom(size, side, index) {
  const across = side === "left" || side === "right";
  const cells = [...Array(size).keys()].map((step) => (across ? index * size + step : step * size + index));
  return side === "left" || side === "top" ? cells : cells.reverse();
}

/** A number's sightline: up to the nearest gem, or the whole line if it has none. */
export function trace(chart, marks, side, index) {
  const line = lineFrom(chart.rows, side, index);
  const gem = line.findIndex((cell) => marks[cell] === GEM);
  const cells = gem < 0 ? line : line.slice(0, gem + 1);
  const count = cells.filter((cell) => marks[cell] !== EMPTY).length;
  return { side, index, cells, count, number: chart[side][index], endsAtGem: gem >= 0 };
}

export function conflicts(chart, marks) {
  const size = chart.rows;
  const found = [];
  const canSee = (number, beforeGem) =>
    number === null ||
    (beforeGem.filter((cell) => marks[cell] === STONE).length < number && number - 1 <= beforeGem.length);
  for (const [name, ...sides] of [
    ["Row", "left", "right"],
    ["Column", "top", "bottom"],
  ]) {
    for (let index = 0; index < size; index++) {
      const line = lineFrom(size, sides[0], index);
      const gems = line.filter((cell) => marks[cell] === GEM);
      if (gems.length > 1) {
        const names = gems.map((cell) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`);
        const listed = `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
        found.push({ text: `${name} ${index + 1} has ${gems.length} gems: ${listed}.`, cells: gems, broken: true });
      }
      const fits = (cell, at) =>
        marks[cell] === EMPTY &&
        canSee(chart[sides[0]][index], line.slice(0, at)) &&
        canSee(chart[sides[1]][index], line.slice(at + 1));
      if (!gems.length && !line.some(fits)) {
        found.push({ text: `${name} ${index + 1} has no place left where its gem fits.`, cells: line, broken: true });
      }
      for (const side of gems.length === 1 ? sides : []) {
        const { number, count, cells } = trace(chart, marks, side, index);
        if (number !== null && number !== count) {
          const text = `The ${number} ${placeName(side, index)} sees ${plural(count, "circle")}.`;
          found.push({ text, cells, side, index, broken: !canSee(number, cells.slice(0, -1)) });
        }
      }
    }
  }
  return found;
}

export const noteAt = ({ notes }, cell) => notes.find((note) => note.cell === cell)?.may;

export const isDimmed = ({ dimmed = [] }, side, index) => dimmed.some((place) => same(place, [side, index]));

/** With this circle or note in the cell, or with nothing if it is null, in place of whatever it held. */
function marked({ marks, notes, dimmed }, cell, may) {
  const isCircle = may === STONE || may === GEM;
  const kept = notes.filter((note) => note.cell !== cell);
  return {
    marks: marks.slice(0, cell) + (isCircle ? may : EMPTY) + marks.slice(cell + 1),
    notes: may && !isCircle ? [...kept, { cell, may }].sort((first, second) => first.cell - second.cell) : kept,
    dimmed,
  };
}

export class Game extends Play {
  constructor(chart) {
    super(chart, { marks: EMPTY.repeat(chart.rows ** 2), notes: [], dimmed: [] }, 0);
    this.brush = "gem";
  }

  apply(name, argument, more) {
    if (name === "dim") return this.dim(argument, more);
    if (name === "note") return this.note(this.indexOf(argument));
    if (name === "check") return this.makeLocal("checked");
    if (name !== "brush" || !Object.hasOwn(PAINTS, argument)) return super.apply(name, argument, more);
    this.brush = argument;
    return null;
  }

  tap(cell) {
    this.focus = cell;
    this.commit(marked(this.position, cell, AFTER_TAP[this.brush][this.position.marks[cell]]));
  }

  drag(cells) {
    let position = this.position;
    for (const cell of cells) {
      this.focus = cell;
      position = marked(position, cell, PAINTS[this.brush]);
      if (this.isSolution(position)) break;
    }
    this.commit(position);
  }

  clear(cell) {
    this.commit(marked(this.position, cell, null));
  }

  note(cell, may = EMPTY) {
    if (this.position.marks[cell] !== EMPTY) return refuse("not-empty", "Only an empty cell can take a note.");
    return this.commit(marked(this.position, cell, noteAt(this.position, cell) === may ? null : may));
  }

  dim(side, index) {
    if (!SIDES.includes(side) || !(index in this.chart[side])) throw new Error("that is not a place of this board");
    if (this.chart[side][index] === null) return refuse("no-number", "There is no number there.");
    const others = this.position.dimmed.filter((place) => !same(place, [side, index]));
    const dimmed = isDimmed(this.position, side, index) ? others : [...others, [side, index]];
    dimmed.sort((first, second) => first[0].localeCompare(second[0], "en") || first[1] - second[1]);
    return this.commit({ ...this.position, dimmed });
  }

  draw(marks) {
    let position = this.position;
    for (const { cell, may } of marks) {
      this.focus = cell;
      if (position.marks[cell] === EMPTY) position = marked(position, cell, may);
    }
    this.commit(position);
  }

  follow(marks) {
    this.makeLocal("hinted");
    this.draw(marks);
  }

  readMark({ cell, may }) {
    if (![STONE, GEM, ...NOTE_KEYS.values()].includes(may)) throw new Error("that is not a mark of this board");
    return { cell: this.indexOf(cell), may };
  }

  writeMark({ cell, may }) {
    return { cell: this.cellOf(cell), may };
  }

  press(key) {
    if (ARROWS.has(key)) {
      const target = this.cellOf(this.focus).map((value, axis) => value + ARROWS.get(key)[axis]);
      if (target.every((value) => value >= 0 && value < this.chart.rows)) this.focus = this.indexOf(target);
    } else if (BRUSH_KEYS.has(key)) this.brush = BRUSH_KEYS.get(key);
    else if (key === " " || key === "Enter") this.tap(this.focus);
    else if (key === "Backspace" || key === "Delete") this.clear(this.focus);
    else if (NOTE_KEYS.has(key.toLowerCase())) return this.note(this.focus, NOTE_KEYS.get(key.toLowerCase()));
    return null;
  }

  isSolution({ marks }) {
    // With as many gems as rows and no two in a line, every line has one.
    return marks.split(GEM).length - 1 === this.chart.rows && !conflicts(this.chart, marks).length;
  }

  tools() {
    return this.brush;
  }

  ownState() {
    const { marks, notes, dimmed } = this.position;
    const rows = marks.match(new RegExp(`.{${this.chart.cols}}`, "g"));
    const empty = notes.filter(({ may }) => may === EMPTY).map(({ cell }) => this.cellOf(cell));
    const pencil = notes.filter(({ may }) => may !== EMPTY).map((note) => this.writeMark(note));
    return {
      rows,
      notes: empty,
      brush: this.brush,
      ...(pencil.length && { pencil }),
      ...(dimmed.length && { dimmed }),
    };
  }
}
