// The errors that callers are meant to catch.

const LONGEST_QUOTE = 60;

/** A code or a JSON object that is no well-formed chart. */
export class ChartError extends Error {
  name = "ChartError";
}

/** A malformed move. Python raises `ValueError` for it. */
export class MoveError extends Error {
  name = "MoveError";
}

/** A move log that is malformed or too long. */
export class LogError extends Error {
  name = "LogError";
}

/** A saved game that is damaged, or was written by a newer version. */
export class SaveError extends Error {
  name = "SaveError";
}

/**
 * A piece of input for a message: one short line, whatever it held.
 * @param {unknown} value
 */
export function quote(value) {
  try {
    const text = (typeof value === "number" ? undefined : JSON.stringify(value)) ?? String(value);
    return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  } catch {
    return "a value that is no JSON";
  }
}
