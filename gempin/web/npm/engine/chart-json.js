// A chart as a JSON object. Keys that a chart does not have are not trusted, so not read.

import { gyokuClues, markerClues } from "./codes.js";
import { ChartError, quote } from "./errors.js";
import { cellName, cellOf, indexOf, isCell, isInside, MAX_SIDE, MIN_SIDE, touches } from "./grid.js";
import { placeName, SIDES } from "./gyoku-rules.js";
import { ascending, isInteger, isObject } from "./helpers.js";

/** @import {Clues} from "./codes.js" */
/** @import {GyokuJSON, Labels, MarkerJSON} from "./data.js" */
/** @import {Shape} from "./grid.js" */
/** @typedef {Record<string, unknown>} Data */

/** By what people may call each game, in small letters and run together. */
const READERS = new Map([
  ...["gyoku", "gyokuseki"].map((name) => /** @type {const} */ ([name, readGyoku])),
  ...["marker", "uniquemarker", "yunikumaka", "yonmasu"].map((name) => /** @type {const} */ ([name, readMarker])),
]);

/** @type {(data: unknown) => [Clues, Labels]} */
export function readChart(data) {
  if (!isObject(data)) throw new ChartError(`a chart is a JSON object, not ${quote(data)}`);
  const game = required(data, "game");
  const read = typeof game === "string" && READERS.get(game.toLowerCase().replace(/[\s_-]/g, ""));
  if (!read) throw new ChartError(`"game" must be "gyoku" or "marker", not ${quote(game)}`);
  return [read(data), readLabels(data)];
}

/** @type {(clues: Clues) => GyokuJSON | MarkerJSON} */
export function writeClues(clues) {
  if (clues.game === "gyoku") {
    const [top, right, bottom, left] = SIDES.map((side) => [...clues[side]]);
    return { game: "gyoku", size: clues.rows, top, right, bottom, left };
  }
  const pins = clues.pins.map((pin) => pin.map((pane) => cellOf(clues, pane)));
  return {
    game: "marker",
    rows: clues.rows,
    cols: clues.cols,
    sealed: clues.sealed.map((pane) => cellOf(clues, pane)),
    pins: pins.filter((pin) => pin.length === 1).flat(),
    seams: pins.filter((pin) => pin.length === 2),
  };
}

/** @type {(data: Data) => Clues} */
function readGyoku(data) {
  const size = lengthAt(data, "size");
  const numbers = SIDES.flatMap((side) => {
    const given = listAt(data, side);
    if (given.length !== size) throw new ChartError(`"${side}" needs ${size} entries, not ${given.length}`);
    return given.map((number, index) => {
      if (number === null || (isInteger(number) && number >= 1 && number <= size)) return number;
      const rule = `must be from 1 to ${size} or blank (null)`;
      throw new ChartError(`the number ${placeName(side, index)} ${rule}, not ${quote(number)}`);
    });
  });
  return gyokuClues(numbers);
}

/** @type {(data: Data) => Clues} */
function readMarker(data) {
  const shape = { rows: lengthAt(data, "rows"), cols: lengthAt(data, "cols") };
  /** @param {number[]} panes */
  const name = (panes) => panes.map((pane) => cellName(cellOf(shape, pane))).join("-");
  const [sealed, inPanes] = ["sealed", "pins"].map((key) =>
    listAt(data, key).map((each) => [paneOf(shape, key, each)]),
  );
  const seams = listAt(data, "seams").map((entry) => {
    if (!Array.isArray(entry) || entry.length !== 2) {
      throw new ChartError(`an entry of "seams" must be two panes, not ${quote(entry)}`);
    }
    const seam = ascending([...entry].map((each) => paneOf(shape, "seams", each)));
    if (!touches(shape, seam[0], seam[1])) throw new ChartError(`${name(seam)} is no seam: the panes share no side`);
    return seam;
  });
  requireOnce(sealed.map((pane) => `the sealed pane ${name(pane)}`));
  requireOnce([...inPanes, ...seams].map((pin) => `the pin ${pin.length === 1 ? "in" : "on"} ${name(pin)}`));
  const buried = inPanes.find(([pane]) => sealed.some(([other]) => other === pane));
  if (buried) throw new ChartError(`${name(buried)} is sealed, so it cannot hold a pin`);
  if (sealed.length === shape.rows * shape.cols) throw new ChartError("the window has no open pane");
  return markerClues(shape, sealed.flat(), [...inPanes, ...seams]);
}

/** @type {(data: Data) => Labels} */
function readLabels(data) {
  /** @type {(key: string, value: unknown) => string} */
  const text = (key, value) => {
    if (typeof value !== "string") throw new ChartError(`"${key}" must be text, not ${quote(value)}`);
    if (/\p{Surrogate}/u.test(value)) throw new ChartError(`"${key}" holds half of a Unicode surrogate pair`);
    return value;
  };
  const isGiven = (/** @type {string} */ key) => data[key] !== undefined && data[key] !== null;
  const labels = ["id", "title", "author"].filter(isGiven).map((key) => [key, text(key, data[key])]);
  const tags = isGiven("tags") ? listAt(data, "tags").map((tag) => text("tags", tag)) : [];
  return { ...Object.fromEntries(labels), ...(tags.length > 0 && { tags }) };
}

/** @type {(data: Data, key: string) => unknown} */
function required(data, key) {
  if (data[key] === undefined) throw new ChartError(`the key "${key}" is missing`);
  return data[key];
}

/** @type {(data: Data, key: string) => number} */
function lengthAt(data, key) {
  const value = required(data, key);
  if (isInteger(value) && value >= MIN_SIDE && value <= MAX_SIDE) return value;
  throw new ChartError(`"${key}" must be a whole number from ${MIN_SIDE} to ${MAX_SIDE}, not ${quote(value)}`);
}

/** @type {(data: Data, key: string) => unknown[]} */
function listAt(data, key) {
  const value = required(data, key);
  if (Array.isArray(value)) return [...value];
  throw new ChartError(`"${key}" must be a list, not ${quote(value)}`);
}

/** @type {(shape: Shape, key: string, value: unknown) => number} */
function paneOf(shape, key, value) {
  if (!isCell(value)) throw new ChartError(`a pane in "${key}" must be [row, column], not ${quote(value)}`);
  if (isInside(shape, value)) return indexOf(shape, value);
  const window = `the ${shape.rows}×${shape.cols} window (rows and columns count from 0)`;
  throw new ChartError(`${quote(value)} in "${key}" is outside ${window}`);
}

/** @param {string[]} names */
function requireOnce(names) {
  const twice = names.find((name, order) => names.indexOf(name) < order);
  if (twice) throw new ChartError(`${twice} is given twice`);
}
