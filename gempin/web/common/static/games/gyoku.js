// @ts-nocheck
// What the site adds to Gyokuseki's view: its words and cards, and how a lesson reads its board.

import { svg } from "../../../npm/board/dom.js";
import { conflicts, GEM, SIDES } from "../../../npm/engine/gyoku-rules.js";
import { mayOf, view } from "../../../npm/games/gyoku.js";
import { at, digits, numberPlace, numbersOf, piece, tray } from "../../../npm/games/gyoku-art.js";
import { PENCILS } from "../../../npm/games/gyoku-tools.js";

const { entries } = view;

/** Until a chart has been opened, its card shows only brass studs: the numbers would let it be solved off the clock. */
function thumbnail(chart, isOpened) {
  const place = (each) => numberPlace(chart.rows, each);
  if (isOpened) {
    return tray(
      chart,
      numbersOf(chart).map((each) => at(place(each), { class: "plain-number" }, digits(each.number))),
    );
  }
  const studs = SIDES.flatMap((side) => chart[side].map((_, index) => place({ side, index })));
  const middle = chart.rows / 2;
  return tray(
    chart,
    studs.map((stud) => at(stud, { class: "number" }, svg("circle", { r: 0.13 }))),
    svg("g", { transform: `translate(${middle} ${middle}) scale(${0.42 * chart.rows})` }, piece(GEM)),
  );
}

/** Whether the board says as much as the mark, if a placed gem is taken to rule out the rest of its lines. */
function knows(game, { cell, may }) {
  const [row, col] = game.cellOf(cell);
  const isInLine = (other) => other !== cell && (game.cellOf(other)[0] === row || game.cellOf(other)[1] === col);
  const isCrossedOff = [...game.position.marks].some((sign, other) => sign === GEM && isInLine(other));
  return [...mayOf(game, cell)].every((sign) => may.includes(sign) || (sign === GEM && isCrossedOff));
}

export const ui = {
  ...view,
  aids: ["Check"],
  thumbnail,
  knows,
  contents: (game, cells) => cells.map((cell) => game.position.marks[cell]).join(""),
  /** Takes up the tool that makes this mark. */
  takeUp(desk, may) {
    const brush = { "*": "gem", o: "stone" }[may];
    if (brush) desk.game.play(["brush", brush]);
    else desk.pencil = may;
  },
  toolNames: {
    "*": "Gem",
    o: "Stone",
    ...Object.fromEntries(PENCILS.map(([may, label]) => [may, `Pencil, ${label}`])),
  },
  newMarks({ position }, after) {
    const before = entries(position);
    return [...entries(after)].filter(([cell, may]) => before.get(cell) !== may).map((mark) => mark.join(" "));
  },
  losesMarks: (before, after) => [...entries(before).keys()].some((cell) => !entries(after).has(cell)),
  brokenRule: ({ chart, position }) => conflicts(chart, position.marks).find(({ broken }) => broken)?.text,
  solvedTitle: "Every gem is set",
  tagline:
    "A lapidary's table in Orenvalt. One star gem belongs in every row and column; the brass numbers know where.",
  story:
    "Gyokuseki is Japanese for gems and stones: the precious mixed in with the plain. The lapidaries of Orenvalt " +
    "sort their finds on velvet, and mark each tray's rim in brass with how far an apprentice must count to " +
    "reach a star gem.",
};
