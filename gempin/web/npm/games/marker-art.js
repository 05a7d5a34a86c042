// Unique Marker drawn: a leaded window in an oak frame. One unit is one pane.

import { svg } from "../board/dom.js";
import { touches } from "../engine/grid.js";
import { range, same } from "../engine/helpers.js";
import { countedPins } from "../engine/marker-rules.js";
import { GLASS } from "../styles/marker.js";

/** @import {Children} from "../board/dom.js" */
/** @import {View} from "../board/view.js" */
/** @import {MarkerClues} from "../engine/codes.js" */
/** @import {MarkerPlay, Note} from "../engine/marker.js" */

export const MARGIN = 0.28;
export const GLASS_COLOURS = GLASS.length;

/** As [x, y]. @type {(chart: MarkerClues, pane: number) => number[]} */
const corner = (chart, pane) => [pane % chart.cols, Math.floor(pane / chart.cols)];

/** @type {(chart: MarkerClues, panes: number[]) => string} */
export const area = (chart, panes) => panes.map((pane) => `M${corner(chart, pane)}h1v1h-1Z`).join("");

/** The sides of these panes that face none of the others. @type {(chart: MarkerClues, panes: number[]) => string} */
function outline(chart, panes) {
  /** @type {(pane: number, other: number) => boolean} */
  const has = (pane, other) => panes.includes(other) && touches(chart, pane, other);
  const sides = panes.flatMap((pane) => {
    const [x, y] = corner(chart, pane);
    return [
      !has(pane, pane - chart.cols) && `M${x} ${y}h1`,
      !has(pane, pane + chart.cols) && `M${x} ${y + 1}h1`,
      !has(pane, pane - 1) && `M${x} ${y}v1`,
      !has(pane, pane + 1) && `M${x + 1} ${y}v1`,
    ];
  });
  return sides.filter(Boolean).join("");
}

/**
 * For each chart, the colours that its relics had when it was last drawn.
 * @type {WeakMap<MarkerClues, Map<string, number>>}
 */
const lastColours = new WeakMap();

/**
 * A relic keeps its colour while it lies there. A new one takes one by its place, unless a neighbour has that.
 * @param {MarkerClues} chart
 * @param {number[][]} relics
 */
function colours(chart, relics) {
  const last = lastColours.get(chart) ?? new Map();
  const chosen = new Map([...last].filter(([key]) => relics.some((relic) => String(relic) === key)));
  for (const relic of relics.filter((each) => !chosen.has(String(each)))) {
    /** @param {number[]} other */
    const beside = (other) => other.some((pane) => relic.some((own) => touches(chart, own, pane)));
    const taken = relics.filter(beside).map((other) => chosen.get(String(other)));
    const own = relic[0] * 3 + relic[3];
    const wishes = Array.from({ length: GLASS_COLOURS }, (_, step) => (own + step) % GLASS_COLOURS);
    chosen.set(String(relic), wishes.find((colour) => !taken.includes(colour)) ?? wishes[0]);
  }
  lastColours.set(chart, chosen);
  return relics.map((relic) => chosen.get(String(relic)));
}

/**
 * A wall along a seam, or a link as a double bar across it. `ink` says whose it is.
 * @type {(chart: MarkerClues, note: Note, ink: string) => Children}
 */
function pencilled(chart, { seam, is }, ink) {
  const [x, y] = corner(chart, seam[1]);
  const isUpright = seam[1] - seam[0] !== chart.cols;
  // The bars of a link pass on both sides of a pin, which would hide them.
  const gap = chart.pins.some((pin) => same(pin, seam)) ? 0.44 : 0.16;
  const wall = isUpright ? `M${x} ${y}v1` : `M${x} ${y}h1`;
  const link = isUpright
    ? `M${x - 0.34} ${y + 0.5 - gap / 2}h.68m0 ${gap}h-.68`
    : `M${x + 0.5 - gap / 2} ${y - 0.34}v.68m${gap} 0v-.68`;
  const d = is === "wall" ? wall : link;
  // A pale rim keeps it visible on lead and on coloured glass.
  const hasRim = ink !== "note" && ink !== "note agreed";
  return [hasRim && svg("path", { class: `rim rim-${is}`, d }), svg("path", { class: `pencil ${is} ${ink}`, d })];
}

