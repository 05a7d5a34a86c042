// How a chart's grade is shown.

import { html } from "../../npm/board/dom.js";

/** Easiest first. Only a chart that is proved unique has one. Any other has its verdict in that place, or nothing. */
export const GRADES = ["easy", "medium", "hard", "unfair"];

/** @type {Record<string, string>} */
export const GRADE_PIPS = { easy: "◆", medium: "◆◆", hard: "◆◆◆" };

/** @param {string} [grade] */
export const gradeBadge = (grade) =>
  grade && html("span", { class: "grade" }, html("span", { "aria-hidden": "true" }, GRADE_PIPS[grade]), ` ${grade}`);
