// A key to the signs on a board.

import { html } from "./dom.js";

/** Each entry is [picture, meaning]. */
export const legend = (entries) =>
  html(
    "ul",
    { class: "legend" },
    entries.map((entry) => html("li", {}, entry)),
  );

const swatch = (kind) => html("span", { class: "swatch" }, html("span", { class: kind }));

export const hintLegend = (ui) =>
  legend([
    ...ui.legend(),
    [swatch("subject"), "what the step is about"],
    [swatch("hinted"), "what else it looks at"],
    [ui.sample("suggested"), "bold: what follows, for you to draw"],
    [ui.sample("supposed"), "dashed: only supposed, inside a what-if"],
    [swatch("mistaken"), "a mistake"],
  ]);
