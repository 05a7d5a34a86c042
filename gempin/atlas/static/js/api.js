// The records server. Paths are relative, so the site works under any sub-path.

import { player } from "./storage.js";

const TIMEOUT = 15000;

/** The public best of each id, as last heard. */
export const bests = new Map();

/** `refused` is true if the server answered no, and false if it may be worth asking again. */
export class ServerError extends Error {
  constructor(message, refused) {
    super(message);
    this.refused = refused;
  }
}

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
    throw new ServerError("The server cannot be reached.", false);
  }
  if (!response.ok) throw new ServerError(reply.message, response.status < 500 && response.status !== 429);
  return reply;
}

async function askAbout(id, path, body) {
  const reply = await ask(path, body);
  if (reply.best) bests.set(id, reply.best);
  else bests.delete(id);
  return reply;
}

export async function loadBests() {
  const { records } = await ask("records");
  bests.clear();
  for (const [id, best] of Object.entries(records)) bests.set(id, best);
}

export const start = (id) => askAbout(id, "start", { chart: id });
export const finish = (id, attempt, log) => askAbout(id, "finish", { attempt, log });
export const name = (id, attempt, name) => askAbout(id, "name", { attempt, name });
export const hint = (code, log) => ask("hint", { code, log });
