// Unique Marker's rules and moves. A position is {relics, draft, notes}. Each group of panes is kept sorted, and
// so are the notes, which are {seam, is}.

import { ARROWS, ascending, Play, plural, refuse, same } from "./play.js";

const RELIC_PANES = 4;
const SEAM_KEYS = new Map([
  ["w", [-1, 0]],
  ["a", [0, -1]],
  ["s", [1, 0]],
  ["d", [0, 1]],
]);

export function countedPins(chart, panes) {
  return chart.pins.filter((pin) => pin.every((pane) => panes.includes(pane)));
}

export function touches(chart, first, second) {
  const gap = Math.abs(first - second);
  return gap === chart.cols || (gap === 1 && Math.max(first, second) % chart.cols !== 0);
}

/** Why these panes are no valid relic, or null. */
export function relicFault(chart, panes) {
  if (panes.length !== RELIC_PANES) return `A relic has four panes, and this has ${panes.length}.`;
  const reached = [panes[0]];
  for (const pane of reached) {
    reached.push(...panes.filter((other) => !reached.includes(other) && touches(chart, pane, other)));
  }
  if (reached.length < RELIC_PANES) return "The four panes of a relic must be joined through their sides.";
  const count = countedPins(chart, panes).length;
  return count === 1 ? null : `A relic needs exactly one counted pin, and this has ${plural(count, "counted pin")}.`;
}

export const inFours = (panes) =>
  Array.from({ length: Math.ceil(panes.length / 4) }, (_, order) => panes.slice(4 * order, 4 * order + 4));

export const relicAt = ({ relics }, pane) => relics.find((relic) => relic.includes(pane));

export const noteAt = ({ notes }, seam) => notes.find((note) => same(note.seam, seam))?.is;

/** The seam between two open panes, or null. */
export const seamOf = (chart, one, other) =>
  touches(chart, one, other) && chart.open.includes(one) && chart.open.includes(other) ? ascending([one, other]) : null;

const placed = ({ relics, draft, notes }) => ({ relics: [...relics, draft], draft: [], notes });
const lifted = (position, relic) => ({ ...position, relics: position.relics.filter((other) => !same(other, relic)) });
const shrunk = (position, pane) => ({ ...position, draft: position.draft.filter((other) => other !== pane) });

/** With this note on its seam, or with none there if it `is` nothing. */
function noted(position, note) {
  const notes = [...position.notes.filter(({ seam }) => !same(seam, note.seam)), ...(note.is ? [note] : [])];
  notes.sort((first, second) => first.seam[0] - second.seam[0] || first.seam[1] - second.seam[1]);
  return { ...position, notes };
}

export class Game extends Play {
  constructor(chart) {
    super(chart, { relics: [], draft: [], notes: [] }, chart.open[0]);
    this.selected = null;
  }

  apply(name, argument, more) {
    this.skipped = null;
    if (name === "deselect") {
      this.selected = null;
      return null;
    }
    if (name !== "lift") return super.apply(name, argument, more);
    if (!this.selected) return refuse("no-selection", "Select a relic first.");
    return this.commit(lifted(this.position, this.selected));
  }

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
    // A drag that took some panes is no refusal, but a player still wants to know why it left others.
    if (position.draft.length) this.skipped = refusal;
    this.focus = focus;
    return this.commit(position);
  }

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

  grown(before, pane, places) {
    const position = { ...before, draft: ascending([...before.draft, pane]) };
    return places && !relicFault(this.chart, position.draft) ? placed(position) : position;
  }

  clear(pane) {
    const relic = relicAt(this.position, pane);
    this.commit(relic ? lifted(this.position, relic) : shrunk(this.position, pane));
  }

  press(key) {
    if (ARROWS.has(key)) this.moveFocus(...ARROWS.get(key));
    else if (key === " ") return this.tap(this.focus, false);
    else if (key === "Enter") {
      const fault = relicFault(this.chart, this.position.draft);
      if (fault) return refuse("no-relic", fault);
      this.commit(placed(this.position));
    } else if (key === "Backspace" || key === "Delete") this.commit({ ...this.position, draft: [] });
    else if (SEAM_KEYS.has(key.toLowerCase())) return this.cycleNote(...SEAM_KEYS.get(key.toLowerCase()));
    return null;
  }

  /** A wall, then a link, then nothing. */
  cycleNote(down, right) {
    const seam = seamOf(this.chart, this.focus, this.focus + down * this.chart.cols + right);
    if (!seam) return refuse("no-seam", "A wall or a link needs an open pane on both sides.");
    const is = { none: "wall", wall: "link" }[noteAt(this.position, seam) ?? "none"];
    return this.commit(noted(this.position, { seam, is }));
  }

  draw(marks, position = this.position) {
    this.focus = marks.at(-1)?.seam[0] ?? this.focus;
    this.commit(marks.reduce(noted, position));
  }

  /** Each four of the panes become a relic. The rest of the draft stays. */
  follow(marks, panes) {
    let { position } = this;
    for (const relic of inFours(panes).map((four) => ascending(new Set(four)))) {
      if (same(relicAt(position, relic[0]), relic)) continue;
      const isFree = (pane) => this.chart.open.includes(pane) && !relicAt(position, pane);
      if (!relic.every(isFree) || relicFault(this.chart, relic)) {
        return refuse("no-relic", "Those panes cannot become a relic.");
      }
      position = { ...relic.reduce(shrunk, position), relics: [...position.relics, relic] };
    }
    this.makeLocal("hinted");
    return this.draw(marks, position);
  }

  readMark(mark) {
    const seam = seamOf(this.chart, ...mark.seam.map((pane) => this.indexOf(pane)));
    if (!seam || !["wall", "link"].includes(mark.is)) throw new Error("that is not a mark of this board");
    return { seam, is: mark.is };
  }

  writeMark({ seam, is }) {
    return { seam: seam.map((pane) => this.cellOf(pane)), is };
  }

  moveFocus(down, right) {
    const { open, cols } = this.chart;
    const track = open.filter((pane) => right || pane % cols === this.focus % cols);
    this.focus = track[track.indexOf(this.focus) + down + right] ?? this.focus;
  }

  arrive(position) {
    super.arrive(position);
    if (!position.relics.some((relic) => same(relic, this.selected))) this.selected = null;
  }

  isSolution({ relics }) {
    return relics.length * RELIC_PANES === this.chart.open.length;
  }

  tools() {
    return this.selected;
  }

  ownState() {
    const { relics, draft, notes } = this.position;
    const cells = (panes) => panes.map((pane) => this.cellOf(pane));
    const lit = [...relics, draft].flatMap((panes) => countedPins(this.chart, panes));
    return {
      relics: relics.map(cells),
      draft: cells(draft),
      draft_pins: countedPins(this.chart, draft).length,
      selected: this.selected && cells(this.selected),
      lit_pins: lit.sort((first, second) => first[0] - second[0] || first.at(-1) - second.at(-1)).map(cells),
      ...(notes.length && { pencil: notes.map((note) => this.writeMark(note)) }),
    };
  }
}
