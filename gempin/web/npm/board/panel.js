// Panels: one modal dialog at a time. The browser keeps the focus inside it, and Escape closes it.

import { button, html } from "./dom.js";

/** @import {Children} from "./dom.js" */
/** @typedef {[label: string, action?: () => unknown]} Choice */

export class Panel {
  element = html("dialog", { "aria-labelledby": "panel-title" });
  title = html("h2", { id: "panel-title", tabindex: -1 });
  #changed;

  /** @param {() => void} changed It is called when a panel comes or goes. */
  constructor(changed) {
    this.#changed = changed;
  }

  get isOpen() {
    return this.element.open;
  }

  close() {
    if (this.isOpen) this.#changed();
    this.element.close();
  }

  /** @type {(kind: string, title: string, ...content: Children[]) => void} */
  open(kind, title, ...content) {
    const { element } = this;
    const close = button("×", () => this.close(), { class: "close", "aria-label": "Close" });
    this.title.textContent = title;
    element.className = kind;
    element.replaceChildren(html("header", {}, this.title, close), html("div", { class: "panel-body" }, content));
    this.#changed();
    if (!this.isOpen) element.showModal();
    element.scrollTop = 0;
    (element.querySelector(/** @type {"button"} */ ("[autofocus]")) ?? this.title).focus();
  }

  /** The first choice is the one that Enter takes. @type {(title: string, text: string, ...choices: Choice[]) => void} */
  choose(title, text, ...choices) {
    const buttons = choices.map(([label, action], order) => {
      const choose = () => {
        this.close();
        action?.();
      };
      return button(label, choose, { class: !order && "primary", autofocus: !order });
    });
    this.open("confirm", title, html("p", {}, text), html("div", { class: "actions" }, buttons));
  }
}
