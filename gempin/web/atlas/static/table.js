// The screen on which a chart is played. A game's `ui` supplies all that differs between the two.

import { Board } from "../../common/static/board.js";
import { announce, button, html } from "../../common/static/dom.js";
import { Hint } from "../../common/static/hint.js";
import { choicePanel, panelIsOpen } from "../../common/static/panels.js";
import { watchPointer } from "../../common/static/pointer.js";
import { Attempt } from "./attempt.js";
import { keyOf } from "./keys.js";
import { openSigning, Result } from "./result.js";
import { sound } from "./sound.js";
import { Status } from "./status.js";
import { entryOf, reducedMotion } from "./storage.js";

const TICK = 200;
const SAVE_EVERY = 2000;
const APPLAUSE = 900;

export class Table {
  constructor(card, ui, site, { next, playAgain }) {
    Object.assign(this, { card, ui, site, next, playAgain, overlay: {} });
    this.attempt = new Attempt(card, ui.Game, site.served, () => this.show());
    this.game = this.attempt.game;
    this.board = new Board(ui, card.chart);
    this.status = new Status(this.attempt, ui);
    this.message = html("div", { class: "message", role: "status", tabindex: 0 });
    this.actions = html("div", { class: "replies" });
    this.own = ui.tools(this);
    this.undo = this.tool("Undo", () => this.play(["undo"]));
    this.redo = this.tool("Redo", () => this.play(["redo"]));
    this.flag = this.tool("⚑", () => this.checkpoint(), { class: "flag", "aria-label": "Checkpoint" });
    this.whilePlaying = [this.flag, ...this.own.extra, site.served && this.tool("Hint", () => this.askForHint())];
    this.element = html(
      "section",
      { class: "table" },
      this.status.element,
      html("div", { class: "stage" }, this.board.element),
      html(
        "div",
        { class: "tools" },
        this.own.main,
        html("div", { class: "row" }, this.undo, this.redo, this.whilePlaying),
      ),
      html("div", { class: "talk" }, this.message, this.actions),
    );
    this.endGesture = watchPointer(this.board.grid, card.chart, this.gestures());
    this.timers = [
      setInterval(() => this.status.show(this.result?.setback), TICK),
      setInterval(() => {
        this.attempt.saveTime();
        this.attempt.settleDoubt();
      }, SAVE_EVERY),
    ];
    this.show();
  }

  gestures() {
    const { own } = this;
    return {
      tap: (point) => this.play(own.hand().tap(point)),
      rightClick: (point) => this.play(["clear", point.map(Math.floor)]),
      hold: (point) => Boolean(own.longPress) && (this.preview(own.longPress(point)) || true),
      longPress: (point) => this.play(own.longPress(point)),
      stroke: (points) => this.preview(own.hand().stroke(points)),
      strokeEnd: (points) => {
        const move = own.hand().stroke(points);
        if (move) this.play(move);
        return Boolean(move);
      },
      cancel: () => this.show(),
    };
  }

  focus() {
    this.board.grid.focus({ preventScroll: true });
  }

  leave() {
    this.left = true;
    this.endGesture();
    this.attempt.saveTime();
    this.timers.forEach(clearInterval);
  }

  /** After a click the keys belong to the board again. A keyboard user's focus stays where they put it. */
  tool(label, action, attributes) {
    const click = (event) => {
      if (event.detail) this.focus();
      this.remark = null;
      action();
      if (!this.left) this.show();
    };
    return button(label, click, attributes);
  }

  /** A line above the rest of the message, until the next input. */
  say(text, tone = "") {
    this.remark = { text, tone };
    this.show();
  }

  /** Returns true if the move was made. */
  play(move) {
    const { game, ui } = this;
    const before = game.position;
    const [held, steps] = [game.tools(), game.past.length];
    const refusal = move && this.attempt.play(move);
    const warning = refusal ?? game.skipped;
    this.remark = warning && !game.solved ? { text: warning.message, tone: "warning" } : null;
    if (refusal) sound("refused");
    else if (game.position !== before) {
      this.overlay = { trace: this.overlay.trace };
      if (game.solved || game.position === game.empty || this.hint?.isDone) this.hint = null;
      const undone = game.past.length < steps ? "Undone." : game.position === game.empty ? "The board is empty." : null;
      announce(undone ?? ui.describe(game, game.focus));
      sound(game.solved ? "solved" : ui.soundOf(before, game.position));
      if (game.solved) this.celebrate();
    } else if (game.tools() !== held) announce(ui.describeTools(game));
    this.show();
    return !refusal;
  }

  /** Shows a move that is still being made. Returns true if it must end here. */
  preview(move) {
    const ahead = move ? this.game.after(move) : this.game;
    const isOver = !this.game.solved && (ahead.solved || this.ui.endsStroke(this.game.position, ahead.position));
    if (!isOver) this.board.show(ahead, this.shownOverlay());
    return isOver;
  }

  key(event) {
    const key = keyOf(event);
    const command = event.ctrlKey || event.metaKey;
    if (event.altKey || (command && !/^[zy]$/i.test(key))) return;
    const activates = key === " " || key === "Enter";
    if (event.target === this.message || (activates && event.target.closest("button, a, input"))) return;
    const shared = { p: () => this.checkpoint(), h: this.site.served && (() => this.askForHint()) };
    const own = { ...shared, ...this.own.keys }[key.length === 1 && key.toLowerCase()];
    if (!own && !this.ui.keys.test(key)) return;
    event.preventDefault();
    // A key that is still held from opening the chart must not mark a cell.
    if (event.repeat && activates) return;
    this.endGesture();
    this.remark = null;
    if (key.startsWith("Arrow")) this.focus();
    if (own) own();
    // A solved board is frozen, but the focus may still walk over it.
    else if (this.game.solved && key.startsWith("Arrow")) this.game.press(key);
    else this.play(this.own.keyMove(key) ?? ["press", key, event.shiftKey]);
    this.show();
  }

