// The box beside the board that says what is going on, and the buttons that reply to it.

import { hasFocus, html } from "./dom.js";

/** @import {Desk} from "./desk.js" */
/** @typedef {[label: string, action: () => unknown]} Action */
/** @typedef {false | null | undefined} Nothing */
/** @typedef {{lines: (string | Element | Nothing)[], tone?: string, actions: (Action | Nothing)[]}} Words */

const SMALLEST_TEXT = 10;

export class Talk {
  /** @type {Action[]} */
  #replies = [];
  #said = "";
  #labels = "";
  #desk;

  /** @param {Desk<any>} desk It makes the buttons, and takes the focus back. */
  constructor(desk) {
    this.#desk = desk;
    /** After a click the keys belong to the board again, unless text was selected. @param {MouseEvent} event */
    const click = (event) => event.detail && !String(getSelection()) && desk.focus();
    this.message = html("div", { class: "message", role: "status", tabindex: 0, click });
    this.actions = html("div", { class: "replies" });
    this.element = html("div", { class: "talk" }, this.message, this.actions);
    const observer = new ResizeObserver(() => this.#fit());
    observer.observe(this.element);
    desk.closed.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Words} words */
  show({ lines, tone = "", actions }) {
    const paragraphs = lines.flatMap((line) => (!line ? [] : typeof line === "string" ? html("p", {}, line) : line));
    this.message.className = `message ${tone}`;
    this.#replies = actions.filter((action) => !!action);
    const said = JSON.stringify(paragraphs.map((each) => each.textContent));
    const labels = this.#replies.map(([label]) => label).join();
    const hadFocus = hasFocus(this.element);
    if (said !== this.#said) {
      this.message.replaceChildren(...paragraphs);
      this.message.scrollTop = 0;
    }
    if (labels !== this.#labels) {
      const buttons = this.#replies.map(([label], order) => this.#desk.reply(label, () => this.#replies[order][1]()));
      this.actions.replaceChildren(...buttons);
    }
    if (hadFocus && !hasFocus(this.element)) (this.actions.querySelector("button") ?? this.#desk).focus();
    if (said !== this.#said || labels !== this.#labels) this.#fit();
    this.#said = said;
    this.#labels = labels;
  }

  /** The box never grows, since the board would move. So a long text gets smaller letters. */
  #fit() {
    const { message } = this;
    message.style.fontSize = "";
    let size = Number.parseFloat(getComputedStyle(message).fontSize);
    while (message.scrollHeight > message.clientHeight && size > SMALLEST_TEXT) {
      size = Math.max(SMALLEST_TEXT, size - 0.5);
      message.style.fontSize = `${size}px`;
    }
  }
}
