// The panel for a solved chart: the time, the server's verdict and the nickname.

import { button, byId, formatTime, html, present } from "../../common/static/dom.js";
import { openPanel } from "../../common/static/panels.js";
import { deliver, keepName, sign } from "./outbox.js";
import { entryOf, player } from "./storage.js";

const MAX_NAME = 24;

const line = (...text) => html("p", {}, text);

export const verdictText = (verdict) =>
  verdict.verified
    ? `Verified${verdict.is_best ? ": this is the new public best!" : " by the server."}`
    : `This time is local-only. ${verdict.message}`;

export class Result {
  /** Sends the finish at once, since the server's clock is running. `changed` is called when there is news. */
  constructor(attempt, ui, { next, playAgain, changed }) {
    Object.assign(this, { attempt, ui, changed });
    this.time = html("p", { class: "result-time" });
    this.standing = html("div", { class: "standing", role: "status" });
    this.actions = html(
      "div",
      { class: "actions" },
      next && html("a", { class: "button primary", href: next.link }, "Next chart"),
      button("Play again", playAgain),
      html("a", { class: "button", href: `#${ui.name}` }, "Atlas"),
    );
    this.tell("Verifying your solve…");
    attempt.finish().then((counts) => {
      if (counts) this.send();
      else this.tell(`This time is local-only: ${attempt.localReason}.`, null, firstTime(attempt));
    });
  }

  open() {
    this.seen = true;
    openPanel("result", this.ui.solvedTitle, this.time, this.standing, this.actions);
  }

  async send() {
    const { card, chart } = this.attempt;
    try {
      // The first may only join a delivery that began before the finish.
      await deliver(card);
      if (entryOf(chart).unsent) await deliver(card);
    } catch (error) {
      const text =
        `${error.message} Your time is local until it answers. It is sent again while this site is open, and on ` +
        "your next visit, but your public time runs on until it arrives.";
      this.tell(
        text,
        "Local, until the server confirms it.",
        button("Send it again", () => this.send()),
      );
    }
  }

  hear(verdict) {
    const { attempt } = this;
    if (!verdict.verified) {
      this.tell(verdictText(verdict), "Local-only: the server refused it.");
      return;
    }
    attempt.final = entryOf(attempt.chart).first?.millis ?? attempt.final;
    const waited = verdict.millis !== attempt.millis;
    this.tell(
      verdictText(verdict),
      null,
      waited && line(`Its public time is ${formatTime(verdict.millis)}, which includes the wait for the server.`),
      nameForm(attempt.card, verdict.name, this.changed),
    );
  }

  /** `setback` is what the table says in place of a clean solve. */
  tell(text, setback, ...more) {
    // The button that had the focus may be about to go.
    if (this.standing.contains(document.activeElement)) byId("panel-title").focus();
    this.setback = setback;
    this.time.textContent = formatTime(this.attempt.millis);
    this.standing.replaceChildren(...present([line(text), more]));
    this.changed();
  }
}

function firstTime(attempt) {
  const { first } = entryOf(attempt.chart);
  return !attempt.isFirst && first && line(`Your first time, ${formatTime(first.millis)}, stands.`);
}

/** For a verified time from an earlier visit. */
export function openSigning(card, { millis, name }, changed) {
  openPanel(
    "result",
    "Sign your time",
    html("p", { class: "result-time" }, formatTime(millis)),
    nameForm(card, name, changed),
  );
}

function nameForm(card, signedAs, changed) {
  const input = html("input", { id: "nickname", maxlength: MAX_NAME, required: true, autocomplete: "nickname" });
  input.value = signedAs || player().name;
  input.addEventListener("input", () => keepName(card, input.value.trim()));
  const reply = html("p", { class: "small" }, "It is shown with your time while that is the best.");
  const confirm = (name) => reply.replaceChildren("Signed as ", html("bdi", {}, name), ".");
  if (signedAs) confirm(signedAs);
  const submit = async (event) => {
    event.preventDefault();
    try {
      confirm(await sign(card, input.value));
      changed();
    } catch (error) {
      reply.textContent = error.message;
    }
  };
  const fields = html("div", { class: "fields" }, input, html("button", { type: "submit" }, "Sign"));
  return html("form", { submit }, html("label", { for: "nickname" }, "Your nickname"), fields, reply);
}
