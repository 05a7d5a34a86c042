// @ts-nocheck
// The records server. Paths are relative, so the site works under any sub-path.

import { player } from "./storage.js";

const TIMEOUT = 15000;

/** The public best of each id, as last heard: null if it has none, and missing if the server has not said. */
export const bests = new Map();

/** `refused` is true if the server answered no, and false if it may be worth asking again. */
const serverError = (message, refused) => Object.assign(new Error(message), { refused });

async function ask(path, body) {
  const sending = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ player: player().token, ...body }),
  };
  let response;
  let reply;
  try {
    response = await fetch(`api/${path}`, { ...sending, signal: AbortSignal.timeout(TIMEOUT) });
    reply = await response.json();
  } catch {
    throw serverError("The server cannot be reached.", false);
  }
  if (!response.ok) throw serverError(reply.message, response.status < 500 && response.status !== 429);
  return reply;
}

async function askAbout(id, path, body) {
  const reply = await ask(path, body);
  bests.set(id, reply.best);
  return reply;
}

export async function loadBests(ids) {
  const { records } = await ask("records");
  for (const id of ids) bests.set(id, records[id] ?? null);
}

export const start = (id) => askAbout(id, "start", { chart: id });
export const finish = (id, { attempt, log, millis }) => askAbout(id, "finish", { attempt, log, millis });
export const name = (id, name) => askAbout(id, "name", { chart: id, name });
export const standing = (attempt) => ask("standing", { attempt });
export const step = (code, log) => ask("step", { code, log });
