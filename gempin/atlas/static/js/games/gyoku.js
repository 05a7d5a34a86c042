// Gyokuseki's front end: its words, tools and sounds.

import { html, svg } from "../dom.js";
import { conflicts, EMPTY, Game, GEM, noteAt, placeName, SIDES, STONE, trace } from "../engine/gyoku.js";
import { plural } from "../engine/play.js";
import { draw, MARGIN, numberPlace, numbersOf, piece, thumbnail } from "./gyoku-art.js";

const BRUSHES = [
  ["gem", "Gem", "1", () => piece(GEM)],
  ["stone", "Stone", "2", () => piece(STONE)],
  ["clear", "Clear", "0", () => svg("circle", { class: "nothing", r: 0.3 })],
];
const NUMBER_BUTTON = 0.86;

const count = (marks, mark) => marks.split(mark).length - 1;

function status({ chart, position }, overlay) {
  if (!overlay?.trace) return `${count(position.marks, GEM)} of ${chart.rows} gems placed. Tap a number to trace it.`;
  const { side, index } = overlay.trace;
  const seen = trace(chart, position.marks, side, index);
  const end = seen.endsAtGem ? ", the gem included" : " so far, and no gem";
  return `The ${seen.number} ${placeName(side, index)} sees ${plural(seen.count, "circle")}${end}.`;
}

function tools(table) {
  const { game } = table;
  const size = game.chart.rows;
  const isTraced = (place) => table.overlay.trace?.side === place.side && table.overlay.trace.index === place.index;
  const showTrace = (place) => {
    table.overlay = { trace: place };
    table.say(status(game, table.overlay));
    table.show();
  };

  for (const place of numbersOf(game.chart)) {
    const label = `Trace the ${place.number} ${placeName(place.side, place.index)}`;
    const attributes = { class: "number-button", tabindex: -1, "aria-label": label };
    const control = table.tool("", () => showTrace(isTraced(place) ? undefined : place), attributes);
    const [x, y] = numberPlace(size, place.side, place.index).map((middle) => middle - NUMBER_BUTTON / 2);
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
    const found = conflicts(game.chart, game.position.marks);
    table.overlay = { conflicts: found };
    const list = html(
      "ul",
      {},
      found.map(({ text }) => html("li", {}, text)),
    );
    table.sayInView(
      found.length ? [`${plural(found.length, "conflict")}:`, list] : "No rule is broken so far.",
      found.length ? "warning" : "",
    );
    table.show();
  };

  const brushes = BRUSHES.map(([brush, label, key, icon]) => {
    const picture = svg("svg", { class: "gyoku-art", viewBox: "-.45 -.45 .9 .9", "aria-hidden": "true" }, icon());
    return table.tool([picture, label], () => table.play(["brush", brush]), {
      class: "brush",
      "aria-keyshortcuts": key,
    });
  });
  return {
    main: html("div", { class: "row", role: "group", "aria-label": "Brush" }, brushes),
    extra: [table.tool("Restart", () => table.play(["restart"])), table.tool("Check", check)],
    keys: { t: traceNext },
    show() {
      for (const [order, [brush]] of BRUSHES.entries())
        brushes[order].setAttribute("aria-pressed", game.brush === brush);
    },
  };
}

export const look = {
  name: "gyoku",
  Game,
  margin: MARGIN,
  hasNotes: true,
  aids: "Check or Hint",
  describeTools: (game) => `${game.brush} brush`,
  keys: /^(Arrow\w+|Enter|Backspace|Delete|[ 120xyzXYZ])$/,
  draw,
  thumbnail,
  tools,
  status,
  endsStroke: () => false,
  describe: ({ position }, cell) =>
    ({ [GEM]: "gem", [STONE]: "stone", [EMPTY]: noteAt(position, cell) ? "noted as empty" : "empty" })[
      position.marks[cell]
    ],
  soundOf(before, after) {
    const gained = (mark) => count(after.marks, mark) > count(before.marks, mark);
    return gained(GEM) ? "gem" : gained(STONE) ? "stone" : "erase";
  },
  example: (chart, rows) => draw(chart, { marks: rows.join(""), notes: [] }, { trace: { side: "left", index: 1 } }),
  exampleNote: "The sightline of that 1 is lit.",
  solvedTitle: "Every gem is set",
  tagline:
    "A lapidary's table in Orenvalt. One star gem belongs in every row and column; the brass numbers know where.",
  ending: "A chart is solved the moment that every row and column has its one gem and all the numbers hold.",
  story:
    "Gyokuseki is Japanese for gems and stones: the precious mixed in with the plain. The lapidaries of Orenvalt " +
    "sort their finds on velvet, and mark each tray's rim in brass with how far an apprentice must count to " +
    "reach a star gem.",
  controls: [
    [
      "Tap a cell",
      "Gem brush: gem, then stone, then empty. Stone brush: stone, then gem, then empty. Clear brush: erase.",
    ],
    ["Drag", "Paint the brush's mark on every cell that you cross."],
    ["Tap a number, T", "Trace a sightline and count along it. T goes round the focused cell's numbers."],
    ["Right click", "Erase a cell."],
    ["Long press, X", "Note a cell as empty. The rules ignore notes."],
    ["Arrows", "Move the focus."],
    ["1, 2, 0", "Take the Gem, Stone or Clear brush."],
    ["Space, Enter", "Tap the focused cell."],
    ["Backspace, Delete", "Erase the focused cell."],
    ["Check", "List the broken rules. Your time becomes local-only."],
    ["Restart", "Erase all marks. The clock runs on."],
  ],
};
