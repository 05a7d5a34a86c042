// Gyokuseki's rules. A board is a string with one mark for each cell.

import { cellName, cellOf } from "./grid.js";
import { plural, range } from "./helpers.js";

/** @import {GyokuClues} from "./codes.js" */
/** @import {Side} from "./data.js" */
/** @typedef {{side: Side, index: number}} Place Where a number stands. */
/** @typedef {{text: string, cells: number[], broken: boolean} & Partial<Place>} Fault */

export const EMPTY = ".";
export const STONE = "o";
export const GEM = "*";
/** @type {Side[]} */
export const SIDES = ["top", "right", "bottom", "left"];

/** @type {[string, Side, Side][]} */
const LINES = [
  ["Row", "left", "right"],
  ["Column", "top", "bottom"],
];

/** @type {(side: Side, index: number) => string} */
export function placeName(side, index) {
  const where = { top: "above column", bottom: "below column", left: "left of row", right: "right of row" };
  return `${where[side]} ${index + 1}`;
}

/** @type {(size: number, side: Side, index: number) => number[]} */
function lineFrom(size, side, index) {
  const across = side === "left" || side === "right";
  const cells = range(size).map((step) => (across ? index * size + step : step * size + index));
  return side === "left" || side === "top" ? cells : cells.reverse();
}

/**
 * A number's sightline: up to the nearest gem, or the whole line if it has none.
 * @param {GyokuClues} chart
 * @param {string} marks
 * @param {Place} place
 */
export function trace(chart, marks, { side, index }) {
  const line = lineFrom(chart.rows, side, index);
  const gem = line.findIndex((cell) => marks[cell] === GEM);
  const cells = gem < 0 ? line : line.slice(0, gem + 1);
  const count = cells.filter((cell) => marks[cell] !== EMPTY).length;
  return { cells, count, number: chart[side][index], endsAtGem: gem >= 0 };
}

/** @type {(chart: GyokuClues, marks: string) => Fault[]} */
export function conflicts(chart, marks) {
  const size = chart.rows;
  const found = [];
  /** @type {(number: number | null, beforeGem: number[]) => boolean} */
  const canSee = (number, beforeGem) =>
    number === null ||
    (beforeGem.filter((cell) => marks[cell] === STONE).length < number && number - 1 <= beforeGem.length);
  for (const [name, ...sides] of LINES) {
    for (let index = 0; index < size; index++) {
      const line = lineFrom(size, sides[0], index);
      const gems = line.filter((cell) => marks[cell] === GEM);
      if (gems.length > 1) {
        const names = gems.map((cell) => cellName(cellOf(chart, cell)));
        const listed = `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
        found.push({ text: `${name} ${index + 1} has ${gems.length} gems: ${listed}.`, cells: gems, broken: true });
      }
      /** @type {(cell: number, at: number) => boolean} */
      const fits = (cell, at) =>
        marks[cell] === EMPTY &&
        canSee(chart[sides[0]][index], line.slice(0, at)) &&
        canSee(chart[sides[1]][index], line.slice(at + 1));
      if (!gems.length && !line.some(fits)) {
        found.push({ text: `${name} ${index + 1} has no place left where its gem fits.`, cells: line, broken: true });
      }
      for (const side of gems.length === 1 ? sides : []) {
        const { number, count, cells } = trace(chart, marks, { side, index });
        if (number !== null && number !== count) {
          const text = `The ${number} ${placeName(side, index)} sees ${plural(count, "circle")}.`;
          found.push({ text, cells, side, index, broken: !canSee(number, cells.slice(0, -1)) });
        }
      }
    }
  }
  return found;
}
