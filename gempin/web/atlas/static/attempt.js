// @ts-nocheck
// One attempt at a chart: its game, its clock, its place in storage and its standing with the server.

import { randomToken } from "../../common/static/tokens.js";
import { same } from "../../npm/engine/helpers.js";
import { Chart, Game } from "../../npm/index.js";
import * as api from "./api.js";
import { isFramed } from "./embedding.js";
import { deliver, noteOwnRecord } from "./outbox.js";
import { aidsAmong } from "./sharing.js";
import { changeEntry, dropDamagedAttempt, entryOf, isSaving, keepTime, movesOf, player } from "./storage.js";

const MAX_RECORD_MILLIS = 24 * 60 * 60 * 1000;

/** Tells this site's other tabs of a solve. A page that is denied storage may be denied this too. */
export const otherTabs = (() => {
  try {
    return new BroadcastChannel("gempin-solves");
  } catch {
    return null;
  }
})();

const LOCAL_REASONS = {
  "framed-forgetful": "in this frame, nothing is saved",
  unpublished: "this chart has no public records",
  unserved: "this site keeps no public records",
  framed: "this chart is in another page",
  again: "you have solved this chart before",
  seen: "you have seen this chart in another page",
  resumed: "the attempt was resumed",
  checked: "you used Check",
  hinted: "you took a hint",
  "lost-hint": "the server gave a hint, though it never arrived",
  expired: "it has taken more than 24 hours",
  overlong: "it has taken too many moves",
  "second-attempt": "this is not your first attempt",
  unreachable: "the server could not be reached when you began",
  forgetful: "your browser is not saving",
};

export class Attempt {
  /** `changed` is called when the server has news. */
  constructor(card, served, changed) {
    Object.assign(this, { card, chart: card.chart, tab: randomToken(), barriers: new Set() });
    this.game = this.gameAfter([]);
    this.setClock(0);
    const { first, attempt, seen } = entryOf(this.chart);
    if (!card.id) this.barriers.add("unpublished");
    else if (!served) this.barriers.add("unserved");
    if (isFramed) this.barriers.add("framed");
    if (seen) this.barriers.add("seen");
    if (first) this.barriers.add("again");
    if (attempt) this.resume(attempt);
    // A look at a solved chart is not yet a new attempt.
    if (attempt || !first) this.save();
    if (served && card.id && isFramed) api.loadBests([card.id]).then(changed, () => {});
    else if (served && card.id) this.started = this.start().finally(changed);
  }

  /** `Game.replay` would refuse a log that is too long for a record, but such a board is still the player's. */
  gameAfter(log) {
    const game = new Game(Chart.fromCode(this.chart.code));
    for (const move of log) game.play(move);
    return game;
  }

  /** Takes over a saved board. */
  resume(saved) {
    try {
      const game = this.gameAfter(movesOf(saved));
      if (game.solved) throw new Error("a solved board is never saved");
      // A board that was only left open says nothing of the time that another has taken.
      const isIdle = !this.game.log.length && game.log.length > 0;
      this.setClock(isIdle ? saved.millis : Math.max(saved.millis, this.millis));
      this.game = game;
    } catch {
      dropDamagedAttempt(this.chart);
    }
    this.barriers.add("resumed");
  }

  /** Every opening is reported: that is how the server knows a resumed attempt. */
  async start() {
    if (!player().kept) this.barriers.add("forgetful");
    try {
      // A new start would spoil a finish that is still waiting.
      await deliver(this.card);
      const reply = await api.start(this.card.id);
      this.token = reply.attempt;
      noteOwnRecord(this.card, reply.own);
      if (!reply.eligible) this.barriers.add(reply.reason);
    } catch {
      this.barriers.add("unreachable");
    }
  }

