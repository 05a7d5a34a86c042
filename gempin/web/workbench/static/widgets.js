// @ts-nocheck
// Small parts that several of the workbench's panels use.

import { button, html, present } from "../../npm/board/dom.js";
import { thumbnail } from "./canvas.js";

let pressed = null;
const postponed = new Map();

addEventListener(
  "pointerdown",
  (event) => {
    pressed = event.target.closest("button");
  },
  true,
);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(
    type,
    () => {
      // After the click, which follows in the same turn.
      setTimeout(() => {
        pressed = null;
        for (const [element, content] of postponed) refill(element, content);
      });
    },
    true,
  );
}

/**
 * Replaces an element's content. The focus stays on the control that has the same `data-key`.
 * News waits while a button in it is held down, since a button that is replaced loses its click.
 */
export function refill(element, ...content) {
  if (element !== pressed && element.contains(pressed)) {
    postponed.set(element, content);
    return;
  }
  postponed.delete(element);
  const key = element.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  element.replaceChildren(...present(content));
  [...element.querySelectorAll("[data-key]")]
    .find((control) => control.dataset.key === key)
    ?.focus({ preventScroll: true });
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".");

export const field = (label, control) =>
  html("label", { class: "field" }, html("span", { class: "caption" }, label), control);

/** Each option is a value, or [value, label]. */
export function select(options, attributes = {}, chosen = "") {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const items = pairs.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
  return html("select", attributes, items);
}

/** A drawing to pick from several. */
export const card = (drawing, caption, pick) =>
  button([thumbnail(drawing), html("bdi", {}, caption)], pick, { class: "offer" });
