// A chart, as programs see it.

import { readChart, writeClues } from "./chart-json.js";
import { cluesFromCode } from "./codes.js";
import { ChartError, quote } from "./errors.js";
import { frozen } from "./helpers.js";

/** @import {ChartJSON} from "./data.js" */

/** A chart of either game: a frozen value. Two are the same puzzle if their codes are equal. */
export class Chart {
  #data;

  /**
   * @private
   * @param {unknown} data
   */
  constructor(data) {
    const [clues, labels] = readChart(data);
    this.#data = { ...writeClues(clues), ...labels };
    /** @readonly The game's short name. */
    this.game = clues.game;
    /** @readonly One short line that holds the whole chart, without its labels. */
    this.code = clues.code;
    /** @readonly @type {readonly [rows: number, columns: number]} */
    this.shape = [clues.rows, clues.cols];
    /** @readonly */
    this.id = labels.id ?? null;
    /** @readonly */
    this.title = labels.title ?? null;
    /** @readonly */
    this.author = labels.author ?? null;
    /** @readonly @type {readonly string[]} */
    this.tags = labels.tags ?? [];
    frozen(this);
  }

  /**
   * The chart that a code holds. Throws ChartError if it is mistyped.
   * @param {string} code
   */
  static fromCode(code) {
    const looksRight = typeof code === "string" && /^[gm]\d+(x\d+)?_/i.test(code);
    if (!looksRight) throw new ChartError(`${quote(code)} is not a chart's code`);
    const clues = cluesFromCode(code);
    if (!clues) throw new ChartError(`the code ${quote(code)} is mistyped or cut short`);
    return new Chart(writeClues(clues));
  }

  /**
   * The chart that a JSON object holds, or its text. Throws ChartError if it is malformed.
   * @param {unknown} data
   */
  static fromJSON(data) {
    try {
      return new Chart(typeof data === "string" ? JSON.parse(data.trim()) : data);
    } catch (error) {
      throw error instanceof SyntaxError ? new ChartError(`the chart is not whole JSON: ${error.message}`) : error;
    }
  }

  /**
   * The chart as a JSON object, with its labels.
   * @returns {ChartJSON}
   */
  toJSON() {
    return JSON.parse(JSON.stringify(this.#data));
  }
}
