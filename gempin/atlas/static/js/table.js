// The screen on which a chart is played. A game's `look` supplies all that differs between the two.

import * as api from "./api.js";
import { Attempt } from "./attempt.js";
import { Board } from "./board.js";
import { announce, bestLine, button, formatTime, html, present } from "./dom.js";
import { panelIsOpen } from "./panels.js";
import { watchPointer } from "./pointer.js";
import { settle } from "./result.js";
import { sound } from "./sound.js";
import { entryOf, reducedMotion } from "./storage.js";

const TICK = 200;
const SAVE_EVERY = 2000;
const APPLAUSE = 900;

const UNPROVED = {
  ambiguous: "Not proved: this chart has several solutions.",
  impossible: "Not proved: this chart has no solution.",
  unknown: "Not proved to have exactly one solution.",
};

export class Table {
  constructor(card, look, site, { next, playAgain }) {
    Object.assign(this, { card, look, site, next, playAgain, overlay: {} });
    this.attempt = new Attempt(card, look.Game, site.served, () => this.showStanding());
    this.game = this.attempt.game;
    this.board = new Board(look, card.chart);
    this.clock = html("span", { class: "clock", role: "timer", "aria-label": "Your time" });
    this.times = html("span", { class: "times" });
    this.standing = html("p", { class: "eligibility", role: "status" });
    this.message = html("div", { class: "message", role: "status" });
    this.own = look.tools(this);
    this.undo = this.tool("Undo", () => this.play(["undo"]));
    this.redo = this.tool("Redo", () => this.play(["redo"]));
    const hint = site.served && this.tool("Hint", () => this.askForHint());
    const doubt = !card.proved && html("p", { class: "unproved" }, UNPROVED[card.grade] ?? UNPROVED.unknown);
    this.element = html(
      "section",
      { class: "table" },
      html("div", { class: "status" }, this.clock, this.times, this.standing, doubt),
      html("div", { class: "stage" }, this.board.element),
      html(
        "div",
        { class: "tools" },
        this.own.main,
        html("div", { class: "row" }, this.undo, this.redo, this.own.extra, hint),
      ),
      this.message,
    );
    this.endGesture = watchPointer(this.board.grid, card.chart, {
      tap: (cell) => this.play(["tap", cell]),
      rightClick: (cell) => this.play(["clear", cell]),
      stroke: (cells) => this.preview(cells),
      strokeEnd: (cells) => this.play(["drag", cells]),
      longPress: look.hasNotes ? (cell) => this.play(["note", cell]) : null,
    });
    this.timers = [
      setInterval(() => this.showStanding(), TICK),
      setInterval(() => this.attempt.saveTime(), SAVE_EVERY),
    ];
    this.show();
    this.say(look.status(this.game));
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
      action();
    };
    return button(label, click, attributes);
  }

  say(content, tone = "") {
    this.message.className = `message ${tone}`;
    this.message.replaceChildren(...present([content]));
  }

  /** For a long message, which on a phone would run off the screen. */
  sayInView(content, tone) {
    this.say(content, tone);
    this.message.scrollIntoView({ block: "nearest" });
  }

  /** Returns true if the move was made. */
  play(move) {
    const { game, look } = this;
    const before = game.position;
    const [held, steps] = [game.tools(), game.past.length];
    const refusal = this.attempt.play(move);
    if (refusal) {
      if (!game.solved) this.say(refusal.message, "warning");
      sound("refused");
    } else if (game.position !== before) {
      this.overlay = { trace: this.overlay.trace };
      this.say(look.status(game, this.overlay));
      const undone = game.past.length < steps ? "Undone." : game.position === game.empty ? "The board is empty." : null;
      announce(undone ?? look.describe(game, game.focus));
      sound(game.solved ? "solved" : look.soundOf(before, game.position));
      if (game.solved) this.celebrate();
    } else if (game.tools() !== held) {
      if (this.message.classList.contains("warning") && !this.overlay.conflicts)
        this.say(look.status(game, this.overlay));
      announce(look.describeTools(game));
    }
    this.show();
    return !refusal;
  }

  /** Shows a stroke that is still being drawn. Returns true if it must end here. */
  preview(cells) {
    const ahead = this.game.after(["drag", cells]);
    const isOver = ahead.solved || this.look.endsStroke(this.game.position, ahead.position);
    if (!isOver) this.board.show(ahead, { trace: this.overlay.trace });
    return isOver;
  }

  key(event) {
    const command = event.ctrlKey || event.metaKey;
    if (event.altKey || (command && !/^[zy]$/i.test(event.key))) return;
    const onControl = event.target.closest("button, a, input");
    if (onControl && (event.key === " " || event.key === "Enter")) return;
    const own = this.own.keys[event.key.toLowerCase()];
    if (!own && !this.look.keys.test(event.key)) return;
    event.preventDefault();
    // A key that is still held from opening the chart must not mark a cell.
    if (event.repeat && (event.key === " " || event.key === "Enter")) return;
    this.endGesture();
    if (event.key.startsWith("Arrow")) this.focus();
    if (own) own();
    else if (this.game.solved && event.key.startsWith("Arrow")) this.review(event.key);
    else this.play(["press", event.key, event.shiftKey]);
  }

  /** A solved board is frozen, but a screen reader may still walk over it. */
  review(key) {
    this.game.press(key);
    this.show();
  }

  /** Escape right after the last move must not skip the result, where a record is signed. */
  escape() {
    if (this.unseenResult) this.unseenResult();
    else location.hash = this.look.name;
  }

  async askForHint() {
    const { game } = this;
    if (game.solved) return;
    const asked = game.position;
    this.say("Looking for a hint…");
    try {
      const hint = await api.hint(game.chart.code, game.log);
      // A hint that never arrives costs nothing here. The server has its own memory of those that it gave.
      if (this.left || !this.play(["hint"])) return;
      if (game.position !== asked) {
        this.say("The board changed while the hint was on its way. Ask again.");
        return;
      }
      const indexes = (cells) => cells.map((cell) => game.indexOf(cell));
      this.overlay = { hint: { cells: indexes(hint.cells), targets: indexes(hint.targets) } };
      this.sayInView([hint.text, html("p", { class: "small" }, "r2c3 means row 2, column 3.")], "hint");
      this.show();
    } catch (error) {
      this.say(`No hint: ${error.message}`, "warning");
    }
  }

  celebrate() {
    const changed = (setback) => {
      this.setback = setback;
      this.showStanding();
    };
    const open = settle(this.attempt, this.look, { next: this.next, playAgain: this.playAgain, changed });
    this.unseenResult = () => {
      this.unseenResult = null;
      open();
    };
    this.say(["Solved! ", button("Show the result", this.unseenResult)]);
    const pause = reducedMotion(this.look.name) ? 0 : APPLAUSE;
    this.timers.push(setTimeout(() => panelIsOpen() || this.unseenResult?.(), pause));
  }

  show() {
    const { can_undo, can_redo } = this.game.state();
    this.board.show(this.game, this.overlay);
    this.undo.setAttribute("aria-disabled", !can_undo);
    this.redo.setAttribute("aria-disabled", !can_redo);
    this.own.show();
    this.showStanding();
  }

  /** Another tab has written to storage. */
  refresh() {
    if (this.attempt.followOtherTabs()) {
      this.overlay = {};
      this.say(this.look.status(this.game));
      this.show();
    } else this.showStanding();
  }

  showStanding() {
    const { attempt, card, game } = this;
    this.clock.textContent = formatTime(attempt.millis, game.solved);
    const reason = attempt.localReason;
    const open = game.solved
      ? "Solved in one go, without help."
      : `Can set a record, unless you use ${this.look.aids}.`;
    const standing = reason ? `Local-only: ${reason}.` : (this.setback ?? open);
    const best = api.bests.get(card.id);
    // Writing the same text again would make screen readers repeat it.
    const shown = JSON.stringify([standing, best, best === null, attempt.final]);
    if (shown === this.shownStanding) return;
    this.shownStanding = shown;
    if (this.standing.textContent !== standing) this.standing.textContent = standing;
    const { first } = entryOf(card.chart);
    this.times.replaceChildren(
      ...present([
        best !== undefined && html("span", { class: "best" }, best ? ["Best ", bestLine(best)] : "No public best yet"),
        first && html("span", { class: "first" }, `Your first ${formatTime(first.millis)}`),
      ]),
    );
  }
}
