// Gyokuseki's tools: the brushes, the pencil, tracing a number, and Check.

import { html, setAria, svg } from "../board/dom.js";
import { cellAt, cellHand } from "../board/pointer.js";
import { isDimmed, NOTE_KEYS, noteAt } from "../engine/gyoku.js";
import { conflicts, EMPTY, GEM, placeName, SIDES, STONE, trace } from "../engine/gyoku-rules.js";
import { plural } from "../engine/helpers.js";
import { icon, note, numberPlace, numbersOf, piece } from "./gyoku-art.js";

/** @import {Desk} from "../board/desk.js" */
/** @import {Children} from "../board/dom.js" */
/** @import {Hand} from "../board/pointer.js" */
/** @import {Tools} from "../board/view.js" */
/** @import {Brush, Cell} from "../engine/data.js" */
/** @import {GyokuPlay} from "../engine/gyoku.js" */
/** @import {Fault, Place} from "../engine/gyoku-rules.js" */

/** @type {[Brush, label: string, key: string, picture: () => Children][]} */
const BRUSHES = [
  ["gem", "Gem", "1", () => piece(GEM)],
  ["stone", "Stone", "2", () => piece(STONE)],
  ["clear", "Clear", "0", () => svg("circle", { class: "nothing", r: 0.3 })],
];
export const PENCILS = [
  [EMPTY + STONE, "No gem"],
  [EMPTY, "Empty"],
  [STONE + GEM, "Circle"],
  [EMPTY + GEM, "No stone"],
];
const NUMBER_BUTTON = 0.86;

/**
 * What a cell's note and a new one leave together. The new one takes the other's place only if that is nothing.
 * @type {(game: GyokuPlay, cell: Cell, may: string) => string}
 */
function joined(game, cell, may) {
  const old = noteAt(game.position, game.indexOf(cell)) ?? may;
  return [...may].filter((sign) => old.includes(sign)).join("") || may;
}

/**
 * A tap or a stroke draws the note, or rubs it out if the first cell has it already.
 * @type {(game: GyokuPlay, may: string) => Hand}
 */
const pencilHand = (game, may) =>
  cellHand(game.chart, (cells) => {
    const has = noteAt(game.position, game.indexOf(cells[0])) === may;
    return [has ? "rub-out" : "draw", cells.map((cell) => ({ cell, may: has ? may : joined(game, cell, may) }))];
  });

/** @type {(game: GyokuPlay, position: GyokuPlay["position"], place: Place) => string} */
function traceLine({ chart }, position, place) {
  const seen = trace(chart, position.marks, place);
  const end = seen.endsAtGem ? ", the gem included" : " so far, and no gem";
  return `The ${seen.number} ${placeName(place.side, place.index)} sees ${plural(seen.count, "circle")}${end}.`;
}

/** @param {Fault[]} found */
function checkLines(found) {
  const faults = found.filter(({ broken }) => broken).map(({ text }) => text);
  const lacking = found.length - faults.length;
  const calm = `${plural(lacking, "number")} with a dashed ring ${lacking === 1 ? "only needs" : "only need"} more stones.`;
  return [...(faults.length ? faults : ["No rule is broken so far."]), lacking > 0 && calm];
}

/** @param {GyokuPlay} game */
function gemCount({ chart, position }) {
  const gems = position.marks.split(GEM).length - 1;
  if (gems > chart.rows) return `${gems} gems placed, but only ${chart.rows} belong on the board.`;
  return `${gems} of ${chart.rows} gems placed. Tap a number to trace it.`;
}

