// A game, as programs see it: every cell is [row, column], and every move is checked and logged.

import { Chart } from "./chart.js";
import { readChart } from "./chart-json.js";
import { Clock } from "./clock.js";
import { ChartError, LogError, MoveError, quote, SaveError } from "./errors.js";
import { GyokuPlay } from "./gyoku.js";
import { conflicts, SIDES, trace } from "./gyoku-rules.js";
import { isInteger, isObject } from "./helpers.js";
import { MarkerPlay } from "./marker.js";
import { lengthInLog, MAX_LOG_LENGTH } from "./moves.js";
import { readSave, writeSave } from "./saves.js";

/** @import {TimeSource} from "./clock.js" */
/** @import {Brush, Cell, Conflict, Hint, Mark, Move, Side, Trace} from "./data.js" */
/** @import {AnyPlay} from "./play.js" */
/** @typedef {{clock?: TimeSource}} GameOptions `clock` gives the time in seconds. */
/**
 * What a move log comes to. It is `aided` if it holds a Check or a hint, and `moves` counts those that took effect.
 * @typedef {{solved: boolean, aided: boolean, moves: number, game: Game}} Replay
 */

/** For the board, which draws from the inside of a game. @internal @type {(game: Game) => AnyPlay} */
export let playOf;

/**
 * One attempt at a chart of either game. Every move returns null, or a refusal if the rules do not allow it.
 * A malformed move, or one of the other game, throws MoveError.
 */
export class Game {
  #chart;
  /** @type {AnyPlay} */
  #play;

  /** The game itself, even through a Proxy, which private fields refuse. @internal */
  unwrapped = () => this;

  /** With this, Vue's `ref()` leaves a game as it is, so that all its methods work. @internal */
  get [Symbol.toStringTag]() {
    return "Game";
  }

  static {
    playOf = (game) => game.#play;
  }

  /**
   * @param {Chart} chart
   * @param {GameOptions} [options]
   */
  constructor(chart, { clock } = {}) {
    if (!(chart instanceof Chart)) {
      throw new TypeError(`expected a Chart, from Chart.fromCode or Chart.fromJSON, not ${quote(chart)}`);
    }
    const [clues] = readChart(chart.toJSON());
    this.#chart = chart;
    this.#play = clues.game === "gyoku" ? new GyokuPlay(clues) : new MarkerPlay(clues);
    this.#play.clock = new Clock(clock);
  }

  /** The chart that is being played. */
  get chart() {
    return this.#chart;
  }

  /** The cell that keys act on. */
  get focus() {
    return this.#play.cellOf(this.#play.focus);
  }

  /** Whether the board is a solution, and so frozen. */
  get solved() {
    return this.#play.solved;
  }

  /** Seconds since the game was made. Solving stops the clock. */
  get elapsed() {
    return this.#play.clock.elapsed;
  }

  /** Whether there is a change to take back. */
  get canUndo() {
    return this.#play.canUndo;
  }

  /** Whether there is an undone change to make again. */
  get canRedo() {
    return this.#play.canRedo;
  }

  /** Why this attempt may not set a public record. */
  get localReasons() {
    return this.#play.localReasons;
  }

  /** Whether this attempt may still set a public record. */
  get recordEligible() {
    return !this.localReasons.length;
  }

