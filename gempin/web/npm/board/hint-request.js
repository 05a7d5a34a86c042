// A hint that is on its way.

import { quote } from "../engine/errors.js";
import { isObject } from "../engine/helpers.js";
import { html } from "./dom.js";

/** @import {Hint} from "../engine/data.js" */
/** @import {AnyPlay} from "../engine/play.js" */
/** @import {HintProvider} from "../hints.js" */
/** @typedef {{progressed: () => void, answered: (reply: Hint) => void, failed: (cause: string) => void}} Listener */

const LOADING = "Loading the hints. You can play on.";

export class HintRequest {
  #cancelling = new AbortController();
  #bar = html("progress", { "aria-label": "Loading the hints" });
  #isLoading = false;

  /**
   * @param {HintProvider} provider
   * @param {AnyPlay} game
   * @param {Listener} listener It hears nothing once the request is cancelled.
   */
  constructor(provider, game, listener) {
    const { signal } = this.#cancelling;
    /** @param {number} share */
    const onProgress = (share) => {
      const wasLoading = this.#isLoading;
      this.#bar.value = share;
      this.#isLoading = share < 1;
      if (!signal.aborted && this.#isLoading !== wasLoading) listener.progressed();
    };
    const ask = async () => provider({ code: game.chart.code, log: [...game.log] }, { signal, onProgress });
    ask()
      .then((reply) => signal.aborted || listener.answered(checked(reply)))
      .catch((error) => signal.aborted || listener.failed(String(error?.message ?? error)));
  }

  get lines() {
    return this.#isLoading ? [LOADING, this.#bar] : ["Looking for a hint…"];
  }

  cancel() {
    this.#cancelling.abort();
  }
}

/** A provider may pass on whatever its server said, such as an error. @param {unknown} reply */
function checked(reply) {
  const lists = ["cells", "targets", "notes", "steps", "wrong"];
  if (isObject(reply) && lists.every((key) => Array.isArray(reply[key]))) return /** @type {Hint} */ (reply);
  throw new Error(
    `The answer was ${reply instanceof Response ? "an unread Response" : quote(reply)}, which is no hint.`,
  );
}