  /** Leaves for the atlas, unless that would skip the result or cost a record unasked. */
  escape() {
    const { attempt, game } = this;
    const leave = () => {
      location.hash = this.ui.name;
    };
    if (this.result && !this.result.seen) this.result.open();
    else if (game.solved || attempt.localReason || !(game.past.length + game.future.length)) leave();
    else {
      const text = "Your board is kept, but an attempt that you come back to cannot set a public record.";
      choicePanel("Leave this chart?", text, ["Stay"], ["Leave", leave]);
    }
  }

  checkpoint() {
    const { game } = this;
    const set = () => this.play(["checkpoint"]) && this.say("Checkpoint set. ⚑ takes you back to it.");
    if (game.solved) return;
    if (!game.checkpoint || game.checkpoint === game.position) set();
    else {
      const back = () => this.play(["go-back"]);
      const text = "Undo reverses going back.";
      choicePanel("Checkpoint", text, ["Go back to it", back], ["Set it here", set], ["Cancel"]);
    }
  }

  hintActions() {
    const dismiss = () => {
      this.hint = null;
    };
    const follow = () => {
      const { moves } = this.hint;
      dismiss();
      for (const move of moves) if (!this.game.solved) this.play(move);
    };
    return this.hint.actions({ follow, dismiss });
  }

  async askForHint() {
    const { game } = this;
    if (game.solved || this.asking) return;
    if (this.hint) {
      this.hintActions()[0][1]();
      return;
    }
    const asked = game.position;
    this.asking = true;
    this.say("Looking for a hint…");
    try {
      const reply = await this.attempt.step();
      if (this.left) return;
      if (reply.kind === "timeout") this.say("The server found no hint in time. That costs you nothing.", "warning");
      else if (!this.play(["hint"])) return;
      else if (game.position !== asked) this.say("The board changed while the hint was on its way. Ask again.");
      else {
        this.overlay = {};
        this.hint = new Hint(reply, game, this.ui);
        this.show();
      }
    } catch (error) {
      this.say(`No hint: ${error.message}`, "warning");
      this.attempt.settleDoubt();
    } finally {
      this.asking = false;
    }
  }

  celebrate() {
    const { next, playAgain } = this;
    const changed = () => this.status.show(this.result?.setback);
    this.result = new Result(this.attempt, this.ui, { next: next(), playAgain, changed });
    const pause = reducedMotion(this.ui.name) ? 0 : APPLAUSE;
    this.timers.push(setTimeout(() => panelIsOpen() || this.result.seen || this.result.open(), pause));
  }

  shownOverlay() {
    return { ...this.overlay, done: this.attempt.done, hint: this.hint?.overlay };
  }

  show() {
    const { game } = this;
    const { can_undo, can_redo } = game.state();
    this.board.show(game, this.shownOverlay());
    this.undo.setAttribute("aria-disabled", !can_undo);
    this.redo.setAttribute("aria-disabled", !can_redo);
    for (const tool of this.whilePlaying.filter(Boolean)) tool.setAttribute("aria-disabled", game.solved);
    this.flag.classList.toggle("set", Boolean(game.checkpoint));
    this.own.show();
    this.status.show(this.result?.setback);
    this.showTalk(this.talk());
  }

  /** What there is to say just now, and the replies to it as [label, action]. */
  talk() {
    const { attempt, game, hint, remark } = this;
    const own = this.own.talk();
    const lines = [remark?.text, ...own.lines];
    if (game.solved) {
      const solved = this.result ? "Solved!" : "Solved in another tab.";
      const reply = this.result ? ["Show the result", () => this.result.open()] : ["Play again", this.playAgain];
      return { lines: [solved, ...lines], actions: [reply] };
    }
    if (hint) return { lines: [...lines, hint.text], tone: hint.tone, actions: this.hintActions() };
    const sign = () => openSigning(this.card, attempt.ownRecord, () => this.show());
    const swap = () => {
      attempt.takeSpare();
      this.playAgain();
    };
    const actions = [
      ...own.actions,
      attempt.ownRecord && ["Sign your time", sign],
      entryOf(this.card.chart).spares?.length && ["Other board", swap],
    ];
    return { lines: lines.some(Boolean) ? lines : [own.status], tone: remark?.tone ?? own.tone, actions };
  }

  showTalk({ lines, tone = "", actions }) {
    const [texts, replies] = [lines.filter(Boolean), actions.filter(Boolean)];
    this.message.className = `message ${tone}`;
    this.replies = replies;
    const said = JSON.stringify(texts);
    if (said !== this.said) {
      this.message.replaceChildren(...texts.map((text) => html("p", {}, text)));
      this.message.scrollTop = 0;
    }
    const labels = replies.map(([label]) => label).join();
    if (labels !== this.labels) {
      const hadFocus = this.actions.contains(document.activeElement);
      this.actions.replaceChildren(
        ...replies.map(([label], order) => this.tool(label, () => this.replies[order][1]())),
      );
      if (hadFocus) (this.actions.firstChild ?? this).focus();
    }
    Object.assign(this, { said, labels });
  }

  /** Another tab has written to storage. */
  refresh() {
    if (this.attempt.followOtherTabs()) Object.assign(this, { overlay: {}, hint: null, remark: null });
    this.show();
  }

  solvedElsewhere(solve) {
    if (solve.code !== this.card.chart.code || this.game.solved) return;
    this.attempt.takeSolve(solve);
    Object.assign(this, { overlay: {}, hint: null, remark: null });
    this.show();
  }
}
