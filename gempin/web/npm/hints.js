// Hints with no server: the reference engine, in Pyodide, in a web worker. Importing this loads none of that.

/** @import {Attempt, Hint} from "./engine/data.js" */

/**
 * @typedef {object} HintOptions
 * @property {AbortSignal} signal It says that nobody is waiting for the hint any more.
 * @property {(share: number) => void} onProgress For a provider that must load first: how far it is, from 0 to 1.
 */

/** @typedef {(attempt: Attempt, options: HintOptions) => Promise<Hint>} HintProvider */

/** @typedef {{share: number} | {id: number, hint: Hint} | {id: number, refused: string} | {error: string}} WorkerMessage */
/** @typedef {Partial<HintOptions> & {resolve: (hint: Hint) => void, reject: (error: unknown) => void}} Waiter */

/** Of `files.json`, and of the messages to and from the worker. */
const VERSION = 1;

/**
 * A provider for the element's `hints`. Several elements may share one. It starts to load when it is first asked.
 * @param {string | URL} folder The folder `hints` that `gempin site --pyodide` writes, on the page's own origin.
 * @returns {(attempt: Attempt, options?: Partial<HintOptions>) => Promise<Hint>}
 */
export function pyodideHints(folder) {
  /** @type {Engine | undefined} */
  let engine;
  return async (attempt, options = {}) => {
    options.signal?.throwIfAborted();
    if (!engine || engine.hasStopped)
      engine = new Engine(new URL(String(folder).replace(/\/?$/, "/"), document.baseURI));
    return engine.ask(attempt, options);
  };
}

/** One worker, from the start of its loading until it fails, or nobody waits for it to load any more. */
class Engine {
  #stopping = new AbortController();
  /** @type {Map<number, Waiter>} */
  #waiting = new Map();
  #lastId = 0;
  #share = 0;
  #worker;

  /** @param {URL} folder */
  constructor(folder) {
    this.#worker = this.#start(folder);
    this.#worker.catch((error) => this.#fail(error.message));
  }

  get hasStopped() {
    return this.#stopping.signal.aborted;
  }

  /** @type {(attempt: Attempt, options: Partial<HintOptions>) => Promise<Hint>} */
  ask({ code, log }, options) {
    const id = ++this.#lastId;
    const cancel = () => {
      this.#take(id)?.reject(options.signal?.reason);
      if (this.#share < 1 && !this.#waiting.size) this.#stopping.abort();
    };
    /** @type {Promise<Hint>} */
    const answer = new Promise((resolve, reject) => this.#waiting.set(id, { ...options, resolve, reject }));
    options.signal?.addEventListener("abort", cancel);
    options.onProgress?.(this.#share);
    // A failure to start is told to all that wait.
    this.#worker.then((worker) => worker.postMessage({ id, attempt: JSON.stringify({ code, log }) })).catch(() => {});
    return answer.finally(() => options.signal?.removeEventListener("abort", cancel));
  }

  /** @param {URL} folder */
  async #start(folder) {
    const { signal } = this.#stopping;
    const reply = await fetch(new URL("files.json", folder), { cache: "no-cache", signal });
    const list = reply.ok ? await reply.json().catch(() => null) : null;
    if (!list?.files) throw new Error(`there is no files.json in ${folder}`);
    if (list.version !== VERSION) throw new Error("they come from another version of Gempin");
    signal.throwIfAborted();
    const worker = new Worker(new URL(list.files["worker.js"].path, folder), { type: "module" });
    signal.addEventListener("abort", () => worker.terminate());
    worker.addEventListener("message", ({ data }) => this.#hear(data));
    worker.addEventListener("error", ({ message }) => this.#fail(message || "worker.js did not start"));
    worker.postMessage({ files: list.files });
    return worker;
  }

  /** @param {WorkerMessage} message */
  #hear(message) {
    if ("error" in message) this.#fail(message.error);
    else if ("refused" in message) this.#take(message.id)?.reject(new Error(message.refused));
    else if ("hint" in message) this.#take(message.id)?.resolve(message.hint);
    else {
      this.#share = message.share;
      for (const { onProgress } of this.#waiting.values()) onProgress?.(message.share);
    }
  }

  /** @param {number} id */
  #take(id) {
    const waiter = this.#waiting.get(id);
    this.#waiting.delete(id);
    return waiter;
  }

  /** The next request starts afresh. @param {string} cause */
  #fail(cause) {
    const what = this.#share < 1 ? "The hints could not be loaded" : "The hints have failed";
    const error = new Error(`${what}. That costs you nothing, and you can try again. (Cause: ${cause}.)`);
    for (const id of [...this.#waiting.keys()]) this.#take(id)?.reject(error);
    this.#stopping.abort();
  }
}
