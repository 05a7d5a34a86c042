// Building elements. Strings only ever become text nodes, so no name or title can turn into markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...present(children));
  return element;
}

export const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An attribute that is a function listens to the event of its name. */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, click, attributes = {}) =>
  html("button", { type: "button", click, ...attributes }, label);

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

export const cellName = ([row, col]) => `r${row + 1}c${col + 1}`;

/** 1:05 while the clock runs, and 1:05.3 for a result. */
export function formatTime(millis, tenths = true) {
  const seconds = Math.floor(millis / 1000);
  const two = (value) => String(value).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${start}:${two(seconds % 60)}${tenths ? `.${Math.floor((millis % 1000) / 100)}` : ""}`;
}

/** A public best and its holder. `bdi` keeps a name in any script from reordering what is around it. */
export const bestLine = (best) => [`${formatTime(best.millis)} by `, html("bdi", {}, best.name ?? "Anonymous")];
