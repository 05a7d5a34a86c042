// The element <gempin-chart>. Importing this file defines it.

/// <reference path="./globals.ts" preserve="true" />
/// <reference path="./jsx.d.ts" preserve="true" />

import { hasFocus, html } from "./board/dom.js";
import { guardDoubleClicks } from "./board/double-clicks.js";
import { paints } from "./board/paints.js";
import { Panel } from "./board/panel.js";
import { Table } from "./board/table.js";
import { Chart } from "./engine/chart.js";
import { ChartError, quote } from "./engine/errors.js";
import { Game, playOf } from "./engine/game.js";
import { view as gyoku } from "./games/gyoku.js";
import { view as marker } from "./games/marker.js";
import { adoptStyles } from "./styles/index.js";

/** @import {Host} from "./board/table.js" */
/** @import {HintProvider} from "./hints.js" */

const VIEWS = { gyoku, marker };

// A page that is rendered on a server imports this too, and then nothing is defined.
/** @type {typeof HTMLElement} */
const Base = globalThis.HTMLElement ?? Object;

export class GempinChart extends Base {
  static observedAttributes = ["code", "no-help"];

  /** What Gempin's own site adds. It must be set before the element is on the page. @internal @type {Partial<Host>} */
  site = {};
  /** @type {Game | null} */
  #game = null;
  /** @type {HintProvider | null} */
  #hints = null;
  /** It is there only while the element is on a page. @type {Table | null} */
  #table = null;
  #fault = "No chart is chosen.";
  #content = html("div", { class: "content" });
  #frame = html("div", { class: "frame-of-chart" }, paints(), this.#content);
  #ownPanel = new Panel(guardDoubleClicks(this.#frame));
  #root = this.attachShadow({ mode: "open" });
  /** Those that wait for the listeners of an earlier one. @type {CustomEvent[]} */
  #events = [];

  constructor() {
    super();
    this.#root.append(this.#frame);
  }

  /** The attribute. Changing it starts another game. */
  get code() {
    return this.getAttribute("code") ?? "";
  }

  set code(code) {
    this.setAttribute("code", code ?? "");
  }

  /**
   * Null if there is no code, or a bad one. Set it to resume a game, or to null to start afresh from the code.
   * The board follows the moves that are made on it.
   * @returns {Game | null}
   */
  get game() {
    return this.#game;
  }

  /** @param {Game | null | undefined} given */
  set game(given) {
    if (given === null || given === undefined) {
      this.#start();
      return;
    }
    if (!(given instanceof Game)) throw new TypeError(`expected a Game, not ${quote(given)}`);
    const game = given.unwrapped();
    if (game === this.#game) return;
    this.#game = game;
    this.code = game.chart.code;
    this.#build();
  }

  /** Without it there is no Hint button. */
  get hints() {
    return this.#hints;
  }

  set hints(provider) {
    if (provider && typeof provider !== "function") throw new TypeError(`expected a function, not ${quote(provider)}`);
    this.#hints = provider ?? null;
    this.refresh();
  }

  /**
   * Gives the keys to the board.
   * @param {FocusOptions} [options]
   */
  focus(options) {
    this.#table?.desk.board.grid.focus(options);
  }

  /** For a key that was pressed elsewhere on the page. @internal @param {KeyboardEvent} event */
  takeKey(event) {
    this.#table?.desk.key(event);
  }

  /** @internal */
  refresh() {
    if (!this.#table) return;
    this.#table.hints = this.#hints;
    this.#table.name.hidden = this.hasAttribute("no-help");
    this.#table.desk.show();
  }

  /** @internal */
  connectedCallback() {
    // What a script set before this class was loaded would hide the properties above.
    for (const name of /** @type {const} */ (["code", "game", "hints"])) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
    adoptStyles(this.#root);
    this.#build();
  }

  /** @internal */
  disconnectedCallback() {
    this.#build();
  }

  /** @internal */
  attributeChangedCallback() {
    if (this.code.trim().toLowerCase() === this.#game?.chart.code) this.refresh();
    else this.#start();
  }

  #start() {
    const code = this.code.trim();
    try {
      this.#game = new Game(Chart.fromCode(code));
    } catch (error) {
      if (!(error instanceof ChartError)) throw error;
      this.#game = null;
      this.#fault = code ? `This chart cannot be shown: ${error.message}.` : "No chart is chosen.";
    }
    this.#build();
  }

  #build() {
    const last = this.#table;
    const hadFocus = hasFocus(this.#frame);
    this.#table = null;
    this.#ownPanel.close();
    last?.desk.close();
    // Closing may end a stroke, and what listens to that move may have built the table already.
    if (this.#table) return;
    const game = this.isConnected ? this.#game : null;
    this.#frame.dataset.game = this.#game?.chart.game ?? "gyoku";
    if (!game) return this.#content.replaceChildren(html("p", { class: "fault", role: "status" }, this.#fault));
    const table = this.#tableFor(game);
    if (last?.game.chart.code === game.chart.code) table.desk.pencil = last.desk.pencil;
    this.#table = table;
    this.#content.replaceChildren(table.desk.element);
    this.refresh();
    if (hadFocus) table.desk.focus();
  }

  /** @param {Game} game */
  #tableFor(game) {
    const play = playOf(game);
    if (!this.site.panel) this.#frame.append(this.#ownPanel.element);
    const table = new Table(VIEWS[game.chart.game], play, {
      panel: this.#ownPanel,
      cue: (cue) => this.#tell({ cue }, "gempin-cue"),
      ...this.site,
    });
    const { desk } = table;
    const moved = () => {
      this.#tell({ code: game.chart.code, log: game.log }, "gempin-move", ...(game.solved ? ["gempin-solved"] : []));
      desk.remark = null;
      desk.show();
    };
    play.watchers.add(moved);
    desk.closed.addEventListener("abort", () => play.watchers.delete(moved));
    return table;
  }

  /**
   * A listener may make a move. Every other must still hear of the moves in their order.
   * @type {(detail: object, ...types: string[]) => void}
   */
  #tell(detail, ...types) {
    const isTelling = this.#events.length > 0;
    this.#events.push(...types.map((type) => new CustomEvent(type, { detail, bubbles: true, composed: true })));
    while (!isTelling && this.#events.length) {
      this.dispatchEvent(this.#events[0]);
      this.#events.shift();
    }
  }
}

if (globalThis.customElements && !customElements.get("gempin-chart"))
  customElements.define("gempin-chart", GempinChart);
