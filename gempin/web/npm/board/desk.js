// A board with its tools and its message, which the pointer and the keys play on.
// The game's position is the one state. All that is shown is worked out from it in `show`, after every input.

import { Board } from "./board.js";
import { button, html, targetOf } from "./dom.js";
import { keyOf } from "./keys.js";
import { cellAt, watchPointer } from "./pointer.js";
import { Talk } from "./talk.js";

/** @import {Move} from "../engine/data.js" */
/** @import {AnyPlay} from "../engine/play.js" */
/** @import {Attributes, Children} from "./dom.js" */
/** @import {StagedHint} from "./hint.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Point} from "./pointer.js" */
/** @import {Words} from "./talk.js" */
/** @import {Cue, Overlay, Tools, View} from "./view.js" */

/**
 * What the desk's owner decides.
 * @typedef {object} Owner
 * @property {(move: Move) => {message: string, tone?: string} | null} makeMove Returns why it was not made.
 * @property {() => Words} words What there is to say just now, and the replies to it.
 * @property {Record<string, () => unknown>} keys They come before the game's.
 * @property {() => boolean} dismiss For Escape. Returns false if there was nothing to close.
 * @property {(cue: Cue) => void} cue
 * @property {Pick<Panel, "open" | "choose">} panel
 * @property {() => void} update It is called before the desk is drawn.
 */

const DOUBLE_CLICK_MILLIS = 400;

/** @template {AnyPlay} G */
export class Desk {
  /** @type {Overlay<never>} */
  overlay = {};
  /** @type {StagedHint | null} */
  hint = null;
  /** A line above the rest of the message, until the next input. @type {{text: string, tone: string} | null} */
  remark = null;
  /** The note that is in hand, in the game's own word. @type {string | null} */
  pencil = null;
  /** Whether it stands in a page that scrolls, which then keeps its swipes and keys while the board has no use for them. */
  sharesPage = false;
  #wasTapped = false;
  /** A frame cannot measure the page around it, but is told this. */
  #isFrameInView = true;
  #isPrinting = false;
  #closing = new AbortController();
  /** Whatever listens or waits for this desk ends with this. */
  closed = this.#closing.signal;
  #announcer = html("div", { class: "unseen announcer", "aria-live": "polite" });
  #buttons = html("div", { class: "row" });
  #repliedAt = 0;
  #shownPosition;
  /** A solved game is frozen, but the focus may still walk over a copy of it. @type {G | undefined} */
  #solvedCopy;
  #endGesture;

  /**
   * @param {View<G>} view
   * @param {G} game
   * @param {Owner} owner
   * @param {Children} status What stands above the board.
   */
  constructor(view, game, owner, status) {
    this.view = view;
    this.game = game;
    this.owner = owner;
    this.#shownPosition = game.position;
    this.board = new Board(view, game.chart);
    this.talk = new Talk(this);
    /** @type {Tools} */
    this.tools = view.tools(this);
    this.#endGesture = this.#watchPointer();
    const parts = [
      status,
      html("div", { class: "stage" }, this.board.element),
      html("div", { class: "tools" }, this.tools.main, this.#buttons),
      this.talk.element,
    ];
    /** What a page has put in the slot keeps its own keys. @param {KeyboardEvent} event */
    const keydown = (event) => this.element.contains(targetOf(event)) && this.key(event);
    /** @type {HTMLElement} */
    this.element = html("div", { class: "desk", keydown }, html("div", { class: "table" }, parts), this.#announcer);
    this.#watchPage();
  }

  #watchPage() {
    const observer = new IntersectionObserver((entries) => {
      this.#isFrameInView = window.parent === window || entries[entries.length - 1].isIntersecting;
    });
    observer.observe(this.board.element);
    this.closed.addEventListener("abort", () => observer.disconnect());
    /** A hint's marks are not the player's, and some are false. @param {boolean} isPrinting */
    const print = (isPrinting) => {
      this.#isPrinting = isPrinting;
      this.show();
    };
    const until = { signal: this.closed };
    matchMedia("print").addEventListener("change", ({ matches }) => print(matches), until);
    for (const type of ["beforeprint", "afterprint"])
      addEventListener(type, () => print(type === "beforeprint"), until);
  }

  get #letsPageScroll() {
    return this.sharesPage && (!this.#wasTapped || this.game.solved);
  }

  get #isInView() {
    const { top, right, bottom, left } = this.board.element.getBoundingClientRect();
    return this.#isFrameInView && bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
  }

  #watchPointer() {
    const { tools, game } = this;
    const { longPress } = tools;
    /** @type {(point: Point) => Move} */
    const erase = (point) => ["clear", cellAt(point)];
    return watchPointer(this.board.grid, game.chart, {
      scrolls: () => this.#letsPageScroll,
      tap: (point) => {
        this.#wasTapped = true;
        this.play(tools.hand().tap(point));
      },
      rightClick: (point) => this.play((tools.hand().rubOut ?? erase)(point)),
      menuKey: () => this.play(["clear", game.cellOf(game.focus)]),
      hold: (point) => !!longPress && (this.#preview(longPress(point)) || true),
      longPress: (point) => longPress && this.play(longPress(point)),
      stroke: (points) => this.#preview(tools.hand().stroke(points)),
      strokeEnd: (points) => {
        const move = tools.hand().stroke(points);
        if (move) this.play(move);
        return Boolean(move);
      },
      cancel: () => this.show(),
    });
  }

