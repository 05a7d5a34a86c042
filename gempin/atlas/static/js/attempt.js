// One attempt at a chart: its game, its clock, its place in storage and its standing with the server.

import * as api from "./api.js";
import { same } from "./engine/play.js";
import { changeEntry, dropDamagedAttempt, entryOf, player, randomToken } from "./storage.js";

const MAX_RECORD_MILLIS = 24 * 60 * 60 * 1000;
const RETRY_MILLIS = [500, 1500];
// The two clocks differ by the network's delay. Within this much, the player is shown only the public time.
const SAME_TIME_MILLIS = 1500;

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
    Object.assign(this, {
      card,
      Game,
      chart: card.chart,
      game: new Game(card.chart),
      tab: randomToken(),
      barriers: [],
    });
    this.setClock(0);
    const { first, attempt } = entryOf(this.chart);
    if (!card.id) this.barriers.push("unpublished");
    else if (!served) this.barriers.push("unserved");
    if (first) this.barriers.push("again");
    if (attempt) this.resume(attempt);
    // A look at a solved chart is not yet a new attempt.
    if (attempt || !first) this.save();
    if (served && card.id) this.started = this.start().finally(changed);
  }

  /** Takes over a saved board. The game stays the same object, since the screen holds on to it. */
  resume(saved) {
    try {
      const game = new this.Game(this.chart);
      for (const move of saved.log) game.play(move);
      if (game.solved) throw new Error("a solved board is never saved");
      Object.assign(this.game, game);
      this.setClock(Math.max(saved.millis, this.millis));
    } catch {
      dropDamagedAttempt(this.chart);
    }
    this.barriers.push("resumed");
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

  setClock(millis) {
    this.zero = [performance.now() - millis, Date.now() - millis];
  }

  get millis() {
    // On some systems the monotonic clock stands still while the computer sleeps.
    return this.final ?? Math.round(Math.max(performance.now() - this.zero[0], Date.now() - this.zero[1]));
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
      changeEntry(this.chart, ({ first, unsent }) => ({ first: first ?? { millis: this.final }, unsent }));
    }
    return null;
  }

  save(tab = this.tab) {
    const attempt = { log: this.game.log, millis: this.millis, tab };
    changeEntry(this.chart, (entry) => ({ ...entry, attempt }));
  }

  /** Only for the board that is stored: an idle tab never writes over the moves of another. */
  saveTime() {
    const { attempt } = entryOf(this.chart);
    if (!this.game.solved && same(attempt?.log, this.game.log) && attempt.millis < this.millis) this.save(attempt.tab);
  }

  /** Two tabs on one chart share its board, and count as resumed. Returns true if the board has changed. */
  followOtherTabs() {
    const { attempt } = entryOf(this.chart);
    if (this.game.solved || !attempt || attempt.tab === this.tab) return false;
    if (!this.barriers.includes("resumed")) this.barriers.push("resumed");
    const differs = !same(attempt.log, this.game.log);
    if (differs) this.resume(attempt);
    return differs;
  }

  /** The server's verdict on the solve, or null if it is local-only. Sending it again is harmless. */
  async finish() {
    await this.started;
    if (this.localReason) return null;
    const unsent = { attempt: this.token, log: this.game.log, millis: this.final };
    changeEntry(this.chart, (entry) => ({ ...entry, unsent }));
    for (const pause of [...RETRY_MILLIS, null]) {
      try {
        const verdict = await sendFinish(this.card, unsent);
        this.final = entryOf(this.chart).first?.millis ?? this.final;
        return verdict;
      } catch (error) {
        if (error.refused || pause === null) throw error;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }
  }
}

/** A finish stays in storage until the server has answered. A verified one is signed with the last nickname. */
export async function sendFinish(card, unsent) {
  const settled = (change) => changeEntry(card.chart, ({ first, attempt }) => ({ first, attempt, ...change }));
  let verdict;
  try {
    verdict = await api.finish(card.id, unsent);
  } catch (error) {
    if (error.refused) settled({});
    throw error;
  }
  const agrees = verdict.verified && verdict.millis - unsent.millis < SAME_TIME_MILLIS;
  settled(agrees ? { first: { millis: verdict.millis } } : {});
  const { name } = player();
  const signed = verdict.verified && name && (await api.name(card.id, unsent.attempt, name).catch(() => null));
  return { ...verdict, name: signed?.name };
}
