// @ts-nocheck
// Drawing a Gyokuseki: numbers at the edges, and in a sketch, parts of the answer inside.

import { ui } from "../../../common/static/games/gyoku.js";
import { cellName } from "../../../npm/engine/grid.js";
import { EMPTY, GEM, placeName, SIDES, STONE } from "../../../npm/engine/gyoku-rules.js";
import { icon, note, piece } from "../../../npm/games/gyoku-art.js";
import { cellsAt, centres, isCentre, isWithin, pointOf, range } from "../points.js";

const FIXED_EMPTY = "_";
const NAMES = { [GEM]: "Gem", [STONE]: "Stone", [FIXED_EMPTY]: "Empty cell", "?": "?" };
const KEYS = {
  g: GEM,
  "*": GEM,
  s: STONE,
  o: STONE,
  e: FIXED_EMPTY,
  _: FIXED_EMPTY,
  "?": "?",
  "/": "?",
  "-": "",
  ".": "",
};

function numberPoint({ rows }, side, index) {
  const [along, far] = [2 * index + 1, 2 * rows + 1];
  return { top: [-1, along], right: [along, far], bottom: [far, along], left: [along, -1] }[side];
}

const numberPlaces = (shape) =>
  SIDES.flatMap((side) => range(shape.rows).map((index) => ({ side, index, point: numberPoint(shape, side, index) })));
const numberPlace = (shape, point) => numberPlaces(shape).find((place) => String(place.point) === String(point));
const isNumber = (sign) => Number(sign) > 0;
const sides = (of) => Object.fromEntries(SIDES.map((side) => [side, of(side)]));

function choices(drawing, point) {
  if (isCentre(point) && isWithin(drawing, point)) return [GEM, STONE, FIXED_EMPTY, ""];
  return numberPlace(drawing, point) ? [...range(drawing.rows).map((less) => String(less + 1)), "?", ""] : [];
}

function lines(drawing) {
  const { rows, signs } = drawing;
  const words = sides((side) => range(rows).map((index) => signs[numberPoint(drawing, side, index)] ?? "-"));
  const cells = (row) => range(rows).map((col) => signs[pointOf([[row, col]])] ?? EMPTY);
  const middle = range(rows).map((row) => [words.left[row], ...cells(row), words.right[row]]);
  return [["", ...words.top], ...middle, ["", ...words.bottom]].map((row) =>
    row.map((word) => word.padStart(String(rows).length)).join(" "),
  );
}

/** A settled cell gets its piece, and any other its note. A later mark covers an earlier one. */
function position(drawing, marks) {
  const fixed = centres(drawing).map((point) => drawing.signs[point]?.replace(FIXED_EMPTY, EMPTY));
  const latest = new Map(marks.map(({ cell, may }) => [cell, may]));
  const mays = fixed.map((may, cell) => may ?? latest.get(cell));
  const isPiece = (may) => may === GEM || may === STONE;
  return {
    marks: mays.map((may) => (isPiece(may) ? may : EMPTY)).join(""),
    notes: mays.map((may, cell) => ({ cell, may })).filter(({ may }) => may && !isPiece(may)),
  };
}

export const pen = {
  ui,
  isSquare: true,
  clueWord: "number",
  cellWord: "cell",
  firstPoint: [-1, 1],
  stride: 2,
  brushes: [null, "?", "", GEM, STONE, FIXED_EMPTY],
  advice: "Click a place at the edge, then type a number or choose one under the board.",
  controls: [
    ["Digits", "Give the selected place a number. Type two quickly for 10 or more."],
    ["?", "A number is still to come here."],
    ["-", "The place stays blank."],
    ["G, S, E", "Fix a gem, a stone or an empty cell. The finished chart does not show it, and must force it."],
  ],
  choices,
  lines,
  position,
  label: (sign, drawing, point) =>
    NAMES[sign] ?? (sign || (point && isWithin(drawing, point) ? "Not fixed" : "No number")),
  icon: (sign) => (sign === FIXED_EMPTY ? icon(note(EMPTY)) : [GEM, STONE].includes(sign) && icon(piece(sign))),
  signOfKey: (key) => KEYS[key],
  cluePlaces: (drawing) => numberPlaces(drawing).map(({ point }) => point),
  isClue: (_drawing, _point, sign) => isNumber(sign),
  pointAt: (place) => pointOf([place.map(Math.floor)]),
  nameOf(drawing, point) {
    const place = numberPlace(drawing, point);
    return place ? placeName(place.side, place.index) : `in ${cellName(cellsAt(point)[0])}`;
  },
  /** A symmetry is about where the numbers are, whatever they say. */
  counterpart(drawing, image, sign) {
    const there = drawing.signs[image] ?? "";
    return isWithin(drawing, image) ? there : sign && (there || "?");
  },
  afterResize(before, after, point) {
    const place = numberPlace(before, point);
    if (place) return place.index < after.rows && numberPoint(after, place.side, place.index);
    return isWithin(after, point) && point;
  },
  signsOf: (chart, fixed) => [
    ...numberPlaces(chart).map(({ side, index, point }) => [point, String(chart[side][index] ?? "")]),
    ...fixed.map(({ cell, may }) => [pointOf([cell]), may.replace(EMPTY, FIXED_EMPTY)]),
  ],
  chartOf: (drawing) => ({
    ...drawing,
    ...sides((side) =>
      range(drawing.rows).map((index) => Number(drawing.signs[numberPoint(drawing, side, index)]) || null),
    ),
  }),
  solved: (_chart, rows) => ({ marks: rows.join(""), notes: [] }),
};
