// One hint, given in stages: where to look, then why, then drawn for the player.
// It belongs to the position that it was asked for, and stands only while the board differs by its own marks.

/** @import {Case, Hint, Move, Step} from "../engine/data.js" */
/** @import {AnyPlay} from "../engine/play.js" */
/** @import {Action} from "./talk.js" */
/** @import {HintPicture, View} from "./view.js" */
/** @typedef {HintPicture<unknown> & {text: string, technique?: string, cases?: Case[], next?: string}} Stage */

export class StagedHint {
  stage = 0;
  caseShown = -1;

  /**
   * @param {Hint} reply
   * @param {AnyPlay} game
   * @param {View<any>} view
   */
  constructor(reply, game, view) {
    this.reply = reply;
    this.game = game;
    this.view = view;
    this.depth = game.past.length;
    this.notes = game.readMarks(reply.notes);
    this.targets = game.indexes(reply.targets);
    /** For a mistake, the moves that take back each wrong piece and note. @type {Move[]} */
    this.erasures = reply.wrong.map(({ cells, note }) => (note ? ["rub-out", [note]] : ["clear", cells[0]]));
    this.grounds = view.entries(game.position);
    this.stages = reply.kind === "step" && reply.step ? this.#stepStages(reply.step) : this.#faultStages(reply.steps);
  }

  /** For a step that comes from an explanation. @type {(step: Step, game: AnyPlay, view: View<any>) => StagedHint} */
  static ofStep(step, game, view) {
    const { text, cells, marks: notes } = step;
    const rest = { targets: [], marks: "", steps: [step], wrong: [], rewind: 0 };
    return new StagedHint({ kind: "step", text, cells, notes, step, ...rest }, game, view);
  }

