// Gyokuseki's view: how the board, a screen reader and a hint read it.

import { cellName } from "../engine/grid.js";
import { GyokuPlay, noteAt } from "../engine/gyoku.js";
import { EMPTY, GEM, STONE } from "../engine/gyoku-rules.js";
import { draw, icon, MARGIN, note } from "./gyoku-art.js";
import { tools } from "./gyoku-tools.js";
import { gyoku as about } from "./words.js";

/** @import {View} from "../board/view.js" */
/** @import {Position} from "../engine/gyoku.js" */

/** @type {Record<string, string>} */
const NOUNS = {
  ".": "an empty cell at",
  o: "a stone in",
  "*": "a gem in",
  ".o": "no gem in",
  "o*": "a circle in",
  ".*": "no stone in",
};
/** @type {Record<string, string>} */
const NOTED = { ".": "noted as empty", ".o": "noted as no gem", "o*": "noted as a circle", ".*": "noted as no stone" };
/** @type {Record<string, string>} */
const PIECES = { [GEM]: "gem", [STONE]: "stone" };

/** What the board says that a cell may hold. @type {(game: GyokuPlay, cell: number) => string} */
export const mayOf = ({ position }, cell) =>
  position.marks[cell] === EMPTY ? (noteAt(position, cell) ?? ".o*") : position.marks[cell];

/** @param {Position} position */
function entries({ marks, notes }) {
  const circles = [...marks].map((may, cell) => ({ cell, may })).filter(({ may }) => may !== EMPTY);
  return new Map([...circles, ...notes].map(({ cell, may }) => [cell, may]));
}

/** @type {View<GyokuPlay>} */
export const view = {
  name: "gyoku",
  about,
  example: (chart, rows) =>
    draw(chart, { marks: rows.join(""), notes: [], dimmed: [] }, { trace: { side: "left", index: 1 } }),
  Play: GyokuPlay,
  margin: MARGIN,
  keys: /^(Arrow\w+|Enter|Backspace|Delete|[ 120xncsyz])$/i,
  draw,
  tools,
  describe: ({ position }, cell) => PIECES[position.marks[cell]] ?? NOTED[noteAt(position, cell) ?? ""] ?? "empty",
  describeTools: (game) => `${game.brush} brush`,
  cueOf(before, after) {
    /** @param {string} mark */
    const gained = (mark) => after.marks.split(mark).length > before.marks.split(mark).length;
    return gained(GEM) ? "gem" : gained(STONE) ? "stone" : "erase";
  },
  endsStroke: () => false,
  countables: (position) => [
    ...[...entries(position)].map(([cell, may]) => ({ noun: PIECES[may] ?? "note", cell, may })),
    ...position.dimmed.map((place) => ({ noun: "dimmed number", place })),
  ],
  placeOf(game, cells) {
    const [rows, columns] = [0, 1].map((axis) => new Set(cells.map((cell) => game.cellOf(cell)[axis] + 1)));
    return rows.size === 1 ? `row ${[...rows]}` : columns.size === 1 ? `column ${[...columns]}` : "the lit lines";
  },
  nameOf: (game, { cell, may }) => `${NOUNS[may]} ${cellName(game.cellOf(cell))}`,
  shows: (game, { cell, may }) => [...mayOf(game, cell)].every((sign) => may.includes(sign)),
  // Drawing a stone or a gem places it.
  isFilled: () => true,
  entries,
  entriesOf: (marks) => new Map(marks.map(({ cell, may }) => [cell, may])),
  isOnTheWay: (held, wanted) => [held, wanted].every((may) => may === GEM || may === STONE),
  legend: (ink) => [
    [icon(note(EMPTY, ink)), "empty"],
    [icon(note(EMPTY + STONE, ink)), "no gem"],
    [icon(note(STONE + GEM, ink)), "gem or stone"],
    [icon(note(EMPTY + GEM, ink)), "no stone"],
  ],
  sample: (ink) => [STONE, GEM].map((may) => icon(note(may, ink))),
};
