// A board with its tools, which the pointer and the keys play on. The table and the lessons both build on it.
// A game's `ui` supplies all that differs between the two games.
//
// The game's position is the one state. All that is shown is worked out from it in `show`, after every input.

import { Board } from "../../common/static/board.js";
import { announce, button } from "../../common/static/dom.js";
import { keyOf } from "../../common/static/keys.js";
import { watchPointer } from "../../common/static/pointer.js";
import { sound } from "./sound.js";
import { Talk } from "./talk.js";

const DOUBLE_CLICK_MILLIS = 400;

const erase = (point) => ["clear", point.map(Math.floor)];

export class Playing {
  /** A subclass supplies `element`, `makeMove(move)`, `words()`, and perhaps more `keys`. */
  constructor(ui, game) {
    Object.assign(this, { ui, game, overlay: {}, keys: {} });
    this.board = new Board(ui, game.chart);
    this.talk = new Talk(this);
    this.own = ui.tools(this);
    this.endGesture = watchPointer(this.board.grid, game.chart, this.gestures());
  }

  gestures() {
    const { own, game } = this;
    return {
      tap: (point) => this.play(own.hand().tap(point)),
      rightClick: (point) => this.play((own.hand().rubOut ?? erase)(point)),
      menuKey: () => this.play(["clear", game.cellOf(game.focus)]),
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
  }

  /** After a click the keys belong to the board again. A keyboard user's focus stays where they put it. */
  tool(label, action, attributes) {
    const click = (event) => {
      if (event.detail) this.focus();
      this.remark = null;
      action(event);
      if (!this.left) this.show();
    };
    return button(label, click, attributes);
  }

  /** A tool that moves on to something new to read, so that a double click counts once. */
  reply(label, action) {
    return this.tool(label, ({ detail, timeStamp }) => {
      if (detail > 1 && timeStamp - this.repliedAt < DOUBLE_CLICK_MILLIS) return;
      this.repliedAt = timeStamp;
      action();
    });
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
    const refusal = move && this.makeMove(move);
    const warning = refusal ?? (move && game.skipped);
    this.remark = warning && !game.solved ? { text: warning.message, tone: warning.tone ?? "warning" } : null;
    if (refusal) sound(this.remark?.tone !== "" && "refused");
    else if (game.position !== before) {
      this.overlay = { trace: this.overlay.trace };
      const undone = game.past.length < steps ? "Undone." : game.position === game.empty ? "The board is empty." : null;
      announce(undone ?? ui.describe(game, game.focus));
      sound(game.solved ? "solved" : ui.soundOf(before, game.position));
    } else if (game.tools() !== held) announce(ui.describeTools(game));
    this.show();
    return !refusal;
  }

  /** Shows a move that is still being made. Returns true if it must end here. */
  preview(move) {
    const ahead = move ? this.game.after(move) : this.game;
    const isOver = !this.game.solved && (ahead.solved || this.ui.endsStroke(this.game.position, ahead.position));
    const hint = this.hint && { ...this.hint.overlay, position: undefined };
    if (!isOver) this.board.show(ahead, { ...this.overlay, hint });
    return isOver;
  }

  key(event) {
    const key = keyOf(event);
    const command = event.ctrlKey || event.metaKey;
    if (event.altKey || (command && !/^[zy]$/i.test(key))) return;
    const activates = key === " " || key === "Enter";
    const own = { ...this.own.keys, ...this.keys }[key.length === 1 && key.toLowerCase()];
    // A key that is held down, perhaps since the last screen, must not go on marking cells or turning a hint.
    if (event.repeat && (activates || own)) return event.preventDefault();
    const { message } = this.talk;
    const scrolls = event.target === message && message.scrollHeight > message.clientHeight && /Up|Down/.test(key);
    if (scrolls || (activates && event.target.closest("button, a, input"))) return;
    if (!own && !this.ui.keys.test(key)) return;
    event.preventDefault();
    this.endGesture();
    this.remark = null;
    if (key.startsWith("Arrow") || event.target === message) this.focus();
    if (own) own();
    // A solved board is frozen, but the focus may still walk over it.
    else if (this.game.solved && key.startsWith("Arrow")) this.game.press(key);
    else this.play(this.own.keyMove(key) ?? ["press", key, event.shiftKey]);
    if (!this.left) this.show();
  }

  show() {
    this.board.show(this.game, { ...this.overlay, hint: this.hint?.overlay });
    this.own.show();
    this.talk.show(this.words());
  }
}