  /** @param {Step} step */
  #stageOf({ text, technique, cases = [], cells, focus, marks }) {
    const { game } = this;
    const picture = { hinted: game.indexes(cells), subject: game.indexes(focus), suggested: game.readMarks(marks) };
    return { text, technique, cases, ...picture };
  }

  /** @type {(step: Step) => Stage[]} */
  #stepStages(step) {
    const why = this.#stageOf(step);
    const text = step.chain
      ? "Nothing follows directly. Try supposing something where the board is lit."
      : `Look at ${this.view.placeOf(this.game, why.subject)}. Something follows there.`;
    const where = { text, technique: step.technique, subject: why.subject, next: "Why?" };
    return [where, ...this.#chainStages(step, []), why];
  }

  /**
   * @param {Step} step
   * @param {unknown[]} supposed The marks of the what-if that this step is part of.
   * @returns {Stage[]}
   */
  #chainStages(step, supposed) {
    if (!step.chain) return [];
    const mark = this.game.readMark(step.suppose);
    let inside = [...supposed, mark];
    const text = `Suppose ${this.view.nameOf(this.game, mark)}.`;
    /** @type {Stage[]} */
    const stages = [{ text, technique: step.technique, subject: this.game.indexes(step.focus), supposed: inside }];
    for (const inner of step.chain) {
      const stage = { ...this.#stageOf(inner), supposed: inside, isSupposed: true };
      stages.push(...this.#chainStages(inner, inside), { ...stage, text: `Then: ${stage.text}` });
      inside = [...inside, ...stage.suggested];
    }
    return stages;
  }

  /**
   * The first stage says it all in short. The others are for a player who asks why.
   * @type {(steps: Step[]) => Stage[]}
   */
  #faultStages(steps) {
    const { game } = this;
    const { text, cells, kind, wrong } = this.reply;
    const mistaken = game.indexes(wrong.flatMap((each) => each.cells));
    const wrongNotes = game.readMarks(wrong.flatMap(({ note }) => note ?? []));
    const technique = steps.at(-1)?.technique;
    const first = { text, technique, hinted: game.indexes(cells), mistaken, wrongNotes, next: "Why?" };
    if (kind !== "mistake") return [first];
    const reasons = steps.flatMap((step, order) => {
      const earlier = steps.slice(0, order).flatMap((each) => game.readMarks(each.marks));
      return [...this.#chainStages(step, []), this.#stageOf(step)].map((stage) => ({ ...stage, earlier }));
    });
    return [first, ...reasons];
  }

  get tone() {
    return this.reply.kind === "step" ? "hint" : "mistake";
  }

  get isWhyWrong() {
    return this.reply.kind === "mistake" && this.stage > 0;
  }

  get withoutMistakes() {
    return this.erasures.reduce((each, move) => each.after(move), this.game).position;
  }

  get isLast() {
    return this.stage === this.stages.length - 1;
  }

  /** @returns {HintPicture<unknown>} */
  get overlay() {
    const { game } = this;
    // The reasons rest on what is right, so every mistake is left out of their pictures.
    const position = this.isWhyWrong ? this.withoutMistakes : undefined;
    const stage = { ...this.stages[this.stage], position };
    const shown = stage.cases?.[this.caseShown];
    if (!shown) return stage;
    const cells = game.indexes(shown.cells);
    const suggested = [...(shown.holds ?? "")].map((may, order) => ({ cell: cells[order], may }));
    const stranded = shown.strands && game.indexes([shown.strands]);
    const { supposed, earlier } = stage;
    return { supposed, earlier, position, case: cells, stranded, suggested, isSupposed: true };
  }

  get technique() {
    return this.stages[this.stage].technique;
  }

  get count() {
    return `${this.stage + 1} of ${this.stages.length}`;
  }

  get text() {
    const { text, cases = [] } = this.stages[this.stage];
    const shown = cases[this.caseShown];
    const mistakes = this.erasures.length > 1 ? `the ${this.erasures.length} wrong marks` : "the mistake";
    if (!shown) return this.isWhyWrong && this.stage === 1 ? `Without ${mistakes}: ${text}` : text;
    return `Possibility ${this.caseShown + 1} of ${cases.length}.${shown.strands ? " It strands the crossed pane." : ""}`;
  }

  /** False once the player has made its marks, or has changed anything else that it could rest on. */
  get stands() {
    const { game, view, notes, targets, grounds } = this;
    const isStep = this.reply.kind === "step";
    const own = isStep ? view.entriesOf(notes, targets) : new Map();
    const now = view.entries(game.position);
    /** @param {unknown} key */
    const isOwn = (key) =>
      own.has(key) && (now.get(key) === own.get(key) || view.isOnTheWay(now.get(key), own.get(key)));
    /** @param {unknown} key */
    const fits = (key) => now.get(key) === grounds.get(key) || isOwn(key);
    const isMade = isStep && notes.every((mark) => view.shows(game, mark)) && view.isFilled(game, targets);
    return !game.solved && !isMade && [...grounds.keys(), ...now.keys()].every(fits);
  }

  /** @param {number} stages */
  turn(stages) {
    this.stage += stages;
    this.caseShown = -1;
  }

  /**
   * The first leads on.
   * @param {((move: Move) => void) | null} make It makes a move for the player, where that is offered.
   */
  actions(make) {
    const { next = "Next", cases = [] } = this.stages[this.stage];
    const { kind, rewind } = this.reply;
    const move = this.game.moveFor(this.reply);
    const opensMistake = kind === "mistake" && !this.stage;
    const nextCase = () => {
      this.caseShown = ((this.caseShown + 2) % (cases.length + 1)) - 1;
    };
    /** @type {Action[]} */
    const actions = [];
    if (!this.isLast) actions.push([next, () => this.turn(1)]);
    if (make && move && (this.isLast || opensMistake)) {
      actions.push([kind === "step" ? "Draw it for me" : "Take it back", () => make(move)]);
    }
    // One step back from a lone mistake is the same as taking it back.
    if (make && opensMistake && rewind > 0 && (rewind > 1 || this.erasures.length > 1)) {
      // Changes to a draft may have added undo steps since.
      const steps = () => Math.max(1, rewind + this.game.past.length - this.depth);
      actions.push(["Last right board", () => make(["rewind", steps()])]);
    }
    if (cases.length) actions.push(["Show each", nextCase]);
    if (this.stage) actions.push(["Back", () => this.turn(-1)]);
    return actions;
  }
}