  /** The server's hint. Once it has been asked, `signal` cannot stop it from counting one. */
  async step(log, signal) {
    await this.started;
    if (this.card.id) await deliver(this.card);
    signal.throwIfAborted();
    try {
      const reply = await api.step(this.chart.code, log);
      if (reply.kind !== "timeout") this.barriers.add(signal.aborted ? "lost-hint" : "hinted");
      return reply;
    } catch (error) {
      // The server may have given the hint, and only its answer have been lost.
      this.inDoubt ||= Boolean(this.token) && !error.refused;
      this.settleDoubt();
      throw error;
    }
  }

  async settleDoubt() {
    if (!this.inDoubt || this.localReason) return;
    const standing = await api.standing(this.token).catch(() => null);
    if (standing?.reason) this.barriers.add(standing.reason === "hinted" ? "lost-hint" : standing.reason);
    this.inDoubt = !standing;
  }

  setClock(millis) {
    this.zero = [performance.now() - millis, Date.now() - millis];
  }

  stopClock() {
    this.final = this.millis;
  }

  get millis() {
    // On some systems the monotonic clock stands still while the computer sleeps.
    return this.final ?? Math.round(Math.max(performance.now() - this.zero[0], Date.now() - this.zero[1]));
  }

  get aids() {
    return aidsAmong([...this.barriers, ...this.game.localReasons]);
  }

  /** Why the time is local-only, in words. Null if it may set a public record. */
  get localReason() {
    const reasons = [...this.barriers, ...this.game.localReasons, this.millis > MAX_RECORD_MILLIS && "expired"];
    if (isFramed && !isSaving()) reasons.push("framed-forgetful");
    return LOCAL_REASONS[Object.keys(LOCAL_REASONS).find((reason) => reasons.includes(reason))] ?? null;
  }

  moved() {
    if (!this.game.solved) this.save();
    else {
      this.stopClock();
      this.isFirst = !entryOf(this.chart).first;
      if (!this.isFirst) this.barriers.add("again");
      changeEntry(this.chart, (entry) => ({
        ...entry,
        first: entry.first ?? { millis: this.final, at: Date.now(), aids: this.aids },
        attempt: undefined,
      }));
      otherTabs?.postMessage({ code: this.chart.code, log: this.game.log, millis: this.final });
    }
  }

  save() {
    const attempt = { log: this.game.log, millis: this.millis, tab: this.tab };
    changeEntry(this.chart, (entry) => ({ ...entry, attempt }));
  }

  /** Only for the board that is stored. One from a loaded file belongs to no tab yet. */
  saveTime() {
    const { attempt } = entryOf(this.chart);
    if (this.game.solved || !same(attempt?.log, this.game.log) || attempt.millis >= this.millis) return;
    if (attempt.tab) keepTime(this.chart, attempt.tab, this.millis);
    else this.save();
  }

  /** Two tabs on one chart share its board, and count as resumed. Returns true if the board has changed. */
  followStorage() {
    const { attempt, first, seen } = entryOf(this.chart);
    if (this.game.solved) return false;
    if (seen) this.barriers.add("seen");
    if (first) this.barriers.add("again");
    if (!attempt || attempt.tab === this.tab) return false;
    this.barriers.add("resumed");
    this.setClock(Math.max(attempt.millis, this.millis));
    const differs = !same(movesOf(attempt), this.game.log);
    if (differs) this.resume(attempt);
    return differs;
  }

  /** Another tab has solved this chart. */
  takeSolve({ log, millis }) {
    this.game = this.gameAfter(log);
    this.final = millis;
  }

  /** Changes places with the board that a loaded file brought. */
  takeSpare() {
    changeEntry(this.chart, (entry) => ({
      ...entry,
      attempt: entry.spares[0],
      spares: [...entry.spares.slice(1), ...(entry.attempt ? [entry.attempt] : [])],
    }));
  }

  /** Puts the solve in the outbox. Returns false if it is local-only. */
  async finish() {
    // With no wait, closing the page at once cannot lose it.
    if (!this.token) await this.started;
    if (this.localReason) return false;
    const unsent = { attempt: this.token, log: this.game.log, millis: this.final };
    changeEntry(this.chart, (entry) => ({ ...entry, unsent }));
    return true;
  }
}
