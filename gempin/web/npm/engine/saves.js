// A saved game as JSON: the chart, the move log and the elapsed time. The log stands for the history.

import { quote, SaveError } from "./errors.js";
import { crc32, isInteger, isObject } from "./helpers.js";

/** @typedef {{chart: object, log: readonly unknown[], elapsed: number}} Save */

const FORMAT = "gempin-save";
const VERSION = 1;

/** @param {Save} save */
export const writeSave = (save) =>
  inAscii(JSON.stringify({ format: FORMAT, version: VERSION, ...save, checksum: checksumOf(save) }));

/** @type {(saved: unknown) => Save} */
export function readSave(saved) {
  const data = typeof saved === "string" ? unlessItFails(() => JSON.parse(saved.trim())) : (saved ?? null);
  if (data === undefined) throw new SaveError("the save is damaged: it is not whole JSON");
  if (!isObject(data) || data.format !== FORMAT) throw new SaveError("this is not a saved Gempin game");
  const { version, chart, log, elapsed } = data;
  if (isInteger(version) && version > VERSION) {
    throw new SaveError(`the save has version ${version}, so it needs a newer Gempin`);
  }
  if (version !== VERSION || !isObject(chart) || !Array.isArray(log)) {
    throw new SaveError("the save is damaged: its version, chart or log is missing");
  }
  if (typeof elapsed !== "number" || !Number.isFinite(elapsed) || elapsed < 0) {
    throw new SaveError(`the save is damaged: ${quote(elapsed)} is no elapsed time`);
  }
  const checksum = unlessItFails(() => checksumOf({ chart, log, elapsed }));
  if (!checksum || checksum !== data.checksum) throw new SaveError("the save is damaged: its checksum does not match");
  return { chart, log, elapsed };
}

/** @type {<T>(work: () => T) => T | undefined} */
function unlessItFails(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * It is taken of the text that Python writes for `[chart, log, round(elapsed, 3)]` with sorted keys.
 * @param {Save} save
 */
function checksumOf({ chart, log, elapsed }) {
  const text = `[${asPython(chart)}, ${asPython(log)}, ${inMillis(elapsed)}]`;
  return crc32(inAscii(text)).toString(16).padStart(8, "0");
}

/** @type {(value: unknown) => string} */
function asPython(value) {
  if (Array.isArray(value)) return `[${value.map(asPython).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}: ${asPython(value[key])}`).join(", ")}}`;
}

/** @param {string} json */
const inAscii = (json) =>
  json.replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @param {number} seconds */
function inMillis(seconds) {
  // Only an odd number of sixteenths lies exactly between two thousandths. Python then takes the even one.
  const isTie = (seconds * 16) % 2 === 1;
  const rounded = isTie ? (2 * Math.round(seconds * 500)) / 1000 : Number(seconds.toFixed(3));
  return Number.isInteger(rounded) ? `${rounded}.0` : String(rounded);
}
