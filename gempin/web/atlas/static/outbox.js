// What waits for the server: a finish, or a nickname to sign it with. Each stays in storage until it is answered.

import { panelIsOpen } from "../../common/static/panels.js";
import * as api from "./api.js";
import { changeEntry, entryOf, GAMES, player, progress, setNickname } from "./storage.js";

const FIRST_RETRY = 1000;
const SLOWEST_RETRY = 8000;
// The two clocks differ by the network's delay. Within this much, the player is shown only the public time.
const SAME_TIME_MILLIS = 1500;

const underWay = new Map();
let listener = () => {};
let timer;

/** `heard` gets a card, and the server's verdict on its finish if that is the news. */
export function watchOutbox(cards, heard) {
  listener = heard;
  const flush = async (pause = FIRST_RETRY) => {
    clearTimeout(timer);
    const charts = Object.assign({}, ...GAMES.map((game) => progress(game).charts));
    const waiting = cards.filter(({ id, code }) => id && (charts[code]?.unsent || charts[code]?.unsigned));
    const results = await Promise.allSettled(waiting.map(deliver));
    clearTimeout(timer);
    const failed = results.some(({ status }) => status === "rejected");
    timer = setTimeout(() => flush(failed ? Math.min(2 * pause, SLOWEST_RETRY) : FIRST_RETRY), pause);
  };
  addEventListener("online", () => flush());
  flush();
}

/** Sends all that waits for one chart. It fails only if the server is still to be asked again. */
export function deliver(card) {
  if (!underWay.has(card.id))
    underWay.set(
      card.id,
      send(card).finally(() => underWay.delete(card.id)),
    );
  return underWay.get(card.id);
}

async function send(card) {
  const { unsent, unsigned } = entryOf(card.chart);
  if (unsent) {
    const verdict = await sendFinish(card, unsent);
    listener(card, verdict);
  } else if (unsigned && !panelIsOpen()) {
    // While a panel is open, the nickname may be half typed.
    await sign(card, unsigned).catch(unlessRefused);
    listener(card);
  }
}

function unlessRefused(error) {
  if (!error.refused) throw error;
  return { verified: false, message: error.message };
}

/** A verified finish is signed with the last nickname. */
async function sendFinish(card, unsent) {
  const verdict = await api.finish(card.id, unsent).catch(unlessRefused);
  const agrees = verdict.verified && verdict.millis - unsent.millis < SAME_TIME_MILLIS;
  const name = verdict.verified && player().name;
  changeEntry(card.chart, (entry) => ({
    ...entry,
    first: agrees ? { ...entry.first, millis: verdict.millis } : entry.first,
    unsent: undefined,
    unsigned: name || undefined,
  }));
  return { ...verdict, name: name && (await sign(card, name).catch(() => null)) };
}

/** Keeps a nickname that is being typed, so that leaving the panel signs with it. */
export const keepName = (card, name) => changeEntry(card.chart, (entry) => ({ ...entry, unsigned: name || undefined }));

export async function sign(card, typed) {
  try {
    const { name } = await api.name(card.id, typed);
    setNickname(name);
    keepName(card, "");
    return name;
  } catch (error) {
    if (error.refused) keepName(card, "");
    throw error;
  }
}
