// Checking a move that may come from anywhere.

import { MoveError, quote } from "./errors.js";
import { cellOf, indexOf, isCell, isInside } from "./grid.js";
import { frozen, isInteger } from "./helpers.js";

/** @import {Move} from "./data.js" */
/** @import {Shape} from "./grid.js" */
/** @import {AnyPlay} from "./play.js" */
/**
 * What a move takes in one place: a kind of value, or one of these words.
 * @typedef {"cell" | "cells" | "marks" | "key" | "flag" | "index" | "count" | readonly string[]} Argument
 */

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

/** @type {(shape: Shape, value: unknown) => number} Its index. */
export function checkedCell(shape, value) {
  if (isCell(value) && isInside(shape, value)) return indexOf(shape, value);
  const board = `this ${shape.rows}×${shape.cols} board`;
  throw new MoveError(`${quote(value)} is not a (row, column) of ${board}, counted from 0`);
}

/** @type {(value: unknown, kind: Argument) => boolean} */
function isOfKind(value, kind) {
  switch (kind) {
    case "cell":
      return true; // A bad cell has an error of its own.
    case "cells":
    case "marks":
      return Array.isArray(value);
    case "key":
      return typeof value === "string";
    case "flag":
      return typeof value === "boolean";
    case "index":
      return isInteger(value);
    case "count":
      return isInteger(value) && value > 0;
    default:
      return typeof value === "string" && kind.includes(value);
  }
}

/** @type {(play: AnyPlay, value: any, kind: Argument) => unknown} */
function checkedArgument(play, value, kind) {
  const { chart } = play;
  /** @param {unknown} each */
  const cell = (each) => cellOf(chart, checkedCell(chart, each));
  if (kind === "cells") return Array.from(value, cell);
  if (kind === "marks") return Array.from(value, (mark) => play.writeMark(play.readMark(mark)));
  if (kind === "index" && (value < 0 || value >= Math.max(chart.rows, chart.cols))) {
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
