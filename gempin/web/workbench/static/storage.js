// Drawings kept in the browser, so that a reload or a stopped server loses nothing.
// Each has a key of its own, and one that was never saved stays until it is discarded.

import { randomToken } from "../../common/static/tokens.js";
import { PENS, textOf } from "./drawing.js";

const PREFIX = "gempin.workbench.v1.";
const TAB_KEY = PREFIX + location.pathname;
const KEPT_STEPS = 50;
const KEPT_SAVED = 10;

function attempt(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

/** Null for a record that cannot be drawn. It is left where it is. */
function read(key) {
  return attempt(() => {
    const record = JSON.parse(localStorage.getItem(key));
    const drawings = [record.drawing, ...record.past, ...record.future];
    return drawings.every((drawing) => drawing.game in PENS && textOf(drawing)) ? { ...record, key } : null;
  });
}

/** Whether it was changed since it was opened, and has been saved nowhere. */
export const isUnsaved = ({ drawing, openedText, savedText }) => ![openedText, savedText].includes(textOf(drawing));

/** One that was only looked at is not worth offering again. */
export const wasWorkedOn = (record) =>
  isUnsaved(record) || Boolean(record.savedText) || record.past.length + record.future.length > 0;

export const discard = (key) => attempt(() => localStorage.removeItem(key));

export class Keeper {
  constructor() {
    /** What this tab held before it was reloaded. */
    this.last = read(attempt(() => sessionStorage.getItem(TAB_KEY)));
    const saved = this.others().filter((record) => wasWorkedOn(record) && !isUnsaved(record));
    const seen = this.others().filter((record) => !wasWorkedOn(record));
    for (const { key } of [...saved.slice(KEPT_SAVED), ...seen.slice(KEPT_SAVED)]) discard(key);
  }

  /** Leaves what was kept so far where it is. */
  startAfresh() {
    this.key = PREFIX + randomToken();
  }

  /** The newest first. */
  others() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const records = keys.filter((key) => key.startsWith(PREFIX) && key !== this.key).map(read);
    return records.filter(Boolean).sort((one, other) => other.at - one.at);
  }

  /** Returns false if the browser would not take it. */
  keep({ drawing, past, future, symmetry, openedText, savedText, stamp }) {
    const write = (steps) =>
      attempt(() => {
        const history = { past: steps ? past.slice(-steps) : [], future: steps ? future.slice(-steps) : [] };
        localStorage.setItem(
          this.key,
          JSON.stringify({ at: Date.now(), drawing, ...history, symmetry, openedText, savedText, stamp }),
        );
        sessionStorage.setItem(TAB_KEY, this.key);
        return true;
      });
    return Boolean(write(KEPT_STEPS) ?? write(0));
  }
}
