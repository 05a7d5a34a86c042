// What both games share: the log and the history. This is a port; the Python engine is the reference,
// and its conformance vectors hold the two together.

export const ARROWS = new Map([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
]);

export const refuse = (reason, message) => ({ reason, message });
export const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);
export const ascending = (cells) => [...cells].sort((first, second) => first - second);
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** One attempt. A position is all that undo restores, and is never changed in place. */
export class Play {
  constructor(chart, position, focus) {
    this.chart = chart;
    this.position = position;
    this.empty = position;
    this.focus = focus;
    this.checkpoint = null;
    this.past = [];
    this.future = [];
    this.log = [];
    this.reasons = [];
    this.solved = false;
  }

  /** Makes a move given as an entry of the log. Returns a refusal or null, and throws if it is malformed. */
  play(move) {
    if (this.solved) return refuse("solved", "The chart is solved, so the board is frozen.");
    const snapshot = () => [this.position, this.focus, this.checkpoint, this.tools(), this.reasons.length];
    const before = snapshot();
    const refusal = this.apply(...move) ?? null;
    if (!same(before, snapshot())) this.log.push(move);
    return refusal;
  }

  /** The game as it would be after a move, which lets a stroke show while it is still being drawn. */
  after(move) {
    const lists = { past: [...this.past], future: [...this.future], log: [], reasons: [...this.reasons] };
    const copy = Object.assign(Object.create(Object.getPrototypeOf(this)), this, lists);
    copy.play(move);
    return copy;
  }

  apply(name, argument, more) {
    switch (name) {
      case "tap":
        return this.tap(this.indexOf(argument));
      case "drag":
        return this.drag(argument.map((cell) => this.indexOf(cell)));
      case "clear":
        return this.clear(this.indexOf(argument));
      case "draw":
        return this.draw(argument.map((mark) => this.readMark(mark)));
      case "rub-out":
        return this.rubOut(argument.map((mark) => this.readMark(mark)));
      case "press":
        if (["z", "Z"].includes(argument)) return this.apply(more ? "redo" : "undo");
        return ["y", "Y"].includes(argument) ? this.apply("redo") : this.press(argument);
      case "undo":
        return this.travel(this.past, this.future, name);
      case "redo":
        return this.travel(this.future, this.past, name);
      case "restart":
        return this.commit(this.empty);
      case "checkpoint":
        this.checkpoint = this.position;
        return null;
      case "go-back":
        return this.checkpoint ? this.commit(this.checkpoint) : refuse("no-checkpoint", "Set a checkpoint first.");
      case "rewind":
        if (argument > this.past.length) return refuse("no-undo", "There is not that much to undo.");
        return this.commit(this.past.at(-argument));
      case "follow":
        return this.follow(
          argument.map((mark) => this.readMark(mark)),
          more.map((cell) => this.indexOf(cell)),
        );
      case "hint":
        return this.makeLocal("hinted");
      default:
        throw new Error(`${name} is not a move of this game`);
    }
  }

  rubOut(notes) {
    const kept = this.position.notes.filter((note) => !notes.some((other) => same(note, other)));
    this.commit({ ...this.position, notes: kept });
  }

  indexOf([row, col]) {
    const fits = (value, limit) => Number.isInteger(value) && value >= 0 && value < limit;
    if (!fits(row, this.chart.rows) || !fits(col, this.chart.cols)) throw new Error("a cell is off the board");
    return row * this.chart.cols + col;
  }

  cellOf(index) {
    return [Math.floor(index / this.chart.cols), index % this.chart.cols];
  }

  makeLocal(reason) {
    if (!this.reasons.includes(reason)) this.reasons.push(reason);
  }

  travel(source, target, name) {
    if (!source.length) return refuse(`no-${name}`, `There is nothing to ${name}.`);
    target.push(this.position);
    return this.arrive(source.pop());
  }

  commit(position) {
    if (same(position, this.position)) return;
    this.past.push(this.position);
    this.future = [];
    this.arrive(position);
  }

  arrive(position) {
    this.position = position;
    this.solved = this.isSolution(position);
  }

  /** As the reference engine's `state()`. */
  state() {
    return {
      ...this.ownState(),
      focus: this.cellOf(this.focus),
      solved: this.solved,
      local_reasons: [...this.reasons],
      can_undo: this.past.length > 0 && !this.solved,
      can_redo: this.future.length > 0 && !this.solved,
    };
  }
}
