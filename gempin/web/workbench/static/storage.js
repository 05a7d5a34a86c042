// @ts-nocheck
// Drawings kept in the browser, so that a reload or a stopped server loses nothing.
// Each has a key of its own, and one that was worked on stays until it is discarded.

import { local, session } from "../../common/static/store.js";
import { randomToken } from "../../common/static/tokens.js";
import { fromServer, PENS, textOf } from "./drawing.js";

const PREFIX = "gempin.workbench.v1.";
const TAB_KEY = PREFIX + location.pathname;
const KEPT_STEPS = 50;
const KEPT_IN_FULL = 10;

/** Null for a record that cannot be drawn. It is left where it is. */
function read(key) {
  try {
    const record = local.value(key);
    const drawings = [record.drawing, ...record.past, ...record.future];
    return drawings.every((drawing) => drawing.game in PENS && textOf(drawing)) ? { ...record, key } : null;
  } catch {
    return null;
  }
}

const textsIn = (file) => file.drawings.map((each) => textOf(fromServer(each)));

/** Whether the workbench's file, as last heard of, holds what this record last saved there or read from it. */
export const isStillInFile = ({ savedText, stamp }, { file }) =>
  Boolean(file && savedText) && (stamp === file.stamp || textsIn(file).includes(savedText));

/** Whether this browser may have its only copy. `setup` says what the file holds now. */
export function isUnsaved(record, setup) {
  const text = textOf(record.drawing);
  const wasInFile = Boolean(record.stamp && setup.output) && (record.savedTo ?? setup.output) === setup.output;
  return text === record.savedText ? wasInFile && !isStillInFile(record, setup) : text !== record.openedText;
}

/** For a drawing as the server sends it. If the file holds it, Save will put it back in its `place` there. */
export function recordFor(sent, place, { output, file }) {
  const drawing = fromServer(sent);
  const isInFile = file && textsIn(file).includes(textOf(drawing));
  return isInFile ? { drawing, savedText: textOf(drawing), savedTo: output, stamp: file.stamp, place } : { drawing };
}

const hasHistory = ({ past, future }) => past.length + future.length > 0;

/** A blank board, or a chart from the command line, that was only looked at is not worth offering again. */
export const wasWorkedOn = (record) =>
  textOf(record.drawing) !== record.openedText || Boolean(record.savedText) || hasHistory(record);

export const discard = local.remove;

export class Keeper {
  constructor() {
    /** What this tab held before it was reloaded. */
    this.last = read(session.text(TAB_KEY));
    this.tidy();
  }

  /** A file can be overwritten at any time, so a drawing that was saved is never discarded. Only its history is. */
  tidy() {
    const records = this.others();
    const seen = records.filter((record) => !wasWorkedOn(record));
    for (const { key } of seen.slice(KEPT_IN_FULL)) discard(key);
    const saved = records.filter((record) => record.savedText === textOf(record.drawing));
    for (const [order, { key, ...record }] of saved.entries()) {
      const isCopy = saved.slice(0, order).some((newer) => newer.savedText === record.savedText);
      if (isCopy && !hasHistory(record)) discard(key);
      else if (order >= KEPT_IN_FULL && hasHistory(record)) {
        local.set(key, JSON.stringify({ ...record, past: [], future: [] }));
      }
    }
  }

  /** Leaves what was kept so far where it is. */
  startAfresh() {
    this.key = PREFIX + randomToken();
  }

  /** The newest first. */
  others() {
    const keys = local.keys();
    const records = keys.filter((key) => key.startsWith(PREFIX) && key !== this.key).map(read);
    return records.filter(Boolean).sort((one, other) => other.at - one.at);
  }

  /** Returns false if the browser would not take it. */
  keep({ drawing, past, future, symmetry, openedText, savedText, savedTo, stamp, place }) {
    const record = { at: Date.now(), drawing, symmetry, openedText, savedText, savedTo, stamp, place };
    const write = (history) => local.set(this.key, JSON.stringify({ ...record, ...history }));
    const recent = { past: past.slice(-KEPT_STEPS), future: future.slice(-KEPT_STEPS) };
    return (write(recent) || write({ past: [], future: [] })) && session.set(TAB_KEY, this.key);
  }
}
