// @ts-nocheck
// The panel for a solved chart: the time, the server's verdict and the nickname. It shows what storage says.

import { formatTime, rewrite } from "../../common/static/page.js";
import { panel } from "../../common/static/panels.js";
import { button, html, present } from "../../npm/board/dom.js";
import { paragraphs } from "../../npm/board/help.js";
import { isEmbedded, linkAway } from "./embedding.js";
import { deliver, troubleWith } from "./outbox.js";
import { copyLine, lineOf } from "./sharing.js";
import { entryOf } from "./storage.js";

const WAITING =
  "Your time is local until it answers. It is sent again while this site is open, and on your next visit, but your " +
  "public time runs on until it arrives.";

/** Of a chart's stored entry. */
export function verdictText({ verdict, first }) {
  if (!verdict.verified) return `This time is local-only. ${verdict.message}`;
  const waited = `Its public time is ${formatTime(verdict.millis)}, which includes the wait for the server.`;
  const verified = `Verified${verdict.isBest ? ": this is the new public best!" : " by the server."}`;
  return first && first.millis !== verdict.millis ? `${verified} ${waited}` : verified;
}

export class Result {
  /** Sends the finish at once, since the server's clock is running. `changed` is called when there is news. */
  constructor(attempt, ui, { site, signing, next, playAgain, changed }) {
    Object.assign(this, { attempt, ui, signing });
    this.time = html("p", { class: "result-time" });
    this.standing = html("div", { class: "standing", role: "status" });
    this.copied = html("p", { class: "small copied", role: "status" });
    this.again = button("Send it again", () => this.send());
    this.actions = html(
      "div",
      { class: "actions" },
      !isEmbedded && next && html("a", { class: "button primary", href: next.link }, "Next chart"),
      button("Play again", playAgain),
      html("a", { class: "button", ...linkAway(`#${ui.name}`) }, isEmbedded ? "More charts" : "Atlas"),
      button("Copy my time", () => this.copy(site)),
    );
    attempt.finish().then((counts) => {
      this.localReason = counts ? null : attempt.localReason;
      if (counts) this.send();
      changed();
    });
  }

  open() {
    this.seen = true;
    const { ui, time, standing, again, signing, actions } = this;
    panel.open("result", ui.solvedTitle, time, standing, again, signing.element, actions, this.copied);
    signing.show();
  }

  copy(site) {
    const { card, millis, aids } = this.attempt;
    copyLine(lineOf(site, card, { millis, aids }), this.copied);
  }

  send() {
    deliver(this.attempt.card).catch(() => {});
  }

  /** `setback` is what the table says in place of a clean solve. */
  state() {
    const { attempt, localReason } = this;
    const { first, verdict, unsent } = entryOf(attempt.chart);
    if (localReason) {
      const earlier = !attempt.isFirst && first && `Your first time, ${formatTime(first.millis)}, stands.`;
      return { lines: [`This time is local-only: ${localReason}.`, earlier] };
    }
    if (!verdict || verdict.attempt !== attempt.token) {
      const trouble = unsent && troubleWith(attempt.card);
      if (!trouble) return { lines: ["Verifying your solve…"] };
      return { lines: [`${trouble} ${WAITING}`], setback: "Local, until the server confirms it.", isWaiting: true };
    }
    if (!verdict.verified) return { lines: [verdictText({ verdict })], setback: "Local-only: the server refused it." };
    attempt.final = first?.millis ?? attempt.final;
    return { lines: [verdictText({ verdict, first })], isVerified: true };
  }

  show() {
    const { lines, setback, isWaiting = false, isVerified = false } = this.state();
    this.setback = setback;
    this.time.textContent = formatTime(this.attempt.millis);
    rewrite(this.standing, paragraphs(present(lines)));
    for (const [part, isShown] of [
      [this.again, isWaiting],
      [this.signing.element, isWaiting || isVerified],
    ]) {
      if (!isShown && part.contains(document.activeElement)) panel.title.focus();
      part.hidden = !isShown;
    }
  }
}
