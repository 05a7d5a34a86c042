// How a chart's grade is shown.

import { html } from "../../npm/board/dom.js";

/** @type {Record<string, string>} */
export const GRADE_PIPS = { easy: "◆", medium: "◆◆", hard: "◆◆◆" };

/** @param {string} [grade] */
export const gradeBadge = (grade) =>
  grade && html("span", { class: "grade" }, html("span", { "aria-hidden": "true" }, GRADE_PIPS[grade]), ` ${grade}`);
