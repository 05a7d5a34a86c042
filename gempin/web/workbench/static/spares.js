// @ts-nocheck
// The clues of a unique chart that could go. Under a symmetry a clue goes with its images, so that is what is tried.

import { bareText, edited } from "./drawing.js";
import { pointOf } from "./points.js";
import { Question } from "./server.js";

export class Spares {
  constructor(bench) {
    this.bench = bench;
    this.question = new Question("probes", () => bench.show());
  }

  /** Those that could go one by one. */
  get singles() {
    const { verdict, sites = [] } = this.bench.report;
    return verdict === "unique" ? sites.map(pointOf) : [];
  }

  /** To be called before each showing. */
  update() {
    const { drawing, symmetry, report } = this.bench;
    const isNeeded = Boolean(symmetry) && report.done && this.singles.length > 0;
    const asked = isNeeded ? symmetry + bareText(drawing) : null;
    if (asked === this.asked) return;
    this.asked = asked;
    this.question.drop();
    const trials = this.singles.map((point) => bareText(edited(drawing, symmetry, [point], "")));
    if (isNeeded) this.question.ask({ text: bareText(drawing), trials });
  }

  get points() {
    const { answer } = this.question;
    return this.singles.filter((_, order) => !this.bench.symmetry || answer[order]?.outcome === "unique");
  }

  get isBusy() {
    return Boolean(this.asked) && !this.question.answer.done;
  }

  get isComplete() {
    const { report } = this.bench;
    const { answer } = this.question;
    const gaveUp = answer.error || Object.values(answer).some((probe) => probe?.outcome === "slow");
    return report.done && !report.timedOut && !report.error && !this.isBusy && !gaveUp;
  }
}