/**
 * A note that a relic already bears out is faint. One that goes against a relic stands out.
 * @type {(relics: number[][], note: Note) => string}
 */
function noteInk(relics, { seam, is }) {
  const [one, other] = seam.map((pane) => relics.find((relic) => relic.includes(pane)));
  if (!one && !other) return "note";
  return (one === other) === (is === "link") ? "note agreed" : "note opposed";
}

/** Something by itself on a pane of glass, for a button or a key. @param {Children[]} content */
export const icon = (...content) =>
  svg(
    "svg",
    { class: "marker-art", viewBox: "-.4 -.4 .8 .8", "aria-hidden": "true" },
    svg("rect", { class: "clear-glass", x: -0.4, y: -0.4, width: 0.8, height: 0.8 }),
    content,
  );

/** @param {Note["is"]} is */
export const markIcon = (is, ink = "note") =>
  icon(svg("path", { class: `pencil ${is} ${ink}`, d: is === "wall" ? "M0-.34V.34" : "M-.3-.08h.6m0 .16h-.6" }));

/** @type {(chart: MarkerClues, panes: number[], lit: boolean) => SVGElement} */
function pin(chart, panes, lit) {
  const [first, last] = [corner(chart, panes[0]), corner(chart, panes[panes.length - 1])];
  return svg(
    "g",
    {
      class: lit ? "pin lit" : "pin",
      transform: `translate(${first.map((value, axis) => (value + last[axis] + 1) / 2)})`,
    },
    // A lit pin has rays, so that it differs by more than its colour.
    lit && svg("circle", { class: "halo", r: 0.42 }),
    lit && svg("path", { class: "rays", d: "M0-.3.08-.08.3 0 .08.08 0 .3-.08.08-.3 0-.08-.08Z" }),
    svg("circle", { class: "head", r: lit ? 0.12 : 0.145 }),
  );
}

/** @type {View<MarkerPlay>["draw"]} */
export function draw(chart, { relics, draft, notes = [] }, { selected, hint, before } = {}) {
  const { rows, cols } = chart;
  const [width, height] = [cols + 2 * MARGIN, rows + 2 * MARGIN];
  const everyPane = range(rows * cols);
  const lit = [...relics, draft].flatMap((panes) => countedPins(chart, panes));
  const glass = colours(chart, relics);
  /** @type {(kind: string, d: string) => Children} */
  const path = (kind, d) => d && svg("path", { class: kind, d });
  /** @param {number[]} relic */
  const isFresh = (relic) => before && !before.relics.some((other) => same(other, relic));
  return svg(
    "svg",
    { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, class: "marker-art", "aria-hidden": "true" },
    svg("rect", {
      class: "frame",
      x: 0.02 - MARGIN,
      y: 0.02 - MARGIN,
      width: width - 0.04,
      height: height - 0.04,
      rx: 0.14,
    }),
    svg("rect", { class: "clear-glass", width: cols, height: rows }),
    relics.map((relic, order) =>
      path(`relic glass-${glass[order]}${isFresh(relic) ? " fresh" : ""}`, area(chart, relic)),
    ),
    path("draft", area(chart, draft)),
    path("sheen", area(chart, chart.open)),
    path("sealed", area(chart, chart.sealed)),
    path("seams", area(chart, everyPane)),
    path("lead", [everyPane, chart.sealed, ...relics].map((panes) => outline(chart, panes)).join("")),
    svg(
      "g",
      { class: "marks" },
      notes.map((note) => pencilled(chart, note, noteInk(relics, note))),
      hint?.earlier?.map((mark) => pencilled(chart, mark, "note")),
      hint?.wrongNotes?.map((note) => pencilled(chart, note, "wrong")),
      hint?.supposed?.map((mark) => pencilled(chart, mark, "supposed")),
      hint?.suggested?.map((mark) => pencilled(chart, mark, hint.isSupposed ? "supposed newest" : "suggested")),
      path("draft-edge", outline(chart, draft)),
      selected && path("selected", outline(chart, selected)),
      chart.pins.map((panes) => pin(chart, panes, lit.includes(panes))),
    ),
  );
}