  /** Every move that took effect. It can be written as JSON, and `replay` reads that back. */
  get log() {
    return [...this.#play.log];
  }

  /** The board and all else that a move can change, as plain data. */
  state() {
    return this.#play.state();
  }

  /**
   * Makes a move given as an entry of the log.
   * @param {Move} move
   */
  play(move) {
    return this.#play.play(move);
  }

  /**
   * Puts a whole piece on the board, as one undo step.
   * @param {readonly Cell[] | readonly [Cell, "gem" | "stone"]} piece Four panes, or a cell and its circle.
   */
  place(piece) {
    const given = this.chart.game === "gyoku" ? piece : [piece];
    return this.#play.play(["place", ...given]);
  }

  /**
   * A tap or a click on a cell.
   * @param {Cell} cell
   */
  tap(cell) {
    return this.play(["tap", cell]);
  }

  /**
   * One stroke over these cells, in order. It is one undo step.
   * @param {readonly Cell[]} cells
   */
  drag(cells) {
    return this.play(["drag", cells]);
  }

  /**
   * The right click.
   * @param {Cell} cell
   */
  clear(cell) {
    return this.play(["clear", cell]);
  }

  /**
   * A key that the game does not use does nothing.
   * @param {string} key A name of `KeyboardEvent.key`.
   */
  press(key, shift = false) {
    return this.play(["press", key, Boolean(shift)]);
  }

  /** Takes back the last change to the board. */
  undo() {
    return this.play(["undo"]);
  }

  /** Makes the last undone change again. */
  redo() {
    return this.play(["redo"]);
  }

  /** Empties the board. The clock runs on, and undo brings the board back. */
  restart() {
    return this.play(["restart"]);
  }

  /** Remembers the board and the notes, as before a guess. It is no aid. */
  checkpoint() {
    return this.play(["checkpoint"]);
  }

  /** Returns to the checkpoint, as one undo step. */
  goBack() {
    return this.play(["go-back"]);
  }

  /**
   * Returns to the position of so many undo steps ago, as one undo step.
   * @param {number} steps
   */
  rewind(steps) {
    return this.play(["rewind", steps]);
  }

  /**
   * Draws these marks, as one undo step. The rules ignore notes, and they are no aid.
   * @param {readonly Mark[]} marks
   */
  draw(marks) {
    return this.play(["draw", marks]);
  }

  /**
   * Takes these notes away, as one undo step.
   * @param {readonly Mark[]} notes
   */
  rubOut(notes) {
    return this.play(["rub-out", notes]);
  }

  /**
   * Does what a hint asks for, as one undo step. Makes the attempt local-only.
   * @param {Hint} hint
   */
  follow(hint) {
    if (!isObject(hint) || typeof hint.kind !== "string") {
      throw new TypeError(`expected a hint, as Python's Hint.to_dict() gives it, not ${quote(hint)}`);
    }
    const move = this.#play.moveFor(hint);
    if (hint.kind === "mistake") this.play(["hint"]);
    if (move) this.play(move);
  }

  /**
   * Gyokuseki: takes a brush.
   * @param {Brush} brush
   */
  choose(brush) {
    return this.play(["brush", brush]);
  }

  /**
   * Gyokuseki's long press: toggles the note that a cell is empty.
   * @param {Cell} cell
   */
  note(cell) {
    return this.play(["note", cell]);
  }

  /**
   * Gyokuseki: dims a number as done, or lights it again. Like a note, it is an undo step and no aid.
   * @param {Side} side
   * @param {number} index
   */
  dim(side, index) {
    return this.play(["dim", side, index]);
  }

  /**
   * Gyokuseki: the lines that are broken or unfinished. Makes the attempt local-only, even if there are none.
   * @returns {Conflict[]}
   */
  check() {
    this.play(["check"]);
    const play = /** @type {GyokuPlay} */ (this.#play);
    const found = conflicts(play.chart, play.position.marks);
    return found.map((each) => ({ side: null, index: null, ...each, cells: play.cellsOf(each.cells) }));
  }

  /**
   * Gyokuseki: the sightline of the number on this side of a row or column. It is no aid, and no move.
   * @param {Side} side
   * @param {number} index
   * @returns {Trace}
   */
  trace(side, index) {
    const play = this.#play;
    if (!(play instanceof GyokuPlay && SIDES.includes(side) && isInteger(index) && index in play.chart[side])) {
      throw new MoveError(`there is no number at ${quote(side)}, ${quote(index)}`);
    }
    const seen = trace(play.chart, play.position.marks, { side, index });
    return { ...seen, cells: play.cellsOf(seen.cells) };
  }

  /** Unique Marker: frees the panes of the selected relic. */
  lift() {
    return this.play(["lift"]);
  }

  /** Unique Marker: selects no relic. */
  deselect() {
    return this.play(["deselect"]);
  }

  /** The attempt as versioned JSON text, with its history and elapsed time. Python opens it too. */
  save() {
    return writeSave({ chart: this.chart.toJSON(), log: this.log, elapsed: this.elapsed });
  }

  /**
   * Goes on from a save, as a local-only attempt. Throws SaveError if it is damaged or too new.
   * @param {string | object} saved
   * @param {GameOptions} [options]
   */
  static resume(saved, options) {
    const { chart, log, elapsed } = readSave(saved);
    try {
      const game = new Game(Chart.fromJSON(chart), options);
      game.#run(log);
      game.#play.makeLocal("resumed");
      game.#play.clock.elapsed = elapsed;
      return game;
    } catch (error) {
      if (!(error instanceof ChartError || error instanceof LogError)) throw error;
      throw new SaveError(`the save cannot be resumed: ${error.message}`, { cause: error });
    }
  }

  /**
   * Runs a log, which may be untrusted, through a fresh game. Throws LogError if it is malformed.
   * @param {Chart} chart
   * @param {unknown} log
   * @returns {Replay}
   */
  static replay(chart, log) {
    if (!Array.isArray(log)) throw new LogError(`a move log is a list, not ${quote(log)}`);
    if (log.length > MAX_LOG_LENGTH || log.reduce((sum, move) => sum + lengthInLog(move), 0) > MAX_LOG_LENGTH) {
      throw new LogError(`the log is longer than ${MAX_LOG_LENGTH} moves`);
    }
    const game = new Game(chart);
    game.#run(log);
    return { solved: game.solved, aided: game.#play.reasons.length > 0, moves: game.#play.log.length, game };
  }

  /** @param {readonly unknown[]} log */
  #run(log) {
    for (const [order, move] of log.entries()) {
      try {
        this.#play.play(move);
      } catch (error) {
        if (!(error instanceof MoveError)) throw error;
        throw new LogError(`move ${order + 1} of the log: ${error.message}`, { cause: error });
      }
    }
  }
}
