// Small things that JavaScript lacks.

/** Whether two pieces of plain data are equal. @type {(first: unknown, second: unknown) => boolean} */
export const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @param {Iterable<number>} numbers */
export const ascending = (numbers) => [...numbers].sort((first, second) => first - second);

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export const isInteger = (value) => Number.isInteger(value);

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Freezes plain data, with all that it holds.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

/** @param {string} text It is ASCII. */
export function crc32(text) {
  let crc = ~0;
  for (const letter of text) {
    crc ^= letter.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
