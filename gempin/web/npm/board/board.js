// The board on the page: a game's drawing, under a grid of cells for the pointer, the focus and screen readers.

import { range, same } from "../engine/helpers.js";
import { html } from "./dom.js";

/** @import {Shape} from "../engine/grid.js" */
/** @import {AnyPlay} from "../engine/play.js" */
/** @import {Overlay, View} from "./view.js" */

const HIGHLIGHTS = /** @type {const} */ (["hinted", "subject", "mistaken", "case", "stranded"]);

export class Board {
  /** The position that was drawn last, and what was drawn on top. @type {unknown[]} */
  #drawn = [];

  /**
   * @param {View<any>} view
   * @param {Shape} shape
   */
  constructor(view, { rows, cols }) {
    this.view = view;
    this.cells = range(rows * cols).map((cell) => {
      // The first row and column carry the numbers by which hints name cells.
      const ruler = (cell % cols ? "" : `r${cell / cols + 1}`) + (cell < cols ? `c${cell + 1}` : "");
      return html("div", { role: "gridcell", id: `cell-${cell}`, "data-ruler": ruler || null });
    });
    this.grid = html(
      "div",
      { class: "cells", role: "grid", tabindex: 0, "aria-label": `Board, ${rows} rows by ${cols} columns` },
      range(rows).map((row) => html("div", { role: "row" }, this.cells.slice(row * cols, (row + 1) * cols))),
    );
    this.art = html("div", { class: "art" });
    this.raised = html("div", { class: "art raised" });
    this.element = html("div", { class: "board" }, this.art, this.grid);
    this.extent = [rows + 2 * view.margin, cols + 2 * view.margin];
    this.element.style.setProperty("--ratio", String(this.extent[1] / this.extent[0]));
    this.element.style.setProperty("--across", String(this.extent[1]));
    this.place(this.grid, 0, 0, rows, cols);
    this.element.append(this.raised);
  }

  /**
   * Lays an element over the drawing. Places and lengths are in cells.
   * @type {(element: HTMLElement, row: number, col: number, height: number, width: number) => void}
   */
  place(element, row, col, height, width) {
    /** @type {(length: number, axis: number) => string} */
    const percent = (length, axis) => `${(100 * length) / this.extent[axis]}%`;
    const { margin } = this.view;
    Object.assign(element.style, {
      top: percent(row + margin, 0),
      left: percent(col + margin, 1),
      height: percent(height, 0),
      width: percent(width, 1),
    });
    this.element.append(element);
  }

  /** @type {(game: AnyPlay & {selected?: number[] | null}, overlay: Overlay<unknown>) => void} */
  show(game, overlay) {
    const extras = { ...overlay, selected: game.selected };
    const { hint } = overlay;
    const position = hint?.position ?? game.position;
    const [before, extrasBefore] = this.#drawn;
    // Drawing the same again would cut short the animation of a new piece.
    if (position !== before || !same(extras, extrasBefore)) {
      // The cells' highlights and the focus ring lie between the two, so that they hide no clue or mark.
      const below = this.view.draw(game.chart, position, { ...extras, before });
      const above = /** @type {SVGElement} */ (below.cloneNode(false));
      above.append(...below.querySelectorAll(".marks"));
      this.art.replaceChildren(below);
      this.raised.replaceChildren(above);
    }
    this.#drawn = [position, extras];
    this.element.classList.toggle("solved", game.solved);
    this.element.classList.toggle("ruled", Boolean(hint || overlay.conflicts?.length));
    const asShown = Object.assign(Object.create(game), { position });
    this.cells.forEach((element, cell) => {
      const [row, col] = game.cellOf(cell);
      element.setAttribute("aria-label", `Row ${row + 1}, column ${col + 1}: ${this.view.describe(asShown, cell)}`);
      element.classList.toggle("focus", cell === game.focus);
      for (const kind of HIGHLIGHTS) element.classList.toggle(kind, hint?.[kind]?.includes(cell) ?? false);
    });
    this.grid.setAttribute("aria-activedescendant", `cell-${game.focus}`);
  }
}