/** @type {(desk: Desk<GyokuPlay>) => Tools} */
export function tools(desk) {
  const { game } = desk;
  /** @param {Place} place */
  const isTraced = ({ side, index }) => desk.overlay.trace?.side === side && desk.overlay.trace.index === index;
  /** @param {Place} [place] */
  const showTrace = (place) => {
    desk.overlay = { ...desk.overlay, trace: place };
  };
  /** @param {Place} [place] */
  const toggleDone = (place) => {
    if (!place || game.solved) return;
    showTrace();
    desk.play(["dim", place.side, place.index]);
  };

  for (const place of numbersOf(game.chart)) {
    const label = `Trace the ${place.number} ${placeName(place.side, place.index)}`;
    /** @param {Event} event */
    const contextmenu = (event) => {
      event.preventDefault();
      desk.focus();
      toggleDone(place);
    };
    const attributes = { class: "number-button", tabindex: -1, "aria-label": label, contextmenu };
    const control = desk.tool("", () => showTrace(isTraced(place) ? undefined : place), attributes);
    const [x, y] = numberPlace(game.chart.rows, place).map((middle) => middle - NUMBER_BUTTON / 2);
    desk.board.place(control, y, x, NUMBER_BUTTON, NUMBER_BUTTON);
  }

  // T spares keyboard users a tab stop for every number.
  const traceNext = () => {
    const [row, col] = game.cellOf(game.focus);
    const places = SIDES.map((side) => ({ side, index: side === "top" || side === "bottom" ? col : row }));
    const given = places.filter(({ side, index }) => game.chart[side][index]);
    showTrace(given[given.findIndex(isTraced) + 1]);
  };

  const check = () => {
    if (!desk.play(["check"])) return;
    desk.hint = null;
    desk.overlay = { conflicts: conflicts(game.chart, game.position.marks) };
  };

  /** @param {string | null} may */
  const take = (may) => {
    desk.pencil = may;
  };
  const brushes = BRUSHES.map(([brush, label, key, picture]) =>
    desk.tool([icon(picture()), label], () => desk.play(["brush", brush]), {
      class: "brush",
      "aria-keyshortcuts": key,
    }),
  );
  const pencils = PENCILS.map(([may, label]) =>
    desk.tool([icon(note(may)), label], () => take(may), { class: "brush small-tool" }),
  );
  const toggle = desk.tool("Pencil", () => take(desk.pencil ? null : PENCILS[0][0]), { class: "brush" });

  return {
    main: html("div", { class: "row", role: "group", "aria-label": "Brush" }, brushes, pencils, toggle),
    extra: [desk.tool("Restart", () => desk.play(["restart"])), desk.tool("Check", check)],
    keys: { t: traceNext, d: () => toggleDone(desk.overlay.trace) },
    hand: () => (desk.pencil ? pencilHand(game, desk.pencil) : cellHand(game.chart)),
    longPress: (point) => ["note", cellAt(point)],
    keyMove(key) {
      if ("120".includes(key)) take(null);
      const [cell, may] = [game.cellOf(game.focus), NOTE_KEYS.get(key.toLowerCase())];
      if (may && joined(game, cell, may) !== may) return ["draw", [{ cell, may: joined(game, cell, may) }]];
      const isTap = key === " " || key === "Enter";
      return desk.pencil && isTap ? pencilHand(game, desk.pencil).tap(cell) : null;
    },
    show() {
      const { pencil } = desk;
      setAria(toggle, "pressed", Boolean(pencil));
      for (const [order, [brush]] of BRUSHES.entries()) {
        setAria(brushes[order], "pressed", game.brush === brush);
        brushes[order].hidden = Boolean(pencil);
      }
      for (const [order, [may]] of PENCILS.entries()) {
        setAria(pencils[order], "pressed", pencil === may);
        pencils[order].hidden = !pencil;
      }
    },
    talk() {
      const { trace: traced, conflicts: found } = desk.overlay;
      const isDone = traced && isDimmed(game.position, traced);
      return {
        lines: [
          traced && traceLine(game, desk.hint?.overlay.position ?? game.position, traced),
          ...(found ? checkLines(found) : []),
        ],
        status: desk.pencil ? "Tap or drag to draw the note, and again to rub it out." : gemCount(game),
        tone: found?.some(({ broken }) => broken) ? "warning" : "",
        actions: [traced && [isDone ? "Not done" : "Mark as done", () => toggleDone(traced)]],
      };
    },
  };
}
