// @ts-nocheck
// The line above the board: the clock, the times to beat, and whether this attempt can set a record.

import { bestLine, firstTime, formatTime, rewrite } from "../../common/static/page.js";
import { html } from "../../npm/board/dom.js";
import { bests } from "./api.js";
import { clockIsHidden, entryOf } from "./storage.js";

const UNPROVED = {
  ambiguous: "Not proved: this chart has several solutions.",
  impossible: "Not proved: this chart has no solution.",
  unknown: "Not proved to have exactly one solution.",
};

export class Status {
  constructor(attempt, ui) {
    Object.assign(this, { attempt, ui });
    const { card } = attempt;
    this.clock = html("span", { class: "clock", role: "timer", "aria-label": "Your time" });
    this.times = html("span", { class: "times" });
    this.standing = html("p", { class: "eligibility", role: "status" });
    const doubt = !card.proved && html("p", { class: "unproved" }, UNPROVED[card.grade] ?? UNPROVED.unknown);
    this.element = html("div", { class: "status", slot: "status" }, this.clock, this.times, this.standing, doubt);
  }

  words(setback) {
    const { localReason, inDoubt, game } = this.attempt;
    if (localReason) return `Local-only: ${localReason}.`;
    if (game.solved) return setback ?? "Solved in one go, without help.";
    return inDoubt
      ? "The server may have counted that hint."
      : `Can set a record, unless you use ${[...this.ui.aids, "Hint"].join(" or ")}.`;
  }

  /** All that the passing of time can change. */
  tick(setback) {
    const { millis, game } = this.attempt;
    this.clock.textContent = formatTime(millis, game.solved);
    rewrite(this.standing, this.words(setback));
  }

  show(setback) {
    const { attempt } = this;
    this.tick(setback);
    this.clock.classList.toggle("hidden", clockIsHidden() && !attempt.game.solved);
    const best = bests.get(attempt.card.id);
    const entry = entryOf(attempt.chart);
    rewrite(this.times, [
      best !== undefined && html("span", { class: "best" }, best ? ["Best ", bestLine(best)] : "No public best yet"),
      entry.first && html("span", { class: "first" }, `Your first ${firstTime(entry)}`),
    ]);
  }
}
