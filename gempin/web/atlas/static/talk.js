// The box beside the board that says what is going on, and the buttons that reply to it.

import { html, present } from "../../common/static/dom.js";

const SMALLEST_TEXT = 10;

export class Talk {
  /** `owner` is the screen: it makes the buttons, and takes the focus back. */
  constructor(owner) {
    this.owner = owner;
    // After a click the keys belong to the board again, unless text was selected.
    const click = (event) => event.detail && getSelection().isCollapsed && owner.focus();
    this.message = html("div", { class: "message", role: "status", tabindex: 0, click });
    this.actions = html("div", { class: "replies" });
    this.element = html("div", { class: "talk" }, this.message, this.actions);
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  /** A line is text or a paragraph. An action is [label, what it does]. */
  show({ lines, tone = "", actions }) {
    const paragraphs = lines.filter(Boolean).map((line) => (line instanceof Node ? line : html("p", {}, line)));
    this.message.className = `message ${tone}`;
    this.replies = actions.filter(Boolean);
    const said = JSON.stringify(paragraphs.map((each) => each.textContent));
    const labels = this.replies.map(([label]) => label).join();
    const hadFocus = this.element.contains(document.activeElement);
    if (said !== this.said) {
      this.message.replaceChildren(...paragraphs);
      this.message.scrollTop = 0;
    }
    if (labels !== this.labels) {
      const buttons = this.replies.map(([label], order) => this.owner.reply(label, () => this.replies[order][1]()));
      this.actions.replaceChildren(...present(buttons));
    }
    if (hadFocus && !this.element.contains(document.activeElement)) (this.actions.firstChild ?? this.owner).focus();
    if (said !== this.said || labels !== this.labels) this.fit();
    Object.assign(this, { said, labels });
  }

  /** The box never grows, since the board would move. So a long text gets smaller letters. */
  fit() {
    const { message } = this;
    message.style.fontSize = "";
    let size = Number.parseFloat(getComputedStyle(message).fontSize);
    while (message.scrollHeight > message.clientHeight && size > SMALLEST_TEXT) {
      size = Math.max(SMALLEST_TEXT, size - 0.5);
      message.style.fontSize = `${size}px`;
    }
  }
}
