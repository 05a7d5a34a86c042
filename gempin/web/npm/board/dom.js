// Building elements. Strings only ever become text nodes, so no name or title can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Child What is false or empty is left out. */
/** @typedef {Child | readonly Children[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @type {<E extends Element>(element: E, attributes: Attributes, children: Children[]) => E} */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @type {(children: readonly Children[]) => (Node | string)[]} */
export const present = (children) =>
  children.flatMap((child) => {
    if (Array.isArray(child)) return present(child);
    return typeof child === "number" ? [String(child)] : child ? [/** @type {Node | string} */ (child)] : [];
  });

/**
 * An attribute that is a function listens to the event of its name.
 * @type {<T extends keyof HTMLElementTagNameMap>(tag: T, attributes?: Attributes, ...children: Children[])
 *   => HTMLElementTagNameMap[T]}
 */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Children[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(label: Children, click: (event: MouseEvent) => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, click, attributes = {}) =>
  html("button", { type: "button", click, ...attributes }, label);

/** Sets an ARIA state. @type {(element: Element, state: string, isSo: boolean) => void} */
export const setAria = (element, state, isSo) => element.setAttribute(`aria-${state}`, String(isSo));

/** Whether the focus is in it, in the page or in a shadow root. @param {Element} element */
export function hasFocus(element) {
  const root = /** @type {Partial<DocumentOrShadowRoot>} */ (element.getRootNode());
  return element.contains(root.activeElement ?? null);
}

/** What an event was aimed at, even inside a shadow root. @param {Event} event */
export const targetOf = (event) => /** @type {Element} */ (event.composedPath()[0]);
