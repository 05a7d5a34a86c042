// The parts of a game's Help. The element shows them as they are, and the site adds its own between them.

import { cluesFromCode } from "../engine/codes.js";
import { html } from "./dom.js";

/** @import {Control} from "../games/words.js" */
/** @import {View} from "./view.js" */

/** @param {string[]} texts */
export const paragraphs = (texts) => texts.map((text) => html("p", {}, text));

/** @param {View<any>} view */
export function workedPicture({ about, example }) {
  const picture = example(cluesFromCode(about.example), about.exampleSolution);
  return html(
    "figure",
    {},
    html("div", { role: "img", "aria-label": "A solved example" }, picture),
    html("figcaption", {}, about.exampleNote, " ", about.pictureNote),
  );
}

/** @param {View<any>} view */
export const rulesOf = (view) => [
  html("h3", {}, "The goal"),
  paragraphs([...view.about.rules, `${view.about.terms} r2c3 means row 2, column 3.`]),
  workedPicture(view),
];

/** Those of a whole game that a lesson lacks. @type {(view: View<any>, hasHints: boolean) => Control[]} */
export function tableControls({ about }, hasHints) {
  /** @type {Control[]} */
  const hint = hasHints ? [["Hint, H", "Show a mistake or the next step: first where, then why, then drawn."]] : [];
  return [...about.tableControls, ...hint, ["⚑, P", "Set a checkpoint before a guess, or go back to it."]];
}

/** @type {(view: View<any>, more: Control[]) => HTMLElement[]} */
export function controlsOf({ about }, more) {
  const rows = [...about.controls, ["Z", "Undo."], ["Shift+Z, Y", "Redo."], ...more].map(([input, effect]) =>
    html("tr", {}, html("th", { scope: "row" }, input), html("td", {}, effect)),
  );
  return [html("h3", {}, "Controls"), html("table", {}, html("tbody", {}, rows))];
}
