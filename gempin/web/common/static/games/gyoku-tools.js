// Gyokuseki's tools: the brushes, the pencil, tracing a number, and Check.

import { html, svg } from "../dom.js";
import { conflicts, EMPTY, GEM, isDimmed, noteAt, placeName, SIDES, STONE, trace } from "../engine/gyoku.js";
import { plural } from "../engine/play.js";
import { plainHand } from "../pointer.js";
import { icon, note, numberPlace, numbersOf, piece } from "./gyoku-art.js";

const BRUSHES = [
  ["gem", "Gem", "1", () => piece(GEM)],
  ["stone", "Stone", "2", () => piece(STONE)],
  ["clear", "Clear", "0", () => svg("circle", { class: "nothing", r: 0.3 })],
];
const PENCILS = [
  [EMPTY + STONE, "No gem"],
  [EMPTY, "Empty"],
  [STONE + GEM, "Circle"],
  [EMPTY + GEM, "No stone"],
];
const NUMBER_BUTTON = 0.86;

const HALVES_OF_EMPTY = [EMPTY + STONE, EMPTY + GEM];
const HALF_KEYS = { n: EMPTY + STONE, s: EMPTY + GEM };

/** No gem and no stone together mean empty, so neither takes the other's place. */
function joined(game, cell, may) {
  const old = noteAt(game.position, game.indexOf(cell));
  return HALVES_OF_EMPTY.includes(may) && old && old !== may && old.startsWith(EMPTY) ? EMPTY : may;
}

/** A tap or a stroke draws the note, or rubs it out if the first cell has it already. */
function pencilHand(game, may) {
  const move = (cells) => {
    const has = noteAt(game.position, game.indexOf(cells[0])) === may;
    return [has ? "rub-out" : "draw", cells.map((cell) => ({ cell, may: has ? may : joined(game, cell, may) }))];
  };
  return {
    tap: (point) => move([point.map(Math.floor)]),
    stroke(points) {
      const drag = plainHand(game.chart).stroke(points);
      return drag && move(drag[1]);
    },
  };
}

function traceLine({ chart, position }, { side, index }) {
  const seen = trace(chart, position.marks, side, index);
  const end = seen.endsAtGem ? ", the gem included" : " so far, and no gem";
  return `The ${seen.number} ${placeName(side, index)} sees ${plural(seen.count, "circle")}${end}.`;
}

function checkLines(found) {
  const faults = found.filter(({ broken }) => broken).map(({ text }) => text);
  const lacking = found.length - faults.length;
  const calm = `${plural(lacking, "number")} with a dashed ring ${lacking === 1 ? "only needs" : "only need"} more stones.`;
  return [...(faults.length ? faults : ["No rule is broken so far."]), lacking > 0 && calm];
}

function status({ chart, position }, pencil) {
  if (pencil) return "Tap or drag to draw the note, and again to rub it out.";
  const gems = position.marks.split(GEM).length - 1;
  if (gems > chart.rows) return `${gems} gems placed, but only ${chart.rows} belong on the board.`;
  return `${gems} of ${chart.rows} gems placed. Tap a number to trace it.`;
}

export function tools(table) {
  const { game } = table;
  let pencil = null;
  const isTraced = (place) => table.overlay.trace?.side === place.side && table.overlay.trace.index === place.index;
  const showTrace = (place) => {
    table.overlay = { ...table.overlay, trace: place };
  };
  const toggleDone = (place) => {
    if (!place || game.solved) return;
    showTrace(undefined);
    table.play(["dim", place.side, place.index]);
  };

  for (const place of numbersOf(game.chart)) {
    const label = `Trace the ${place.number} ${placeName(place.side, place.index)}`;
    const contextmenu = (event) => {
      event.preventDefault();
      table.focus();
      toggleDone(place);
    };
    const attributes = { class: "number-button", tabindex: -1, "aria-label": label, contextmenu };
    const control = table.tool("", () => showTrace(isTraced(place) ? undefined : place), attributes);
    const [x, y] = numberPlace(game.chart.rows, place.side, place.index).map((middle) => middle - NUMBER_BUTTON / 2);
    table.board.place(control, y, x, NUMBER_BUTTON, NUMBER_BUTTON);
  }

  // T spares keyboard users a tab stop for every number.
  const traceNext = () => {
    const [row, col] = game.cellOf(game.focus);
    const places = SIDES.map((side) => ({ side, index: side === "top" || side === "bottom" ? col : row }));
    const given = places.filter(({ side, index }) => game.chart[side][index]);
    showTrace(given[given.findIndex(isTraced) + 1]);
  };

  const check = () => {
    if (!table.play(["check"])) return;
    table.hint = null;
    table.overlay = { conflicts: conflicts(game.chart, game.position.marks) };
  };

  const take = (may) => () => {
    pencil = may;
  };
  const brushes = BRUSHES.map(([brush, label, key, picture]) =>
    table.tool([icon(picture()), label], () => table.play(["brush", brush]), {
      class: "brush",
      "aria-keyshortcuts": key,
    }),
  );
  const pencils = PENCILS.map(([may, label]) =>
    table.tool([icon(note(may)), label], take(may), { class: "brush small-tool" }),
  );
  const toggle = table.tool("Pencil", () => take(pencil ? null : PENCILS[0][0])(), { class: "brush" });

  return {
    main: html("div", { class: "row", role: "group", "aria-label": "Brush" }, brushes, pencils, toggle),
    extra: [table.tool("Restart", () => table.play(["restart"])), table.tool("Check", check)],
    keys: { t: traceNext, d: () => toggleDone(table.overlay.trace) },
    takeUp(may) {
      pencil = may === STONE || may === GEM ? null : may;
      if (!pencil) game.play(["brush", may === STONE ? "stone" : "gem"]);
    },
    hand: () => (pencil ? pencilHand(game, pencil) : plainHand(game.chart)),
    longPress: (point) => ["note", point.map(Math.floor)],
    keyMove(key) {
      if ("120".includes(key)) pencil = null;
      const [cell, half] = [game.cellOf(game.focus), HALF_KEYS[key.toLowerCase()]];
      if (half && joined(game, cell, half) === EMPTY) return ["draw", [{ cell, may: EMPTY }]];
      const isTap = key === " " || key === "Enter";
      return pencil && isTap ? pencilHand(game, pencil).tap(cell) : null;
    },
    show() {
      toggle.setAttribute("aria-pressed", Boolean(pencil));
      for (const [order, [brush]] of BRUSHES.entries()) {
        brushes[order].setAttribute("aria-pressed", game.brush === brush);
        brushes[order].hidden = Boolean(pencil);
      }
      for (const [order, [may]] of PENCILS.entries()) {
        pencils[order].setAttribute("aria-pressed", pencil === may);
        pencils[order].hidden = !pencil;
      }
    },
    talk() {
      const { trace: traced, conflicts: found } = table.overlay;
      const isDone = traced && isDimmed(game.position, traced.side, traced.index);
      return {
        lines: [traced && traceLine(game, traced), ...(found ? checkLines(found) : [])],
        status: status(game, pencil),
        tone: found?.some(({ broken }) => broken) ? "warning" : "",
        actions: [traced && [isDone ? "Not done" : "Mark as done", () => toggleDone(traced)]],
      };
    },
  };
}
