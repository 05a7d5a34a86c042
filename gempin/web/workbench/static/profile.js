// The profile of a solve, as the walkthrough has it: a bar for each step, which leads to that step.

import { button, html } from "../../npm/board/dom.js";

/** @typedef {{number: number, height: number, label: string, is_break_in: boolean, is_narrow: boolean}} Bar */

/**
 * @param {{text: string, bars: Bar[]}} profile
 * @param {(number: number) => void} goTo
 * @param {number} [current] The step that is on the board.
 */
export function profileOf({ text, bars }, goTo, current) {
  const buttons = bars.map(({ number, height, label, is_break_in, is_narrow }) => {
    const bar = button("", () => goTo(number), {
      class: [is_break_in && "break-in", is_narrow && "narrow"].filter(Boolean).join(" "),
      title: label,
      "aria-current": number === current && "step",
      "data-key": `step ${number}`,
      // Page Up and Page Down reach the others.
      tabindex: is_narrow || number === 1 ? 0 : -1,
    });
    bar.style.setProperty("--height", `${100 * height}%`);
    return bar;
  });
  const key = "Each bar is a step's weight. The break-in is underlined, and ▾ marks the narrowest places.";
  return [
    html("div", { class: "profile", role: "group", "aria-label": key, title: key }, buttons),
    html("p", {}, text),
  ];
}
