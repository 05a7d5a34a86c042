// A key to the signs on a board.

import { html } from "./dom.js";

/** @import {Children} from "./dom.js" */
/** @import {View} from "./view.js" */

/** @param {[picture: Children, meaning: string][]} entries */
export const legend = (entries) =>
  html(
    "ul",
    { class: "legend" },
    entries.map((entry) => html("li", {}, entry)),
  );

/** @param {string} kind */
const swatch = (kind) => html("span", { class: "swatch" }, html("span", { class: kind }));

/** @param {View<any>} view */
export const hintLegend = (view) =>
  legend([
    ...view.legend(),
    [swatch("subject"), "what the step is about"],
    [swatch("hinted"), "what else it looks at"],
    [view.sample("suggested"), "bold: what follows, for you to draw"],
    [view.sample("supposed"), "dashed: only supposed, inside a what-if"],
    [swatch("mistaken"), "a mistake"],
  ]);
