// One attempt at a chart: its game, its clock, its place in storage and its standing with the server.

import * as api from "./api.js";
import { changeEntry, dropDamagedAttempt, entryOf, player, randomToken } from "./storage.js";

const MAX_RECORD_MILLIS = 24 * 60 * 60 * 1000;
const RETRY_MILLIS = [500, 1500];

const LOCAL_REASONS = {
  unpublished: "this chart has no public records",
  unserved: "this site keeps no public records",
  again: "you have solved this chart before",
  resumed: "the attempt was resumed",
  checked: "you used Check",
  hinted: "you took a hint",
  expired: "it has taken more than 24 hours",
  "second-attempt": "this is not your first attempt",
  unreachable: "the server cannot be reached",
  forgetful: "your browser is not saving",
};

export class Attempt {
  /** `changed` is called when the server has news. */
  constructor(card, Game, served, changed) {
    this.card = card;
    this.chart = card.chart;
    this.tab = randomToken();
    this.barriers = [];
    this.game = new Game(this.chart);
    this.earlier = 0;
    const { first, attempt } = entryOf(this.chart);
    if (!card.id) this.barriers.push("unpublished");
    else if (!served) this.barriers.push("unserved");
    if (first) this.barriers.push("again");
    if (attempt) this.resume(attempt, Game);
    this.opened = [performance.now(), Date.now()];
    this.save();
    if (served && card.id) this.started = this.start().finally(changed);
  }

  resume(saved, Game) {
    try {
      for (const move of saved.log) this.game.play(move);
      if (this.game.solved) throw new Error("a solved board is never saved");
      this.earlier = saved.millis;
    } catch {
      dropDamagedAttempt(this.chart);
      this.game = new Game(this.chart);
    }
    this.game.makeLocal("resumed");
  }

  /** Every opening is reported: that is how the server knows a resumed attempt. */
  async start() {
    if (!player().kept) this.barriers.push("forgetful");
    try {
      const reply = await api.start(this.card.id);
      this.token = reply.attempt;
      if (!reply.eligible) this.barriers.push(reply.reason);
    } catch {
      this.barriers.push("unreachable");
    }
  }

  get millis() {
    // On some systems the monotonic clock stands still while the computer sleeps.
    const passed = Math.max(performance.now() - this.opened[0], Date.now() - this.opened[1]);
    return this.final ?? Math.round(this.earlier + passed);
  }

  /** Why the time is local-only, in words. Null if it may set a public record. */
  get localReason() {
    const reasons = [...this.barriers, ...this.game.reasons, ...(this.millis > MAX_RECORD_MILLIS ? ["expired"] : [])];
    return LOCAL_REASONS[Object.keys(LOCAL_REASONS).find((reason) => reasons.includes(reason))] ?? null;
  }

  play(move) {
    const refusal = this.game.play(move);
    if (refusal) return refusal;
    if (!this.game.solved) this.save();
    else {
      this.final = this.millis;
      this.isFirst = !entryOf(this.chart).first;
      if (!this.isFirst) this.barriers.push("again");
      changeEntry(this.chart, ({ first }) => ({ first: first ?? { millis: this.final } }));
    }
    return null;
  }

  save() {
    const attempt = { log: this.game.log, millis: this.millis, tab: this.tab };
    changeEntry(this.chart, (entry) => ({ ...entry, attempt }));
  }

  get isOwner() {
    return entryOf(this.chart).attempt?.tab === this.tab;
  }

  /** An idle tab saves only its own attempt, never over the moves of another tab. */
  saveTime() {
    if (!this.game.solved && this.isOwner) this.save();
  }

  /** The same chart opened in another tab counts as resumed, here as on the server. */
  noticeOtherTabs() {
    if (!this.game.solved && entryOf(this.chart).attempt && !this.isOwner) this.game.makeLocal("resumed");
  }

  /** The server's verdict on the solve, or null if it is local-only. Sending it again is harmless. */
  async finish() {
    await this.started;
    if (this.localReason) return null;
    for (const pause of [...RETRY_MILLIS, null]) {
      try {
        const verdict = await api.finish(this.card.id, this.token, this.game.log);
        if (verdict.verified) {
          this.final = verdict.millis;
          changeEntry(this.chart, (entry) => ({ ...entry, first: { millis: verdict.millis } }));
        } else this.refusal = verdict.message;
        return verdict;
      } catch (error) {
        if (error.refused || pause === null) throw error;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }
  }
}
