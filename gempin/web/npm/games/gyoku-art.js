// Gyokuseki drawn: a lapidary's velvet tray with brass numbers. One unit is one cell.

import { svg } from "../board/dom.js";
import { isDimmed } from "../engine/gyoku.js";
import { EMPTY, GEM, SIDES, STONE, trace } from "../engine/gyoku-rules.js";

/** @import {Attributes, Children} from "../board/dom.js" */
/** @import {View} from "../board/view.js" */
/** @import {GyokuClues} from "../engine/codes.js" */
/** @import {GyokuPlay, Note} from "../engine/gyoku.js" */
/** @import {Place} from "../engine/gyoku-rules.js" */

export const MARGIN = 0.9;
const NUMBER_OFFSET = 0.48;

/** The middle of a number's place, as [x, y]. @type {(size: number, place: Place) => number[]} */
export function numberPlace(size, { side, index }) {
  const across = side === "top" || side === "left" ? -NUMBER_OFFSET : size + NUMBER_OFFSET;
  return side === "top" || side === "bottom" ? [index + 0.5, across] : [across, index + 0.5];
}

/** @param {GyokuClues} chart */
export const numbersOf = (chart) =>
  SIDES.flatMap((side) => chart[side].flatMap((number, index) => (number ? { side, index, number } : [])));

/** @param {string} mark */
export function piece(mark, variety = 0) {
  if (mark === GEM) {
    return [
      svg("circle", { class: "shadow", r: 0.37, cy: 0.05 }),
      svg("circle", { class: "gem", r: 0.36 }),
      svg("path", {
        class: "star",
        d: "M0-.27.022-.04.22-.13.045 0 .22.13.022.04 0 .27-.022.04-.22.13-.045 0-.22-.13-.022-.04Z",
      }),
    ];
  }
  // No two river stones lie quite alike.
  const shape = { rx: 0.33, ry: 0.3, transform: `rotate(${(variety * 47) % 180})` };
  return [svg("circle", { class: "shadow", r: 0.33, cy: 0.05 }), svg("ellipse", { class: "stone", ...shape })];
}

/** @type {(chart: GyokuClues, ...content: Children[]) => SVGElement} */
export function tray(chart, ...content) {
  const size = chart.rows;
  const outer = size + 2 * MARGIN;
  const lines = Array.from({ length: size - 1 }, (_, at) => `M0 ${at + 1}H${size}M${at + 1} 0V${size}`);
  return svg(
    "svg",
    { viewBox: `${-MARGIN} ${-MARGIN} ${outer} ${outer}`, class: "gyoku-art", "aria-hidden": "true" },
    svg("rect", {
      class: "tray",
      x: 0.02 - MARGIN,
      y: 0.02 - MARGIN,
      width: outer - 0.04,
      height: outer - 0.04,
      rx: 0.3,
    }),
    svg("rect", { class: "velvet", width: size, height: size, rx: 0.06 }),
    svg("path", { class: "wire", d: lines.join("") }),
    content,
  );
}

/** @type {(place: number[], attributes: Attributes, ...content: Children[]) => SVGElement} */
export const at = ([x, y], attributes, ...content) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, content);

/** Text is drawn large and scaled down, since browsers round tiny font sizes. @param {number} text */
export const digits = (text) => svg("text", { transform: `scale(${text > 9 ? 0.0165 : 0.02})`, y: 9 }, text);

/** @param {string} mark */
const ringed = (mark) => [
  svg("g", { class: "ghost", transform: "scale(.72)" }, piece(mark)),
  svg("circle", { r: 0.34 }),
];

