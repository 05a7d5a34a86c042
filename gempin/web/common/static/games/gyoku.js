// Gyokuseki's front end: its words and sounds, and how a hint reads its board.

import { cellName } from "../dom.js";
import { conflicts, EMPTY, Game, GEM, noteAt, STONE } from "../engine/gyoku.js";
import { draw, icon, MARGIN, note, thumbnail } from "./gyoku-art.js";
import { tools } from "./gyoku-tools.js";

const NOUNS = {
  ".": "an empty cell at",
  o: "a stone in",
  "*": "a gem in",
  ".o": "no gem in",
  "o*": "a circle in",
  ".*": "no stone in",
};
const NOTED = { ".": "noted as empty", ".o": "noted as no gem", "o*": "noted as a circle", ".*": "noted as no stone" };

const count = (marks, mark) => marks.split(mark).length - 1;

/** What the board says that a cell may hold. */
const mayOf = ({ position }, cell) =>
  position.marks[cell] === EMPTY ? (noteAt(position, cell) ?? ".o*") : position.marks[cell];

/** Whether the board says as much as the mark, if a placed gem is taken to rule out the rest of its lines. */
function knows(game, { cell, may }) {
  const [row, col] = game.cellOf(cell);
  const isInLine = (other) => other !== cell && (game.cellOf(other)[0] === row || game.cellOf(other)[1] === col);
  const isCrossedOff = [...game.position.marks].some((sign, other) => sign === GEM && isInLine(other));
  return [...mayOf(game, cell)].every((sign) => may.includes(sign) || (sign === GEM && isCrossedOff));
}

function placeOf(game, cells) {
  const [rows, columns] = [0, 1].map((axis) => new Set(cells.map((cell) => game.cellOf(cell)[axis] + 1)));
  return rows.size === 1 ? `row ${[...rows]}` : columns.size === 1 ? `column ${[...columns]}` : "the lit lines";
}

function entries({ marks, notes }) {
  const circles = [...marks].map((may, cell) => ({ cell, may })).filter(({ may }) => may !== EMPTY);
  return new Map([...circles, ...notes].map(({ cell, may }) => [cell, may]));
}

const countables = (position) => [
  ...[...entries(position)].map(([cell, may]) => [{ [GEM]: "gem", [STONE]: "stone" }[may] ?? "note", cell, may]),
  ...position.dimmed.map((place) => ["dimmed number", place]),
];

export const ui = {
  name: "gyoku",
  Game,
  margin: MARGIN,
  aids: ["Check"],
  describeTools: (game) => `${game.brush} brush`,
  keys: /^(Arrow\w+|Enter|Backspace|Delete|[ 120xncsyz])$/i,
  draw,
  thumbnail,
  tools,
  placeOf,
  knows,
  nameOf: (game, { cell, may }) => `${NOUNS[may]} ${cellName(game.cellOf(cell))}`,
  shows: (game, { cell, may }) => [...mayOf(game, cell)].every((sign) => may.includes(sign)),
  contents: (game, cells) => cells.map((cell) => game.position.marks[cell]).join(""),
  entries,
  entriesOf: (marks) => new Map(marks.map(({ cell, may }) => [cell, may])),
  countables,
  newMarks({ position }, after) {
    const before = entries(position);
    return [...entries(after)].filter(([cell, may]) => before.get(cell) !== may).map((mark) => mark.join(" "));
  },
  losesMarks: (before, after) => [...entries(before).keys()].some((cell) => !entries(after).has(cell)),
  legend: (ink) => [
    [icon(note(EMPTY, ink)), "empty"],
    [icon(note(EMPTY + STONE, ink)), "no gem"],
    [icon(note(STONE + GEM, ink)), "gem or stone"],
    [icon(note(EMPTY + GEM, ink)), "no stone"],
  ],
  sample: (ink) => [STONE, GEM].map((may) => icon(note(may, ink))),
  // Drawing a stone or a gem places it.
  isFilled: () => true,
  brokenRule: ({ chart, position }) => conflicts(chart, position.marks).find(({ broken }) => broken)?.text,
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
    ["Right click, Menu key", "Erase a cell."],
    ["Right click a number, D", "Dim a number as done. D dims the one that is traced."],
    ["Pencil", "Swap the brushes for notes: no gem, empty, a circle of either kind, no stone. The rules ignore notes."],
    ["Long press, X", "Note a cell as empty."],
    ["N, C, S", "Note no gem, a circle or no stone in the focused cell. No gem and no stone together make empty."],
    ["Arrows", "Move the focus."],
    ["1, 2, 0", "Take the Gem, Stone or Clear brush."],
    ["Space, Enter", "Tap the focused cell, with the brush or the pencil."],
    ["Backspace, Delete", "Erase the focused cell."],
  ],
  tableControls: [
    ["Check", "List the broken lines, and ring the numbers that only need more stones. Your time becomes local-only."],
    ["Restart", "Erase all marks. The clock runs on."],
  ],
};
