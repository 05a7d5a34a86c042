// @ts-nocheck
// The atlas's board, with what only a designer sees on top of it: the ?, fixed cells, rings and the selection.

import { Board } from "../../npm/board/board.js";
import { html, svg } from "../../npm/board/dom.js";
import { cellsOn, watchPointer } from "../../npm/board/pointer.js";
import { entriesOf, penOf, signAt, UNFINISHED } from "./drawing.js";
import { centreOf, isCentre, pointOf } from "./points.js";

// In cells.
const SHORTEST_STROKE = 0.6;

const at = ([down, across], kind, ...content) =>
  svg("g", { class: kind, transform: `translate(${across / 2} ${down / 2})` }, content);
const square = (side) => svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, rx: 0.1 });

/** A game of the atlas, which reads marks and names cells, on the drawing's final clues. */
export const gameOf = (drawing) => new (penOf(drawing).ui.Play)(penOf(drawing).chartOf(drawing));

function signs(drawing) {
  return entriesOf(drawing).map(([point, sign]) => {
    if (sign === UNFINISHED) return at(point, "unfinished", svg("text", { transform: "scale(.018)", y: 9 }, sign));
    return !penOf(drawing).isClue(drawing, point, sign) && at(point, "fixed", square(0.88));
  });
}

function layer(drawing, ...content) {
  const { margin } = penOf(drawing).ui;
  const viewBox = [-margin, -margin, drawing.cols + 2 * margin, drawing.rows + 2 * margin].join(" ");
  return svg("svg", { class: `raised layer on-${drawing.game}`, viewBox, "aria-hidden": "true" }, content);
}

export function thumbnail(drawing) {
  const pen = penOf(drawing);
  const art = pen.ui.draw(pen.chartOf(drawing), pen.position(drawing, []));
  return html("div", { class: "picture" }, art, layer(drawing, signs(drawing)));
}

export class Canvas {
  /** One is made for each game and size. `on` has hover, tap, rightClick, menuKey, stroke, strokeEnd and cancel. */
  constructor(drawing, on) {
    const { ui } = penOf(drawing);
    const describe = (game, cell) => {
      const sign = signAt(this.drawing, centreOf(drawing, cell));
      return ui.describe(game, cell) + (sign === UNFINISHED ? ", unfinished" : "");
    };
    this.board = new Board({ ...ui, describe }, drawing);
    this.layers = [layer(drawing), layer(drawing)];
    this.element = this.board.element;
    this.element.append(...this.layers);

    // Numbers stand in the margin, so the pointer is watched over all of the board.
    const [rows, cols] = this.board.extent;
    const inCells = (place) => place.map((value) => value - ui.margin);
    // A click on a seam crosses two cells with the slightest shake, and is still a click.
    const isStroke = (places) =>
      places.some(([row, col]) => Math.hypot(row - places[0][0], col - places[0][1]) > SHORTEST_STROKE);
    const crossed = (places) => (isStroke(places) ? cellsOn(places.map(inCells)).map((cell) => pointOf([cell])) : []);
    watchPointer(
      this.element,
      { rows, cols },
      {
        tap: (place) => on.tap(inCells(place)),
        rightClick: (place) => on.rightClick(inCells(place)),
        menuKey: on.menuKey,
        hold: () => false,
        stroke: (places) => on.stroke(crossed(places)),
        strokeEnd: (places) => crossed(places).length > 1 && on.strokeEnd(crossed(places)),
        cancel: on.cancel,
      },
    );
    this.element.addEventListener("pointermove", ({ clientX, clientY, pointerType }) => {
      const box = this.element.getBoundingClientRect();
      const place = [((clientY - box.top) / box.height) * rows, ((clientX - box.left) / box.width) * cols];
      if (pointerType !== "touch") on.hover(inCells(place));
    });
    this.element.addEventListener("pointerleave", () => on.hover(null));
  }

  focus() {
    this.board.grid.focus({ preventScroll: true });
  }

  /** A scene is a drawing, a position, a hint as the atlas draws one, and rings around some points. */
  show({ drawing, position, hint = {}, rings = [], ringKind }) {
    this.drawing = drawing;
    this.board.show(Object.assign(gameOf(drawing), { position, focus: null }), { hint });
    // The selection may be outside the grid, so it is announced instead.
    this.board.grid.removeAttribute("aria-activedescendant");
    const ring = (point) => at(point, `ring ${ringKind}`, svg("circle", { r: isCentre(point) ? 0.41 : 0.28 }));
    this.layers[0].replaceChildren(...signs(drawing).filter(Boolean), ...rings.map(ring));
  }

  showPointers(selected, hovered) {
    const frame = (point, kind) => at(point, kind, square(isCentre(point) ? 0.8 : 0.42));
    const frames = [
      hovered && frame(hovered, "hovered"),
      frame(selected, "selection-rim"),
      frame(selected, "selection"),
    ];
    this.layers[1].replaceChildren(...frames.filter(Boolean));
  }
}
