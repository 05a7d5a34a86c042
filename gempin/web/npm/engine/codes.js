// A chart's code, and the clues that it holds.

import { MAX_SIDE, MIN_SIDE } from "./grid.js";
import { crc32, range } from "./helpers.js";

/** @import {Side} from "./data.js" */
/** @import {Shape} from "./grid.js" */
/** @typedef {Shape & {game: "gyoku", code: string} & Record<Side, (number | null)[]>} GyokuClues */
/**
 * A pin is the one or two panes that a relic must hold to count it.
 * @typedef {Shape & {game: "marker", code: string, open: number[], sealed: number[], pins: number[][]}} MarkerClues
 */
/** @typedef {GyokuClues | MarkerClues} Clues A chart as the engine reads it, with each cell as its index. */

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const CHECK_LENGTH = 4;
const [PLAIN, PINNED, SEALED] = [0, 1, 2];

/**
 * Null if the text is no whole code.
 * @param {string} text
 * @returns {Clues | null}
 */
export function cluesFromCode(text) {
  const parts = /^(?:g([1-9]\d?)|m([1-9]\d?)x([1-9]\d?))_([0-9a-hjkmnp-tv-z]{5,999})$/.exec(text.toLowerCase());
  if (!parts) return null;
  const [rows, cols] = [Number(parts[1] ?? parts[2]), Number(parts[1] ?? parts[3])];
  if (Math.min(rows, cols) < MIN_SIDE || Math.max(rows, cols) > MAX_SIDE) return null;
  const body = parts[4].slice(0, -CHECK_LENGTH);
  const clues = parts[1] ? readGyoku(rows, body) : readMarker({ rows, cols }, body);
  // Whatever was mistyped, the chart that was read spells another code.
  return clues?.code === parts[0] ? clues : null;
}

/**
 * @param {(number | null)[]} numbers Side after side: top, right, bottom, left.
 * @returns {GyokuClues}
 */
export function gyokuClues(numbers) {
  const size = numbers.length / 4;
  const [top, right, bottom, left] = range(4).map((order) => numbers.slice(order * size, (order + 1) * size));
  const code = pack(`g${size}`, numbers.map(Number), gyokuBases(size));
  return { game: "gyoku", code, rows: size, cols: size, top, right, bottom, left };
}

/** @type {(shape: Shape, sealed: number[], pins: number[][]) => MarkerClues} Its lists are sorted. */
export function markerClues({ rows, cols }, sealed, pins) {
  const given = new Set(pins.map(String));
  const [panes, seams] = [range(rows * cols), allSeams({ rows, cols })];
  const kinds = panes.map((pane) => (sealed.includes(pane) ? SEALED : given.has(String(pane)) ? PINNED : PLAIN));
  const digits = [...kinds, ...seams.map((seam) => Number(given.has(String(seam))))];
  return {
    game: "marker",
    code: pack(`m${rows}x${cols}`, digits, markerBases({ rows, cols })),
    rows,
    cols,
    open: panes.filter((pane) => kinds[pane] !== SEALED),
    sealed: panes.filter((pane) => kinds[pane] === SEALED),
    pins: [...panes.map((pane) => [pane]), ...seams].filter((pin) => given.has(String(pin))),
  };
}

/** @param {number} size */
const gyokuBases = (size) => range(4 * size).map(() => size + 1);

/** @param {Shape} shape */
const markerBases = (shape) => [...range(shape.rows * shape.cols).map(() => 3), ...allSeams(shape).map(() => 2)];

/** @param {Shape} shape */
const allSeams = ({ rows, cols }) =>
  range(rows * cols).flatMap((pane) => [
    ...((pane + 1) % cols ? [[pane, pane + 1]] : []),
    ...(pane + cols < rows * cols ? [[pane, pane + cols]] : []),
  ]);

/** @type {(size: number, body: string) => GyokuClues} */
const readGyoku = (size, body) => gyokuClues(unpack(body, gyokuBases(size)).map((digit) => digit || null));

/** @type {(shape: Shape, body: string) => MarkerClues | null} */
function readMarker(shape, body) {
  const digits = unpack(body, markerBases(shape));
  const panes = range(shape.rows * shape.cols);
  const sealed = panes.filter((pane) => digits[pane] === SEALED);
  const pins = [...panes.map((pane) => [pane]), ...allSeams(shape)].filter((_, order) => digits[order] === PINNED);
  return sealed.length < panes.length ? markerClues(shape, sealed, pins) : null;
}

/** @type {(head: string, digits: number[], bases: number[]) => string} */
function pack(head, digits, bases) {
  const value = digits.reduce((sum, digit, order) => sum * BigInt(bases[order]) + BigInt(digit), 0n);
  const limit = bases.reduce((product, base) => product * BigInt(base), 1n);
  const body = `${head}_${spell(value, (limit - 1n).toString(32).length)}`;
  return body + spell(crc32(body), CHECK_LENGTH);
}

/** @type {(body: string, bases: number[]) => number[]} */
function unpack(body, bases) {
  let value = [...body].reduce((sum, letter) => sum * 32n + BigInt(ALPHABET.indexOf(letter)), 0n);
  const digits = [];
  for (const base of [...bases].reverse()) {
    digits.push(Number(value % BigInt(base)));
    value /= BigInt(base);
  }
  return digits.reverse();
}

/** @type {(value: bigint | number, length: number) => string} */
const spell = (value, length) =>
  [...value.toString(32).padStart(length, "0").slice(-length)]
    .map((digit) => ALPHABET[Number.parseInt(digit, 32)])
    .join("");
