// Unique Marker's moves.

import { touches } from "./grid.js";
import { ascending, range, same } from "./helpers.js";
import { countedPins, RELIC_PANES, relicFault, seamOf } from "./marker-rules.js";
import { SHARED_MOVES } from "./moves.js";
import { ARROWS, Play, refuse } from "./play.js";

/** @import {MarkerClues} from "./codes.js" */
/** @import {Cell, Hint, Mark, Move, Refusal, SeamMark} from "./data.js" */
/** @import {Outcome} from "./play.js" */
/** @typedef {{seam: number[], is: "wall" | "link"}} Note */
/** @typedef {{relics: number[][], draft: number[], notes: Note[]}} Position The notes and each group are sorted. */

/** @type {Map<string, Cell>} */
const SEAM_KEYS = new Map([
  ["w", [-1, 0]],
  ["a", [0, -1]],
  ["s", [1, 0]],
  ["d", [0, 1]],
]);

/** @param {number[]} panes */
export const inFours = (panes) =>
  range(Math.ceil(panes.length / 4)).map((order) => panes.slice(4 * order, 4 * order + 4));

/** @type {(position: Position, pane: number) => number[] | undefined} */
export const relicAt = ({ relics }, pane) => relics.find((relic) => relic.includes(pane));

/** @type {(position: Position, seam: number[]) => Note["is"] | undefined} */
export const noteAt = ({ notes }, [one, other]) => notes.find(({ seam }) => seam[0] === one && seam[1] === other)?.is;

/** @type {(position: Position, relic: number[]) => Position} */
const withRelic = (position, relic) => ({ ...relic.reduce(shrunk, position), relics: [...position.relics, relic] });

/** @type {(position: Position, relic: number[]) => Position} */
const lifted = (position, relic) => ({ ...position, relics: position.relics.filter((other) => !same(other, relic)) });

/** @type {(position: Position, pane: number) => Position} */
const shrunk = (position, pane) => ({ ...position, draft: position.draft.filter((other) => other !== pane) });

/** In place of whatever was on its seam. @type {(position: Position, note: Note) => Position} */
function noted(position, note) {
  const notes = [...position.notes.filter(({ seam }) => !same(seam, note.seam)), note];
  notes.sort((first, second) => first.seam[0] - second.seam[0] || first.seam[1] - second.seam[1]);
  return { ...position, notes };
}

/** @extends {Play<MarkerClues, Position, Note>} */
export class MarkerPlay extends Play {
  /** @type {typeof SHARED_MOVES} */
  moves = { ...SHARED_MOVES, lift: [], deselect: [], place: ["cells"] };
  /** @type {number[] | null} */
  selected = null;

  /** @param {MarkerClues} chart */
  constructor(chart) {
    super(chart, { relics: [], draft: [], notes: [] }, chart.open[0]);
  }

  /** @type {(move: Move) => Outcome} */
  apply(move) {
    if (move[0] === "place" && move.length === 2) return this.place(this.indexes(move[1]));
    if (move[0] === "deselect") this.selected = null;
    else if (move[0] !== "lift") return super.apply(move);
    else if (this.selected) this.commit(lifted(this.position, this.selected));
    else return refuse("no-selection", "Select a relic first.");
  }

  /** @type {(panes: number[]) => Outcome} */
  place(panes) {
    const relic = ascending(new Set(panes));
    const refusal = this.whyNoRelic(this.position, panes);
    if (refusal) return refusal;
    this.focus = relic[0];
    return this.commit(withRelic(this.position, relic));
  }

  /** @type {(position: Position, panes: number[]) => Refusal | null} */
  whyNoRelic(position, panes) {
    const obstacle = panes.map((pane) => this.obstacle({ ...position, draft: [] }, pane)).find(Boolean);
    const fault =
      new Set(panes).size === panes.length ? relicFault(this.chart, ascending(panes)) : "A pane is named twice.";
    return obstacle ?? (fault ? refuse("no-relic", fault) : null);
  }

  /** @type {(pane: number, places?: boolean) => Outcome} */
  tap(pane, places = true) {
    let position = this.position;
    const relic = relicAt(position, pane);
    if (relic) this.selected = relic;
    else if (position.draft.includes(pane)) position = shrunk(position, pane);
    else {
      const refusal = this.obstacle(position, pane);
      if (refusal) return refusal;
      position = this.grown(position, pane, places);
    }
    this.focus = pane;
    return this.commit(position);
  }

  /** @type {(panes: number[]) => Outcome} */
  drag(panes) {
    let { position, focus } = this;
    let refusal = null;
    for (const pane of panes) {
      if (!this.chart.sealed.includes(pane)) focus = pane;
      if (position.draft.includes(pane)) continue;
      const obstacle = this.obstacle(position, pane);
      refusal ??= obstacle;
      if (obstacle) continue;
      position = this.grown(position, pane, true);
      if (!position.draft.length) break;
    }
    if (position === this.position && refusal) return refusal;
    if (position.draft.length) this.skipped = refusal;
    this.focus = focus;
    return this.commit(position);
  }

