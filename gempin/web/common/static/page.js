// @ts-nocheck
// What all of the site's pages have: notices, tools, and times in words.

import { button, html } from "../../npm/board/dom.js";

export const byId = (id) => document.getElementById(id);

/** Says something that must not be missed. It lies over the page, so that it moves nothing and cannot scroll away. */
export function notify(id, text, link) {
  const notice = byId(id);
  if (notice.firstChild?.textContent === text) return;
  const close = button("×", () => notice.replaceChildren(), { class: "close", "aria-label": "Dismiss" });
  notice.replaceChildren(...(text ? [html("span", {}, text, link), close] : []));
}

/** Says something to screen readers alone. */
export function announce(text) {
  byId("announcer").replaceChildren(html("p", {}, text));
}

/** Replaces what an element says, unless that is the same text, which screen readers would repeat. */
export function rewrite(element, ...content) {
  const fresh = html("div", {}, content);
  if (fresh.textContent !== element.textContent) element.replaceChildren(...fresh.childNodes);
}

/** A button beside a board. After a click the keys belong to the board again. */
export function tool(board, label, action, attributes) {
  const click = (event) => {
    if (event.detail) board.focus();
    action();
  };
  return button(label, click, attributes);
}

/** 1:05 while the clock runs, and 1:05.3 for a result. */
export function formatTime(millis, tenths = true) {
  const seconds = Math.floor(millis / 1000);
  const two = (value) => String(value).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${start}:${two(seconds % 60)}${tenths ? `.${Math.floor((millis % 1000) / 100)}` : ""}`;
}

/** The player's first time, and the public one if a wait for the server has made that longer. */
export function firstTime({ first, verdict }) {
  const isLate = verdict?.verified && verdict.millis > first.millis;
  return formatTime(first.millis) + (isLate ? ` (${formatTime(verdict.millis)} with the wait for the server)` : "");
}

/** A public best and its holder. `bdi` keeps a name in any script from reordering what is around it. */
export const bestLine = (best) => [`${formatTime(best.millis)} by `, html("bdi", {}, best.name ?? "Anonymous")];
