// @ts-nocheck
// Above the findings: the title, the author, the size and the symmetry.

import { html } from "../../npm/board/dom.js";
import { MAX_SIDE, MIN_SIDE } from "../../npm/engine/grid.js";
import { penOf, resized } from "./drawing.js";
import { range, SYMMETRIES, symmetriesOf } from "./points.js";
import { field, select } from "./widgets.js";

export const SIDES = range(MAX_SIDE - MIN_SIDE + 1).map((more) => String(MIN_SIDE + more));

export class Settings {
  constructor(bench) {
    this.bench = bench;
    const credit = (key) =>
      html("input", { input: ({ target }) => bench.change({ ...bench.drawing, [key]: target.value }, key) });
    const resize = () => {
      const rows = Number(this.inputs.rows.value);
      const cols = penOf(bench.drawing).isSquare ? rows : Number(this.inputs.cols.value);
      // The arrow keys pass through every size, and must not cut off what a smaller one on the way has no room for.
      if (bench.run !== resize) this.beforeResize = bench.drawing;
      bench.change(resized(this.beforeResize, rows, cols), resize);
    };
    const mirror = ({ target }) => {
      bench.symmetry = target.value;
      bench.arrive();
    };
    this.inputs = {
      title: credit("title"),
      author: credit("author"),
      rows: select(SIDES, { change: resize }),
      cols: select(SIDES, { change: resize }),
      symmetry: select([["", "none"], ...SYMMETRIES], { change: mirror, title: "Each edit is repeated at its images" }),
    };
    const labels = { title: "Title", author: "Author", rows: "Rows", cols: "Columns", symmetry: "Symmetry" };
    const fields = Object.entries(labels).map(([key, label]) => field(label, this.inputs[key]));
    this.element = html("section", { class: "settings", "aria-label": "Chart" }, fields);
  }

  show() {
    const { drawing, symmetry } = this.bench;
    for (const [key, input] of Object.entries(this.inputs)) {
      const value = String({ ...drawing, symmetry }[key]);
      if (input.value !== value) input.value = value;
    }
    this.inputs.cols.disabled = penOf(drawing).isSquare;
    for (const option of this.inputs.symmetry.options) {
      option.disabled = Boolean(option.value) && !symmetriesOf(drawing).includes(option.value);
    }
  }
}
