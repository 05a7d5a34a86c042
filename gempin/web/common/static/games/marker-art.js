// Unique Marker drawn: a leaded window in an oak frame. One unit is one pane.

import { svg } from "../dom.js";
import { countedPins, touches } from "../engine/marker.js";
import { same } from "../engine/play.js";

export const MARGIN = 0.28;
const GLASS_COLOURS = 7;

const corner = (chart, pane) => [pane % chart.cols, Math.floor(pane / chart.cols)];
const area = (chart, panes) => panes.map((pane) => `M${corner(chart, pane)}h1v1h-1Z`).join("");

/** The sides of these panes that face none of the others. */
function outline(chart, panes) {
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

/** For each chart, the colours that its relics had when it was last drawn. */
const lastColours = new WeakMap();

/** A relic keeps its colour while it lies there. A new one takes one by its place, unless a neighbour has that. */
function colours(chart, relics) {
  const last = lastColours.get(chart) ?? new Map();
  const chosen = new Map([...last].filter(([key]) => relics.some((relic) => String(relic) === key)));
  for (const relic of relics.filter((each) => !chosen.has(String(each)))) {
    const beside = (other) => other.some((pane) => relic.some((own) => touches(chart, own, pane)));
    const taken = relics.filter(beside).map((other) => chosen.get(String(other)));
    const own = relic[0] * 3 + relic[3];
    const wishes = Array.from({ length: GLASS_COLOURS }, (_, step) => (own + step) % GLASS_COLOURS);
    chosen.set(String(relic), wishes.find((colour) => !taken.includes(colour)) ?? wishes[0]);
  }
  lastColours.set(chart, chosen);
  return relics.map((relic) => chosen.get(String(relic)));
}

/** A wall along a seam, or a link as a double bar across it. `ink` says whose it is. */
function pencilled(chart, { seam, is }, ink) {
  const [x, y] = corner(chart, seam[1]);
  const isUpright = seam[1] - seam[0] !== chart.cols;
  const wall = isUpright ? `M${x} ${y}v1` : `M${x} ${y}h1`;
  const link = isUpright ? `M${x - 0.34} ${y + 0.42}h.68m0 .16h-.68` : `M${x + 0.42} ${y - 0.34}v.68m.16 0v-.68`;
  return svg("path", { class: `pencil ${is} ${ink}`, d: is === "wall" ? wall : link });
}

function pin(chart, panes, lit) {
  const [first, last] = [corner(chart, panes[0]), corner(chart, panes.at(-1))];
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

export function draw(chart, { relics, draft, notes = [] }, { selected, hint, before } = {}) {
  const { rows, cols } = chart;
  const [width, height] = [cols + 2 * MARGIN, rows + 2 * MARGIN];
  const everyPane = [...Array(rows * cols).keys()];
  const lit = [...relics, draft].flatMap((panes) => countedPins(chart, panes));
  const glass = colours(chart, relics);
  const path = (kind, d) => d && svg("path", { class: kind, d });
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
    notes.map((note) => !note.seam.some((pane) => relics.flat().includes(pane)) && pencilled(chart, note, "note")),
    // A wrong note shows even under a relic.
    hint?.wrongNotes?.map((note) => pencilled(chart, note, "wrong")),
    hint?.supposed?.map((mark) => pencilled(chart, mark, "supposed")),
    hint?.suggested?.map((mark) => pencilled(chart, mark, hint.isSupposed ? "supposed newest" : "suggested")),
    path("draft-edge", outline(chart, draft)),
    selected && path("selected", outline(chart, selected)),
    chart.pins.map((panes) => pin(chart, panes, lit.includes(panes))),
  );
}

/** Until a chart has been opened, its card has no pins: they would let it be solved off the clock. */
export function thumbnail(chart, isOpened) {
  const picture = draw({ ...chart, pins: isOpened ? chart.pins : [] }, { relics: [], draft: [] });
  // Loose panes of colour stand in for them, scattered by the code's check digits.
  const seed = [...chart.code.slice(-4)].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 0);
  const glaze = (pane) => Math.floor(1000 * Math.abs(Math.sin(seed + 7 * pane))) % GLASS_COLOURS;
  const panes = chart.open.map((pane) => svg("path", { class: `veil glass-${glaze(pane)}`, d: area(chart, [pane]) }));
  if (!isOpened) picture.querySelector(".sheen").before(...panes);
  return picture;
}
