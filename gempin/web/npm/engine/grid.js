// Cells. Outside the package a cell is [row, column]. Inside, it is mostly its index in reading order.

import { isInteger } from "./helpers.js";

/** @import {Cell} from "./data.js" */
/** @typedef {{rows: number, cols: number}} Shape */

export const [MIN_SIDE, MAX_SIDE] = [2, 20];

/**
 * @param {unknown} value
 * @returns {value is Cell}
 */
export const isCell = (value) => Array.isArray(value) && value.length === 2 && [...value].every(isInteger);

/** @type {(shape: Shape, place: readonly number[]) => boolean} */
export const isInside = ({ rows, cols }, [row, col]) => row >= 0 && row < rows && col >= 0 && col < cols;

/** @type {(shape: Shape, cell: Cell) => number} */
export const indexOf = ({ cols }, [row, col]) => Math.abs(row * cols + col); // Never -0.

/** @type {(shape: Shape, index: number) => Cell} */
export const cellOf = ({ cols }, index) => [Math.floor(index / cols), index % cols];

/** The name for people, who count from 1. @param {Cell} cell */
export const cellName = ([row, col]) => `r${row + 1}c${col + 1}`;

/** Whether two cells share a side. @type {(shape: Shape, first: number, second: number) => boolean} */
export function touches({ cols }, first, second) {
  const gap = Math.abs(first - second);
  return gap === cols || (gap === 1 && Math.max(first, second) % cols !== 0);
}
