// Unique Marker's rules.

import { touches } from "./grid.js";
import { ascending, plural } from "./helpers.js";

/** @import {MarkerClues} from "./codes.js" */

export const RELIC_PANES = 4;

/** @type {(chart: MarkerClues, panes: number[]) => number[][]} */
export const countedPins = (chart, panes) => chart.pins.filter((pin) => pin.every((pane) => panes.includes(pane)));

/** Why these panes are no valid relic, or null. @type {(chart: MarkerClues, panes: number[]) => string | null} */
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

/** The seam between two open panes. @type {(chart: MarkerClues, one: number, other: number) => number[] | null} */
export const seamOf = (chart, one, other) =>
  touches(chart, one, other) && chart.open.includes(one) && chart.open.includes(other) ? ascending([one, other]) : null;
