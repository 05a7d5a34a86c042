// @ts-nocheck
// The form that signs a time. What is typed stays in this tab until it is submitted.

import { formatTime, rewrite } from "../../common/static/page.js";
import { panel } from "../../common/static/panels.js";
import { html } from "../../npm/board/dom.js";
import { submitName, troubleWith } from "./outbox.js";
import { entryOf, player } from "./storage.js";

const MAX_NAME = 24;

/** Whether the player has a time on this chart that counts, or still may, and no name on it or on its way. */
export function canSign(card) {
  const { unsent, unsigned, verdict } = entryOf(card.chart);
  return !unsigned && Boolean(unsent || (verdict?.verified && !verdict.name));
}

export class Signing {
  constructor(card) {
    this.card = card;
    const input = () => {
      this.isTyping = true;
    };
    this.input = html("input", {
      id: "nickname",
      maxlength: MAX_NAME,
      required: true,
      autocomplete: "nickname",
      input,
    });
    this.reply = html("p", { class: "small", role: "status" });
    const submit = (event) => {
      event.preventDefault();
      this.isTyping = false;
      submitName(card, this.input.value);
      this.show();
    };
    const fields = html("div", { class: "fields" }, this.input, html("button", { type: "submit" }, "Sign"));
    this.element = html("form", { submit }, html("label", { for: "nickname" }, "Your nickname"), fields, this.reply);
  }

  /** Does what leaves the form behind, but first asks about a nickname that is typed and not signed. */
  before(leave) {
    const name = this.input.value.trim();
    if (!this.isTyping || !name || this.element.hidden) return leave();
    const sign = () => {
      submitName(this.card, name);
      leave();
    };
    const text = ["You have typed the nickname ", html("bdi", {}, name), ", but not signed with it."];
    panel.choose("Sign your time?", text, ["Sign and go on", sign], ["Go on without it", leave]);
  }

  /** For a time from an earlier visit, or from another tab. */
  open() {
    const { verdict, unsent } = entryOf(this.card.chart);
    const time = html("p", { class: "result-time" }, formatTime((unsent ?? verdict).millis));
    panel.open("result", "Sign your time", time, this.element);
    this.show();
  }

  show() {
    if (!this.element.isConnected || this.element.hidden) return;
    const { unsigned, verdict = {} } = entryOf(this.card.chart);
    const name = unsigned ?? verdict.name ?? player().name;
    if (!this.isTyping && !verdict.nameRefusal && this.input.value !== name) this.input.value = name;
    rewrite(this.reply, this.words(unsigned, verdict));
  }

  words(unsigned, { name, nameRefusal }) {
    if (unsigned) {
      const waiting = ["It will be signed as ", html("bdi", {}, unsigned), " when the server answers."];
      return troubleWith(this.card) ? waiting : "Signing…";
    }
    if (nameRefusal) return nameRefusal;
    if (name) return ["Signed as ", html("bdi", {}, name), "."];
    return "Nothing is sent until you press Sign. It is shown with your time while that is the best.";
  }
}
