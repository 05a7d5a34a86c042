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

/** A colour for each relic: by its place, so that it keeps it, unless a neighbour has that one. */
function colours(chart, relics) {
  const chosen = [];
  for (const relic of relics) {
    const beside = (other) => other.some((pane) => relic.some((own) => touches(chart, own, pane)));
    const taken = chosen.filter((_, order) => beside(relics[order]));
    const own = relic[0] * 3 + relic[3];
    const wishes = Array.from({ length: GLASS_COLOURS }, (_, step) => (own + step) % GLASS_COLOURS);
    chosen.push(wishes.find((colour) => !taken.includes(colour)) ?? wishes[0]);
  }
  return chosen;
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

export function draw(chart, { relics, draft }, { selected, before } = {}) {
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
    path("draft-edge", outline(chart, draft)),
    selected && path("selected", outline(chart, selected)),
    chart.pins.map((panes) => pin(chart, panes, lit.includes(panes))),
  );
}

export const thumbnail = (chart) => draw(chart, { relics: [], draft: [] });
