// Unique Marker's view: how the board, a screen reader and a hint read it.

import { cellName } from "../engine/grid.js";
import { ascending } from "../engine/helpers.js";
import { inFours, MarkerPlay, noteAt, relicAt } from "../engine/marker.js";
import { countedPins } from "../engine/marker-rules.js";
import { draw, MARGIN, markIcon } from "./marker-art.js";
import { tools } from "./marker-tools.js";
import { marker as about } from "./words.js";

/** @import {View} from "../board/view.js" */
/** @import {Note} from "../engine/marker.js" */

/** @type {(game: MarkerPlay, pane: number) => string} */
function describe({ chart, position, selected }, pane) {
  if (chart.sealed.includes(pane)) return "sealed";
  const relic = relicAt(position, pane);
  const group = relic ?? (position.draft.includes(pane) ? position.draft : null);
  const lit = countedPins(chart, group ?? []);
  const sides = { [-chart.cols]: "top", [chart.cols]: "bottom", [-1]: "left", 1: "right" };
  /** @param {number[]} seam */
  const where = (seam) => ` on the ${sides[seam[0] + seam[1] - 2 * pane]} seam`;
  const pins = chart.pins
    .filter((pin) => pin.includes(pane))
    .map((pin) => `${lit.includes(pin) ? "lit " : ""}pin${pin.length === 1 ? "" : where(pin)}`);
  const notes = position.notes.filter(({ seam }) => seam.includes(pane)).map(({ seam, is }) => is + where(seam));
  const place = relic ? `relic ${position.relics.indexOf(relic) + 1}` : group ? "in the draft" : "free";
  return [place, ...(selected?.includes(pane) ? ["selected"] : []), ...pins, ...notes].join(", ");
}

/** @type {(notes: Note[], panes: number[]) => Map<string, string>} */
function entriesOf(notes, panes) {
  /** @type {Map<string, string>} */
  const entries = new Map(notes.map(({ seam, is }) => [String(seam), is]));
  for (const relic of inFours(panes)) entries.set(String(ascending(relic)), "relic");
  return entries;
}

/** @type {(chart: MarkerPlay["chart"], partition: unknown[]) => number[][]} */
export function relicsOf(chart, partition) {
  const labels = partition.flat();
  return [...new Set(chart.open.map((pane) => labels[pane]))].map((label) =>
    chart.open.filter((pane) => labels[pane] === label),
  );
}

/** @type {View<MarkerPlay>} */
export const view = {
  name: "marker",
  about,
  example: (chart, partition) => draw(chart, { relics: relicsOf(chart, partition), draft: [], notes: [] }),
  Play: MarkerPlay,
  margin: MARGIN,
  keys: /^(Arrow\w+|Enter|Backspace|Delete|[ wasdyz])$/i,
  draw,
  tools,
  describe,
  describeTools: (game) => (game.selected ? "Relic selected. L lifts it." : "No relic is selected."),
  cueOf: (before, after) =>
    after.relics.length > before.relics.length ? "relic" : after.draft.length > before.draft.length ? "pane" : "erase",
  endsStroke: (before, after) => after.relics.length > before.relics.length,
  countables: ({ relics, draft, notes }) => [
    ...relics.map((relic) => ({ noun: "relic", relic })),
    ...draft.map((pane) => ({ noun: "draft pane", pane })),
    ...notes.map(({ is, seam }) => ({ noun: is, seam })),
  ],
  placeOf: (game, panes) => (panes.length === 1 ? cellName(game.cellOf(panes[0])) : "the lit panes"),
  nameOf: (game, { seam, is }) => `a ${is} at ${game.cellsOf(seam).map(cellName).join("-")}`,
  shows({ position }, { seam, is }) {
    const [one, other] = seam.map((pane) => relicAt(position, pane));
    return noteAt(position, seam) === is || (Boolean(one ?? other) && (one === other) === (is === "link"));
  },
  isFilled: (game, panes) => panes.every((pane) => relicAt(game.position, pane)),
  entries: ({ notes, relics }) => entriesOf(notes, relics.flat()),
  entriesOf,
  isOnTheWay: (held, wanted) => held === "wall" && wanted === "link",
  legend: (ink) => [
    [markIcon("wall", ink), "wall: two relics meet here"],
    [markIcon("link", ink), "link: the same relic"],
  ],
  sample: (ink) => [markIcon("wall", ink), markIcon("link", ink)],
};
