// @ts-nocheck
// What waits for the server: a finish that is `unsent`, or a submitted nickname that is `unsigned`. Each stays in the
// chart's stored entry until it is answered. The answer is stored as its `verdict`, which is how every tab learns it.

import * as api from "./api.js";
import { changeEntry, entryOf, GAMES, player, progress, setNickname } from "./storage.js";

const FIRST_RETRY = 1000;
const SLOWEST_RETRY = 8000;
// The two clocks differ by the network's delay. Within this much, the player is shown only the public time.
const SAME_TIME_MILLIS = 1500;

const troubles = new Map();
const queues = new Map();
let listener = () => {};
let timer;

/** Why this tab's last try to send for a chart has failed, if it has. */
export const troubleWith = (card) => troubles.get(card.id);

const storedEntries = () => Object.assign({}, ...GAMES.map((game) => progress(game).charts));

/** `changed` is called after each try and each answer. It gets the cards whose finish has just had its verdict. */
export function watchOutbox(cards, changed) {
  let known = storedEntries();
  listener = () => {
    const [before, now] = [known, storedEntries()];
    known = now;
    const differs = (card, part) => part(before[card.code]?.verdict) !== part(now[card.code]?.verdict);
    const answered = cards.filter((card) => differs(card, JSON.stringify));
    // The answer may have come to another tab.
    if (answered.length)
      api.loadBests(answered.map(({ id }) => id)).then(
        () => changed([]),
        () => {},
      );
    changed(answered.filter((card) => now[card.code]?.verdict && differs(card, (verdict) => verdict?.attempt)));
  };
  const flush = async (pause = FIRST_RETRY) => {
    clearTimeout(timer);
    const charts = storedEntries();
    const waiting = cards.filter(({ id, code }) => id && (charts[code]?.unsent || charts[code]?.unsigned));
    const results = await Promise.allSettled(waiting.map(deliver));
    clearTimeout(timer);
    const failed = results.some(({ status }) => status === "rejected");
    timer = setTimeout(() => flush(failed ? Math.min(2 * pause, SLOWEST_RETRY) : FIRST_RETRY), pause);
  };
  addEventListener("online", () => flush());
  addEventListener("storage", () => listener());
  flush();
}

/** Sends all that waits for one chart. It fails only if the server is still to be asked again. */
export async function deliver(card) {
  const { unsent, unsigned } = entryOf(card.chart);
  if (!unsent && !unsigned) return;
  try {
    await inTurn(card.id, () => send(card));
    troubles.delete(card.id);
  } catch (error) {
    troubles.set(card.id, error.message);
    throw error;
  } finally {
    listener();
  }
}

/** One sender at a time. Without HTTPS there are no locks between tabs, so sending twice must stay harmless. */
function inTurn(name, work) {
  if (navigator.locks) return navigator.locks.request(`gempin-outbox-${name}`, work);
  queues.set(name, Promise.resolve(queues.get(name)).then(work, work));
  return queues.get(name);
}

async function send(card) {
  const { unsent } = entryOf(card.chart);
  if (unsent) await sendFinish(card, unsent);
  const { unsigned } = entryOf(card.chart);
  if (unsigned) await sendName(card, unsigned);
}

function unlessRefused(error) {
  if (!error.refused) throw error;
  return { message: error.message };
}

/** A verified finish is signed with the nickname that was last submitted. */
async function sendFinish(card, unsent) {
  const { verified = false, message, millis, is_best } = await api.finish(card.id, unsent).catch(unlessRefused);
  const agrees = verified && millis - unsent.millis < SAME_TIME_MILLIS;
  const answered = (entry) => ({
    ...entry,
    first: agrees ? { ...entry.first, millis } : entry.first,
    verdict: { attempt: unsent.attempt, verified, message, millis, isBest: is_best },
    unsent: undefined,
    unsigned: (verified && (entry.unsigned ?? player().name)) || undefined,
  });
  changeEntry(card.chart, (entry) => (entry.unsent?.attempt === unsent.attempt ? answered(entry) : entry));
}

async function sendName(card, submitted) {
  const { name, message } = await api.name(card.id, submitted).catch(unlessRefused);
  if (name) setNickname(name);
  const answered = (entry) => ({
    ...entry,
    verdict: entry.verdict && { ...entry.verdict, name: name ?? entry.verdict.name, nameRefusal: message },
    unsigned: undefined,
  });
  changeEntry(card.chart, (entry) => (entry.unsigned === submitted ? answered(entry) : entry));
}

export function submitName(card, name) {
  changeEntry(card.chart, (entry) => ({ ...entry, unsigned: name }));
  deliver(card).catch(() => {});
}

/** The server's word on the player's verified time, which may be from before verdicts were stored. */
export function noteOwnRecord(card, own) {
  const { verdict } = entryOf(card.chart);
  if (own && !verdict?.verified) {
    changeEntry(card.chart, (entry) => ({ ...entry, verdict: { verified: true, ...own } }));
  }
}