  /** Why a pane may not join the draft. @type {(position: Position, pane: number) => Refusal | null} */
  obstacle(position, pane) {
    const { draft } = position;
    if (this.chart.sealed.includes(pane)) return refuse("sealed", "That pane is sealed.");
    if (relicAt(position, pane)) return refuse("taken", "That pane is already in a relic.");
    if (draft.length === RELIC_PANES) {
      return refuse("draft-full", "The draft already has four panes. Take one out first.");
    }
    const apart = draft.length && !draft.some((other) => touches(this.chart, pane, other));
    return apart ? refuse("apart", "That pane shares no side with the draft.") : null;
  }

  /** @type {(before: Position, pane: number, places: boolean) => Position} */
  grown(before, pane, places) {
    const position = { ...before, draft: ascending([...before.draft, pane]) };
    return places && !relicFault(this.chart, position.draft) ? withRelic(position, position.draft) : position;
  }

  /** @param {number} pane */
  clear(pane) {
    const relic = relicAt(this.position, pane);
    this.commit(relic ? lifted(this.position, relic) : shrunk(this.position, pane));
  }

  /** @type {(key: string) => Outcome} */
  press(key) {
    const [arrow, towardSeam] = [ARROWS.get(key), SEAM_KEYS.get(key.toLowerCase())];
    if (arrow) this.moveFocus(arrow);
    else if (key === " ") return this.tap(this.focus, false);
    else if (key === "Enter") {
      const fault = relicFault(this.chart, this.position.draft);
      if (fault) return refuse("no-relic", fault);
      this.commit(withRelic(this.position, this.position.draft));
    } else if (key === "Backspace" || key === "Delete") this.commit({ ...this.position, draft: [] });
    else if (towardSeam) return this.cycleNote(towardSeam);
  }

  /** A wall, then a link, then nothing. @type {(direction: Cell) => Outcome} */
  cycleNote([down, right]) {
    const seam = seamOf(this.chart, this.focus, this.focus + down * this.chart.cols + right);
    if (!seam) return refuse("no-seam", "A wall or a link needs an open pane on both sides.");
    const is = noteAt(this.position, seam);
    if (is === "link") return this.rubOut([{ seam, is }]);
    return this.commit(noted(this.position, { seam, is: is ? "link" : "wall" }));
  }

  /** @type {(marks: Note[], onto?: Position) => void} */
  draw(marks, onto = this.position) {
    this.focus = marks.at(-1)?.seam[0] ?? this.focus;
    this.commit(marks.reduce(noted, onto));
  }

  /**
   * Each four of the panes become a relic. The rest of the draft stays.
   * @type {(marks: Note[], panes: number[]) => Outcome}
   */
  follow(marks, panes) {
    let { position } = this;
    for (const relic of inFours(panes).map((four) => ascending(new Set(four)))) {
      if (same(relicAt(position, relic[0]), relic)) continue;
      if (this.whyNoRelic(position, relic)) return refuse("no-relic", "Those panes cannot become a relic.");
      position = withRelic(position, relic);
    }
    this.makeLocal("hinted");
    return this.draw(marks, position);
  }

  /** @type {(hint: Hint) => [Mark[], Cell[]]} */
  toFollow({ notes, targets }) {
    return [notes, targets];
  }

  /** @type {(given: Record<string, unknown>) => Note | null} */
  markOf({ seam: panes, is }) {
    if (!Array.isArray(panes) || panes.length !== 2 || (is !== "wall" && is !== "link")) return null;
    const seam = seamOf(this.chart, this.indexOf(panes[0]), this.indexOf(panes[1]));
    return seam && { seam, is };
  }

  /** @type {(mark: Note) => SeamMark} */
  writeMark({ seam, is }) {
    return { seam: [this.cellOf(seam[0]), this.cellOf(seam[1])], is };
  }

  /** @param {Cell} direction */
  moveFocus([down, right]) {
    const { open, cols } = this.chart;
    const track = open.filter((pane) => right || pane % cols === this.focus % cols);
    this.focus = track[track.indexOf(this.focus) + down + right] ?? this.focus;
  }

  /** @param {Position} position */
  arrive(position) {
    super.arrive(position);
    if (!position.relics.some((relic) => same(relic, this.selected))) this.selected = null;
  }

  /** @param {Position} position */
  isSolution({ relics }) {
    return relics.length * RELIC_PANES === this.chart.open.length;
  }

  tools() {
    return this.selected;
  }

  ownState() {
    const { relics, draft, notes } = this.position;
    const lit = [...relics, draft].flatMap((panes) => countedPins(this.chart, panes));
    lit.sort((first, second) => first[0] - second[0] || (first[1] ?? -1) - (second[1] ?? -1));
    return {
      relics: relics.map((relic) => this.cellsOf(relic)),
      draft: this.cellsOf(draft),
      draft_pins: countedPins(this.chart, draft).length,
      selected: this.selected && this.cellsOf(this.selected),
      lit_pins: lit.map((pin) => this.cellsOf(pin)),
      ...(notes.length > 0 && { pencil: notes.map((note) => this.writeMark(note)) }),
    };
  }
}
