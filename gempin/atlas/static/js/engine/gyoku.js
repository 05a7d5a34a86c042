// Gyokuseki's rules and moves. A position is {marks, notes}: one mark for each cell, and the noted cells.

import { ARROWS, ascending, Play, plural, refuse } from "./play.js";

export const EMPTY = ".";
export const STONE = "o";
export const GEM = "*";
export const SIDES = ["top", "right", "bottom", "left"];

const PAINTS = { gem: GEM, stone: STONE, clear: EMPTY };
const BRUSH_KEYS = new Map([
  ["1", "gem"],
  ["2", "stone"],
  ["0", "clear"],
]);
// A tap moves a cell on to the next mark of its brush's cycle.
const CYCLES = { gem: ".*o.", stone: ".o*.", clear: "..o.*." };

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
  for (const [name, ...sides] of [
    ["Row", "left", "right"],
    ["Column", "top", "bottom"],
  ]) {
    for (let index = 0; index < size; index++) {
      const gems = lineFrom(size, sides[0], index).filter((cell) => marks[cell] === GEM);
      if (gems.length > 1) {
        const names = gems.map((cell) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`);
        const listed = `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
        found.push({ text: `${name} ${index + 1} has ${gems.length} gems: ${listed}.`, cells: gems });
      }
      for (const side of gems.length === 1 ? sides : []) {
        const { number, count, cells } = trace(chart, marks, side, index);
        if (number !== null && number !== count) {
          const text = `The ${number} ${placeName(side, index)} sees ${plural(count, "circle")}.`;
          found.push({ text, cells, side, index });
        }
      }
    }
  }
  return found;
}

function marked({ marks, notes }, cell, mark) {
  return { marks: marks.slice(0, cell) + mark + marks.slice(cell + 1), notes: notes.filter((each) => each !== cell) };
}

export class Game extends Play {
  constructor(chart) {
    super(chart, { marks: EMPTY.repeat(chart.rows ** 2), notes: [] }, 0);
    this.brush = "gem";
  }

  apply(name, argument, shift) {
    if (name === "note") return this.note(this.indexOf(argument));
    if (name === "check") return this.makeLocal("checked");
    if (name !== "brush" || !Object.hasOwn(PAINTS, argument)) return super.apply(name, argument, shift);
    this.brush = argument;
    return null;
  }

  tap(cell) {
    const cycle = CYCLES[this.brush];
    this.focus = cell;
    this.commit(marked(this.position, cell, cycle[cycle.indexOf(this.position.marks[cell]) + 1]));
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
    this.commit(marked(this.position, cell, EMPTY));
  }

  note(cell) {
    const { marks, notes } = this.position;
    if (marks[cell] !== EMPTY) return refuse("not-empty", "Only an empty cell can take a note.");
    const others = notes.filter((each) => each !== cell);
    return this.commit({ marks, notes: notes.includes(cell) ? others : ascending([...others, cell]) });
  }

  press(key) {
    if (ARROWS.has(key)) {
      const target = this.cellOf(this.focus).map((value, axis) => value + ARROWS.get(key)[axis]);
      if (target.every((value) => value >= 0 && value < this.chart.rows)) this.focus = this.indexOf(target);
    } else if (BRUSH_KEYS.has(key)) this.brush = BRUSH_KEYS.get(key);
    else if (key === " " || key === "Enter") this.tap(this.focus);
    else if (key === "Backspace" || key === "Delete") this.clear(this.focus);
    else if (key === "x" || key === "X") return this.note(this.focus);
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
    const { marks, notes } = this.position;
    const rows = marks.match(new RegExp(`.{${this.chart.cols}}`, "g"));
    return { rows, notes: notes.map((cell) => this.cellOf(cell)), brush: this.brush };
  }
}
