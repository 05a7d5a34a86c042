// @ts-nocheck
// A drawing is {game, rows, cols, title, author, signs} and perhaps tags, and is never changed in place.
// `signs` holds what the text form would show at each point, and nothing for a plain blank.

import { cluesFromCode } from "../../npm/engine/codes.js";
import { pen as gyoku } from "./games/gyoku.js";
import { pen as marker } from "./games/marker.js";
import { images, pointOf } from "./points.js";

export const UNFINISHED = "?";
export const PENS = { gyoku, marker };

export const penOf = (drawing) => PENS[drawing.game];
export const signAt = (drawing, point) => drawing.signs[point] ?? "";
export const entriesOf = ({ signs }) => Object.entries(signs).map(([key, sign]) => [key.split(",").map(Number), sign]);
const hasUnfinished = ({ signs }) => Object.values(signs).includes(UNFINISHED);
export const isSketch = (drawing) =>
  entriesOf(drawing).some(([point, sign]) => !penOf(drawing).isClue(drawing, point, sign));

function withSigns(drawing, entries) {
  const signs = Object.entries({ ...drawing.signs, ...Object.fromEntries(entries) });
  return { ...drawing, signs: Object.fromEntries(signs.filter(([, sign]) => sign).sort()) };
}

export const blank = (game, rows, cols) => reopened({ game, rows, cols, title: "", author: "", signs: {} });

/** With a ? in every free place. */
export const reopened = (drawing) => withUnfinished(drawing, penOf(drawing).cluePlaces(drawing));

function withUnfinished(drawing, points) {
  return withSigns(
    drawing,
    points.filter((point) => !signAt(drawing, point)).map((point) => [point, UNFINISHED]),
  );
}

/** With only its clues. */
export function finalised(drawing) {
  const clues = entriesOf(drawing).filter(([point, sign]) => penOf(drawing).isClue(drawing, point, sign));
  return withSigns({ ...drawing, signs: {} }, clues);
}

/** With a sign at these points and, under a symmetry, its counterpart at their images. */
export function edited(drawing, symmetry, points, sign) {
  const pen = penOf(drawing);
  const own = points.filter((point) => pen.choices(drawing, point).includes(sign));
  const others = own.flatMap((point) => images(drawing, symmetry, point));
  return withSigns(drawing, [
    ...others.map((image) => [image, pen.counterpart(drawing, image, sign)]),
    ...own.map((point) => [point, sign]),
  ]);
}

/** What is left at a point when its sign is taken away: in a sketch, a clue gives way to a ?. */
export function beneath(drawing, point) {
  const reopens = hasUnfinished(drawing) && signAt(drawing, point) !== UNFINISHED;
  return reopens && penOf(drawing).choices(drawing, point).includes(UNFINISHED) ? UNFINISHED : "";
}

/** Rows and columns come and go at the bottom and the right. */
export function resized(drawing, rows, cols) {
  const pen = penOf(drawing);
  const empty = { ...drawing, rows, cols, signs: {} };
  const moved = (point) => pen.afterResize(drawing, empty, point);
  const kept = entriesOf(drawing).map(([point, sign]) => [moved(point), sign]);
  const next = withSigns(
    empty,
    kept.filter(([point, sign]) => point && pen.choices(empty, point).includes(sign)),
  );
  const old = pen.cluePlaces(drawing).map((point) => String(moved(point)));
  const fresh = pen.cluePlaces(next).filter((point) => !old.includes(String(point)));
  return hasUnfinished(drawing) ? withUnfinished(next, fresh) : next;
}

/** The points at which two drawings differ. */
export const differences = (one, other) =>
  entriesOf({ signs: { ...one.signs, ...other.signs } })
    .map(([point]) => point)
    .filter((point) => signAt(one, point) !== signAt(other, point));

/** From a chart or a sketch as the server sends it. */
export function fromServer({ code, title = "", author = "", tags, unfinished = [], fixed = [] }) {
  const chart = cluesFromCode(code);
  const { game, rows, cols } = chart;
  return withSigns({ game, rows, cols, title, author, tags, signs: {} }, [
    ...PENS[game].signsOf(chart, fixed),
    ...unfinished.map((cell) => [pointOf([cell]), UNFINISHED]),
  ]);
}

export const bareText = (drawing) => [drawing.game, ...penOf(drawing).lines(drawing), ""].join("\n");

export function textOf(drawing) {
  const oneLine = (text) => text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").trim();
  const credits = ["title", "author"].filter((key) => oneLine(drawing[key]));
  const lines = credits.map((key) => `${key}: ${oneLine(drawing[key])}`);
  return [drawing.game, ...lines, ...penOf(drawing).lines(drawing), ""].join("\n");
}
