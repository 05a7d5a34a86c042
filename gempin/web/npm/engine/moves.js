// Checking a move that may come from anywhere.

import { MoveError, quote } from "./errors.js";
import { frozen, isInteger } from "./helpers.js";

/** @import {Move} from "./data.js" */
/** @import {AnyPlay} from "./play.js" */
/** @typedef {keyof typeof KINDS | readonly string[]} Argument What a move takes in one place: a kind, or some words. */

/** Whether a value is of each kind. @satisfies {Record<string, (value: unknown) => boolean>} */
const KINDS = {
  cell: () => true, // A bad cell has an error of its own.
  cells: Array.isArray,
  marks: Array.isArray,
  key: (value) => typeof value === "string",
  flag: (value) => typeof value === "boolean",
  index: isInteger,
  count: (value) => isInteger(value) && value > 0,
};

/** @type {Record<string, Argument[]>} */
export const SHARED_MOVES = {
  tap: ["cell"],
  drag: ["cells"],
  clear: ["cell"],
  draw: ["marks"],
  "rub-out": ["marks"],
  press: ["key", "flag"],
  follow: ["marks", "cells"],
  rewind: ["count"],
  ...Object.fromEntries(["undo", "redo", "restart", "hint", "checkpoint", "go-back"].map((name) => [name, []])),
};

/** The most that a replay takes. A move counts once for each of its cells or marks, any other move once. */
export const MAX_LOG_LENGTH = 20_000;

/**
 * The move in the form that the log keeps. Throws MoveError if it is malformed.
 * @type {(play: AnyPlay, move: unknown) => Move}
 */
export function checkedMove(play, move) {
  if (!Array.isArray(move) || typeof move[0] !== "string" || !Object.hasOwn(play.moves, move[0])) {
    throw new MoveError(`${quote(move)} is not a move of this game`);
  }
  const [name, ...values] = move;
  const kinds = play.moves[name];
  if (values.length !== kinds.length || !values.every((value, order) => isOfKind(value, kinds[order]))) {
    throw new MoveError(`the move ${quote(move)} has the wrong arguments`);
  }
  /** @type {unknown} */
  const checked = [name, ...values.map((value, order) => checkedArgument(play, value, kinds[order]))];
  return frozen(/** @type {Move} */ (checked));
}

/** @type {(value: unknown, kind: Argument) => boolean} */
const isOfKind = (value, kind) => (typeof kind === "string" ? KINDS[kind](value) : kind.some((word) => word === value));

/** @type {(play: AnyPlay, value: any, kind: Argument) => unknown} */
function checkedArgument(play, value, kind) {
  /** @param {unknown} each */
  const cell = (each) => play.cellOf(play.indexOf(each));
  if (kind === "cells") return Array.from(value, cell);
  if (kind === "marks") return Array.from(value, (mark) => play.writeMark(play.readMark(mark)));
  if (kind === "index" && (value < 0 || value >= Math.max(play.chart.rows, play.chart.cols))) {
    throw new MoveError(`${quote(value)} is not a row or column of this board, counted from 0`);
  }
  return kind === "cell" ? cell(value) : value;
}

/** @param {unknown} move */
export function lengthInLog(move) {
  const names = ["drag", "draw", "rub-out", "follow"];
  const hasLists = Array.isArray(move) && (names.includes(move[0]) || (move[0] === "place" && move.length === 2));
  return Math.max(1, hasLists ? move.slice(1).flat().length : 1);
}
