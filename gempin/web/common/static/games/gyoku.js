// Gyokuseki's front end: its words and sounds, and how a hint reads its board.

import { cellName } from "../dom.js";
import { EMPTY, Game, GEM, noteAt, STONE } from "../engine/gyoku.js";
import { draw, MARGIN, thumbnail } from "./gyoku-art.js";
import { tools } from "./gyoku-tools.js";

const NOUNS = { ".": "nothing", o: "a stone", "*": "a gem", ".o": "no gem", "o*": "a circle", ".*": "no stone" };
const NOTED = { ".": "noted as empty", ".o": "noted as no gem", "o*": "noted as a circle", ".*": "noted as no stone" };

const count = (marks, mark) => marks.split(mark).length - 1;

/** What the board says that a cell may hold. */
const mayOf = ({ position }, cell) =>
  position.marks[cell] === EMPTY ? (noteAt(position, cell) ?? ".o*") : position.marks[cell];

function placeOf(game, cells) {
  const [rows, columns] = [0, 1].map((axis) => new Set(cells.map((cell) => game.cellOf(cell)[axis] + 1)));
  return rows.size === 1 ? `row ${[...rows]}` : columns.size === 1 ? `column ${[...columns]}` : "the lit lines";
}

export const ui = {
  name: "gyoku",
  Game,
  margin: MARGIN,
  aids: "Check or Hint",
  describeTools: (game) => `${game.brush} brush`,
  keys: /^(Arrow\w+|Enter|Backspace|Delete|[ 120xncsyz])$/i,
  draw,
  thumbnail,
  tools,
  placeOf,
  nameOf: (game, { cell, may }) => `${NOUNS[may]} in ${cellName(game.cellOf(cell))}`,
  shows: (game, { cell, may }) => [...mayOf(game, cell)].every((sign) => may.includes(sign)),
  contents: (game, cells) => cells.map((cell) => game.position.marks[cell]).join(""),
  // Drawing a stone or a gem places it.
  isFilled: () => true,
  placingMoves: () => [],
  endsStroke: () => false,
  describe: ({ position }, cell) =>
    ({ [GEM]: "gem", [STONE]: "stone" })[position.marks[cell]] ?? NOTED[noteAt(position, cell)] ?? "empty",
  soundOf(before, after) {
    const gained = (mark) => count(after.marks, mark) > count(before.marks, mark);
    return gained(GEM) ? "gem" : gained(STONE) ? "stone" : "erase";
  },
  example: (chart, rows) => draw(chart, { marks: rows.join(""), notes: [] }, { trace: { side: "left", index: 1 } }),
  exampleNote: "The sightline of that 1 is lit.",
  solvedTitle: "Every gem is set",
  tagline:
    "A lapidary's table in Orenvalt. One star gem belongs in every row and column; the brass numbers know where.",
  words: "A circle is a stone or a gem.",
  ending: "A chart is solved the moment that every row and column has its one gem and all the numbers hold.",
  story:
    "Gyokuseki is Japanese for gems and stones: the precious mixed in with the plain. The lapidaries of Orenvalt " +
    "sort their finds on velvet, and mark each tray's rim in brass with how far an apprentice must count to " +
    "reach a star gem.",
  controls: [
    [
      "Tap a cell",
      "Gem brush: gem, then stone, then empty. Stone brush: stone, then gem, then empty. Clear brush: erase.",
    ],
    ["Drag", "Paint the brush's mark on every cell that you cross."],
    ["Tap a number, T", "Trace a sightline and count along it. T goes round the focused cell's numbers."],
    ["Right click", "Erase a cell."],
    ["Right click a number, D", "Dim a number as done. D dims the one that is traced."],
    ["Pencil", "Swap the brushes for notes: no gem, empty, a circle of either kind, no stone. The rules ignore notes."],
    ["Long press, X", "Note a cell as empty."],
    ["N, C, S", "Note no gem, a circle or no stone in the focused cell."],
    ["Arrows", "Move the focus."],
    ["1, 2, 0", "Take the Gem, Stone or Clear brush."],
    ["Space, Enter", "Tap the focused cell."],
    ["Backspace, Delete", "Erase the focused cell."],
    ["Check", "List the broken lines, and ring the numbers that only need more stones. Your time becomes local-only."],
    ["Restart", "Erase all marks. The clock runs on."],
  ],
};