/** @type {Record<string, () => Children>} */
const NOTES = {
  [EMPTY]: () => svg("path", { d: "M-.14 0H.14" }),
  [EMPTY + STONE]: () => svg("path", { d: "M-.1-.1.1.1M.1-.1-.1.1" }),
  [EMPTY + GEM]: () => [svg("circle", { r: 0.12 }), svg("path", { d: "M-.16.16.16-.16" })],
  [STONE + GEM]: () => [svg("circle", { r: 0.19 }), svg("path", { class: "solid", d: "M0-.19A.19.19 0 0 1 0 .19Z" })],
  // These look like the pieces, inside a ring of their ink.
  [STONE]: () => ringed(STONE),
  [GEM]: () => ringed(GEM),
};

/** A pencil mark. `ink` says whose it is. @param {string} may */
export const note = (may, ink = "note") => svg("g", { class: `pencil ${ink}` }, NOTES[may]());

/** A piece or a note by itself, for a button or a key. @param {Children} content */
export const icon = (content) =>
  svg("svg", { class: "gyoku-art", viewBox: "-.45 -.45 .9 .9", "aria-hidden": "true" }, content);

/** @type {View<GyokuPlay>["draw"]} */
export function draw(chart, position, { trace: traced, conflicts = [], hint, before } = {}) {
  const { marks, notes } = position;
  const size = chart.rows;
  /** @param {number} cell */
  const middle = (cell) => [(cell % size) + 0.5, Math.floor(cell / size) + 0.5];
  /** @type {(cell: number, kind: string) => SVGElement} */
  const square = (cell, kind) =>
    at(middle(cell), {}, svg("rect", { class: kind, x: -0.5, y: -0.5, width: 1, height: 1 }));
  const sight = traced && { ...traced, ...trace(chart, marks, traced) };

  const numbers = numbersOf(chart).map((place) => {
    /** @param {Partial<Place>} [other] */
    const isHere = (other) => other?.side === place.side && other.index === place.index;
    const conflict = conflicts.find(isHere);
    const kinds = [
      isHere(sight) && "traced",
      conflict && (conflict.broken ? "wrong" : "unfinished"),
      isDimmed(position, place) && "done",
    ];
    return at(
      numberPlace(size, place),
      { class: ["number", ...kinds].filter(Boolean).join(" ") },
      conflict?.broken ? svg("path", { d: "M0-.44.44 0 0 .44-.44 0Z" }) : svg("circle", { r: 0.33 }),
      digits(place.number),
    );
  });
  const pieces = [...marks].map((mark, cell) => {
    const fresh = before && before.marks[cell] !== mark;
    return (
      mark !== EMPTY && at(middle(cell), {}, svg("g", { class: fresh ? "piece fresh" : "piece" }, piece(mark, cell)))
    );
  });
  /** @type {[Note[] | undefined, string][]} */
  const inks = [
    [notes, "note"],
    [hint?.earlier, "note"],
    [hint?.supposed, "supposed"],
    [hint?.suggested, hint?.isSupposed ? "supposed newest" : "suggested"],
  ];
  // A cell shows only the latest of its marks.
  const inked = inks.flatMap(([some = [], ink]) => some.map((mark) => ({ ...mark, ink })));
  const pencilled = new Map(inked.map(({ cell, may, ink }) => [cell, note(may, ink)]));
  const faulty = new Set(conflicts.filter(({ side }) => !side).flatMap(({ cells }) => cells));
  return tray(
    chart,
    sight?.cells.map((cell) => square(cell, "sight")),
    [...faulty].map((cell) => square(cell, "clash")),
    sight &&
      svg("path", { class: "beam", d: `M${numberPlace(size, sight)}L${middle(sight.cells[sight.cells.length - 1])}` }),
    numbers,
    svg(
      "g",
      { class: "marks" },
      [...pencilled].map(([cell, sign]) => marks[cell] === EMPTY && at(middle(cell), {}, sign)),
      pieces,
      sight?.cells
        .filter((cell) => marks[cell] !== EMPTY)
        .map((cell, order) =>
          at(
            middle(cell).map((value) => value + 0.29),
            { class: "count" },
            svg("circle", { r: 0.17 }),
            digits(order + 1),
          ),
        ),
    ),
  );
}
