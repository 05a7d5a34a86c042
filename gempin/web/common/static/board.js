// The board on the page: a game's drawing, under a grid of cells for the pointer, the focus and screen readers.

import { html } from "./dom.js";
import { same } from "./engine/play.js";

const range = (count) => [...Array(count).keys()];

export class Board {
  constructor(ui, chart) {
    this.ui = ui;
    const { rows, cols } = chart;
    // The first row and column carry the numbers by which hints name cells.
    const ruler = (cell) => [cell % cols === 0 && `r${cell / cols + 1}`, cell < cols && `c${cell + 1}`].filter(Boolean);
    this.cells = range(rows * cols).map((cell) =>
      html("div", { role: "gridcell", id: `cell-${cell}`, "data-ruler": ruler(cell).join("") || null }),
    );
    this.grid = html(
      "div",
      { class: "cells", role: "grid", tabindex: 0, "aria-label": `Board, ${rows} rows by ${cols} columns` },
      range(rows).map((row) => html("div", { role: "row" }, this.cells.slice(row * cols, (row + 1) * cols))),
    );
    this.art = html("div", { class: "art" });
    this.raised = html("div", { class: "art raised" });
    this.element = html("div", { class: "board" }, this.art, this.grid);
    this.extent = [rows + 2 * ui.margin, cols + 2 * ui.margin];
    this.element.style.setProperty("--ratio", this.extent[1] / this.extent[0]);
    this.element.style.setProperty("--across", this.extent[1]);
    this.place(this.grid, 0, 0, rows, cols);
    this.element.append(this.raised);
  }

  /** Lays an element over the drawing. Places and lengths are in cells. */
  place(element, row, col, height, width) {
    const percent = (length, axis) => `${(100 * length) / this.extent[axis]}%`;
    const { margin } = this.ui;
    Object.assign(element.style, {
      top: percent(row + margin, 0),
      left: percent(col + margin, 1),
      height: percent(height, 0),
      width: percent(width, 1),
    });
    this.element.append(element);
  }

  /** `overlay` holds what is shown on top for a while: a trace, conflicts or a hint. */
  show(game, overlay) {
    // Drawing the same again would cut short the animation of a new piece.
    const extras = { ...overlay, selected: game.selected };
    const { hint } = overlay;
    const position = hint?.position ?? game.position;
    if (position !== this.shown || !same(extras, this.extras)) {
      // The cells' highlights and the focus ring lie between the two, so that they hide no clue or mark.
      const below = this.ui.draw(game.chart, position, { ...extras, before: this.shown });
      const above = below.cloneNode(false);
      above.append(below.querySelector(".marks"));
      this.art.replaceChildren(below);
      this.raised.replaceChildren(above);
    }
    Object.assign(this, { shown: position, extras });
    this.element.classList.toggle("solved", game.solved);
    this.element.classList.toggle("ruled", Boolean(hint || overlay.conflicts?.length));
    const asShown = Object.assign(Object.create(game), { position });
    this.cells.forEach((element, cell) => {
      const [row, col] = game.cellOf(cell);
      element.setAttribute("aria-label", `Row ${row + 1}, column ${col + 1}: ${this.ui.describe(asShown, cell)}`);
      element.classList.toggle("focus", cell === game.focus);
      for (const kind of ["hinted", "subject", "mistaken", "case", "stranded"]) {
        element.classList.toggle(kind, hint?.[kind]?.includes(cell) ?? false);
      }
    });
    this.grid.setAttribute("aria-activedescendant", `cell-${game.focus}`);
  }
}
