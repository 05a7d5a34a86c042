// An attempt's clock.

/** @typedef {() => number} TimeSource Gives seconds since any fixed moment. */

/** Runs from its making until it is stopped, and never runs backwards, even if its source does. */
export class Clock {
  #source;
  #last;
  #elapsed = 0;
  #isRunning = true;

  /** @param {TimeSource} source */
  constructor(source = () => performance.now() / 1000) {
    this.#source = source;
    this.#last = source();
  }

  get elapsed() {
    if (this.#isRunning) {
      const now = this.#source();
      this.#elapsed += Math.max(0, now - this.#last);
      this.#last = now;
    }
    return this.#elapsed;
  }

  set elapsed(seconds) {
    this.#last = this.#source();
    this.#elapsed = seconds;
  }

  stop() {
    this.#elapsed = this.elapsed;
    this.#isRunning = false;
  }
}