  /** Those in the row beneath the brushes. @param {HTMLButtonElement[]} buttons */
  setButtons(buttons) {
    this.#buttons.replaceChildren(...buttons);
  }

  focus() {
    this.board.grid.focus({ preventScroll: true });
  }

  /** A stroke that is under way still counts. After this, nothing of the desk runs. */
  close() {
    this.#endGesture();
    this.#closing.abort();
  }

  /**
   * After a click the keys belong to the board again. A keyboard user's focus stays where they put it.
   * @type {(label: Children, action: (event: MouseEvent) => unknown, attributes?: Attributes) => HTMLButtonElement}
   */
  tool(label, action, attributes) {
    /** @param {MouseEvent} event */
    const click = (event) => {
      if (event.detail) this.focus();
      this.remark = null;
      action(event);
      this.show();
    };
    return button(label, click, attributes);
  }

  /**
   * A tool that moves on to something new to read, so that a double click counts once.
   * @type {(label: string, action: () => unknown) => HTMLButtonElement}
   */
  reply(label, action) {
    return this.tool(label, ({ detail, timeStamp }) => {
      if (detail > 1 && timeStamp - this.#repliedAt < DOUBLE_CLICK_MILLIS) return;
      this.#repliedAt = timeStamp;
      action();
    });
  }

  /** @param {string} text */
  say(text, tone = "") {
    this.remark = { text, tone };
    this.show();
  }

  /** Returns false if the move was refused. @param {Move | null} move */
  play(move) {
    const { game, view, owner } = this;
    if (move && this.hint?.isWhyWrong && game.after(move).position !== game.position) {
      this.hint.turn(-this.hint.stage);
      this.say("That was the board without your mistakes. Here is your own again, unchanged.");
      return false;
    }
    const [before, held, steps] = [game.position, game.tools(), game.past.length];
    const refusal = move && owner.makeMove(move);
    /** @type {{message: string, tone?: string} | null} */
    const warning = refusal ?? (move && game.skipped);
    this.remark = warning && !game.solved ? { text: warning.message, tone: warning.tone ?? "warning" } : null;
    if (refusal) {
      if (refusal.tone !== "") owner.cue("refused");
    } else if (game.position !== before) {
      const undone = game.past.length < steps ? "Undone." : game.position === game.empty ? "The board is empty." : null;
      this.#announce(undone ?? view.describe(game, game.focus));
      owner.cue(game.solved ? "solved" : view.cueOf(before, game.position));
    } else if (game.tools() !== held) this.#announce(view.describeTools(game));
    this.show();
    return !refusal;
  }

  /** Says something to screen readers alone. @param {string} text */
  #announce(text) {
    this.#announcer.replaceChildren(html("p", {}, text));
  }

  /** Shows a move that is still being made. Returns true if it must end here. @param {Move | null} move */
  #preview(move) {
    if (this.hint?.isWhyWrong) return false;
    const ahead = move ? this.game.after(move) : this.game;
    const isOver = !this.game.solved && (ahead.solved || this.view.endsStroke(this.game.position, ahead.position));
    const hint = this.hint ? { ...this.hint.overlay, position: undefined } : undefined;
    if (!isOver) this.board.show(ahead, { ...this.overlay, hint });
    return isOver;
  }

  /** A key that it takes has its default prevented, and is not taken twice. @param {KeyboardEvent} event */
  key(event) {
    const [key, target] = [keyOf(event), targetOf(event)];
    const isCommand = event.ctrlKey || event.metaKey;
    if (event.defaultPrevented || event.altKey || (isCommand && !/^[zy]$/i.test(key))) return;
    const isPages = this.game.solved && /^( |Arrow.+)$/.test(key);
    if (this.sharesPage && (isPages || !this.#isInView)) return;
    if (key === "Escape") return this.#escape(event);
    const activates = key === " " || key === "Enter";
    const own = key.length === 1 && { ...this.tools.keys, ...this.owner.keys }[key.toLowerCase()];
    // A key that is held down, perhaps since the last screen, must not go on marking cells or turning a hint.
    if (event.repeat && (activates || own)) return event.preventDefault();
    const { message } = this.talk;
    const scrolls = target === message && message.scrollHeight > message.clientHeight && /Up|Down/.test(key);
    if (scrolls || (activates && target.closest("button, a, input"))) return;
    if (!own && !this.view.keys.test(key)) return;
    event.preventDefault();
    this.#endGesture();
    this.remark = null;
    if (key.startsWith("Arrow") || target === message) this.focus();
    if (own) own();
    else if (this.#solvedCopy && key.startsWith("Arrow")) this.#solvedCopy.press(key);
    else this.play(this.tools.keyMove(key) ?? ["press", key, event.shiftKey]);
    this.show();
  }

  /** @param {KeyboardEvent} event */
  #escape(event) {
    if (event.repeat || !this.owner.dismiss()) return;
    event.preventDefault();
    this.show();
  }

  show() {
    if (this.closed.aborted) return;
    const { game } = this;
    if (game.position !== this.#shownPosition) this.overlay = { trace: this.overlay.trace };
    this.#shownPosition = game.position;
    if (game.solved) this.#solvedCopy ??= game.copy();
    if (!this.hint?.stands) this.hint = null;
    this.owner.update();
    this.board.show(this.#solvedCopy ?? game, this.#isPrinting ? {} : { ...this.overlay, hint: this.hint?.overlay });
    this.board.grid.classList.toggle("scrolls", this.#letsPageScroll);
    this.tools.show();
    this.talk.show(this.owner.words());
  }
}
