// One hint, given in stages: where to look, then why, then drawn for the player.
// It belongs to the position that it was asked for, and stands only while the board differs by its own marks.

const FINISH = { step: "Draw it for me", mistake: "Take it back" };

export class Hint {
  /** `reply` is the server's. */
  constructor(reply, game, ui) {
    Object.assign(this, { reply, game, ui, stage: 0, caseShown: -1, depth: game.past.length });
    this.notes = this.marks(reply.notes);
    this.targets = this.indexes(reply.targets);
    /** For a mistake, the moves that take back each wrong piece and note. */
    this.erasures = (reply.wrong ?? []).map(({ cells, note }) => (note ? ["rub-out", [note]] : ["clear", cells[0]]));
    this.grounds = ui.entries(game.position);
    this.stages = reply.kind === "step" ? this.stepStages(reply.step) : this.faultStages(reply.steps);
  }

  indexes(cells) {
    return cells.map((cell) => this.game.indexOf(cell));
  }

  marks(given) {
    return given.map((mark) => this.game.readMark(mark));
  }

  stageOf(step, more) {
    const { text, technique, cases = [] } = step;
    return {
      text,
      technique,
      cases,
      hinted: this.indexes(step.cells),
      subject: this.indexes(step.focus),
      suggested: this.marks(step.marks),
      ...more,
    };
  }

  stepStages(step) {
    const why = this.stageOf(step);
    const text = step.chain
      ? "Nothing follows directly. Try supposing something where the board is lit."
      : `Look at ${this.ui.placeOf(this.game, why.subject)}. Something follows there.`;
    const where = { text, technique: step.technique, subject: why.subject, next: "Why?" };
    return [where, ...this.chainStages(step, []), why];
  }

  /** `supposed` holds the marks of the what-if that this step is part of. */
  chainStages(step, supposed) {
    if (!step.chain) return [];
    const mark = this.game.readMark(step.suppose);
    let inside = [...supposed, mark];
    const text = `Suppose ${this.ui.nameOf(this.game, mark)}.`;
    const stages = [{ text, technique: step.technique, subject: this.indexes(step.focus), supposed: inside }];
    for (const inner of step.chain) {
      const stage = this.stageOf(inner, { supposed: inside, isSupposed: true });
      stages.push(...this.chainStages(inner, inside), { ...stage, text: `Then: ${stage.text}` });
      inside = [...inside, ...stage.suggested];
    }
    return stages;
  }

  /** The first stage says it all in short. The others are for a player who asks why. */
  faultStages(steps) {
    const { text, cells, kind, wrong = [] } = this.reply;
    const mistaken = this.indexes(wrong.flatMap((each) => each.cells));
    const wrongNotes = this.marks(wrong.map(({ note }) => note).filter(Boolean));
    const technique = steps.at(-1)?.technique;
    const first = { text, technique, hinted: this.indexes(cells), mistaken, wrongNotes, next: "Why?" };
    if (kind !== "mistake") return [first];
    const reasons = steps.flatMap((step, order) => {
      const earlier = steps.slice(0, order).flatMap((each) => this.marks(each.marks));
      return [...this.chainStages(step, []), this.stageOf(step)].map((stage) => ({ ...stage, earlier }));
    });
    return [first, ...reasons];
  }

  get tone() {
    return this.reply.kind === "step" ? "hint" : "mistake";
  }

  get isWhyWrong() {
    return this.reply.kind === "mistake" && this.stage > 0;
  }

  get isLast() {
    return this.stage === this.stages.length - 1;
  }

  /** What the board shows. With a `position`, it shows that in place of its own. */
  get overlay() {
    // The reasons rest on what is right, so every mistake is left out of their pictures.
    const erased = (game, move) => game.after(move);
    const position = this.isWhyWrong ? this.erasures.reduce(erased, this.game).position : undefined;
    const stage = { ...this.stages[this.stage], position };
    const shown = stage.cases?.[this.caseShown];
    if (!shown) return stage;
    const cells = this.indexes(shown.cells);
    const suggested = [...(shown.holds ?? "")].map((may, order) => ({ cell: cells[order], may }));
    const stranded = shown.strands && this.indexes([shown.strands]);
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
    const { text, cases } = this.stages[this.stage];
    const shown = cases?.[this.caseShown];
    const mistakes = this.erasures.length > 1 ? `the ${this.erasures.length} wrong marks` : "the mistake";
    if (!shown) return this.isWhyWrong && this.stage === 1 ? `Without ${mistakes}: ${text}` : text;
    return `Possibility ${this.caseShown + 1} of ${cases.length}.${shown.strands ? " It strands the crossed pane." : ""}`;
  }

  /** False once the player has made its marks, or has changed anything else that it could rest on. */
  get stands() {
    const { game, ui, notes, targets, grounds } = this;
    const isStep = this.reply.kind === "step";
    const own = isStep ? ui.entriesOf(notes, targets) : new Map();
    const now = ui.entries(game.position);
    const fits = (key) => now.get(key) === grounds.get(key) || (own.has(key) && now.get(key) === own.get(key));
    const isMade = isStep && notes.every((mark) => ui.shows(game, mark)) && ui.isFilled(game, targets);
    return !game.solved && !isMade && [...grounds.keys(), ...now.keys()].every(fits);
  }

  /** The one that acts on it. */
  get move() {
    const { kind, notes, targets } = this.reply;
    return kind === "mistake" ? this.erasures[0] : ["follow", notes, targets];
  }

  turn(stages) {
    this.stage += stages;
    this.caseShown = -1;
  }

  /** Each is [label, action]. The first leads on. `make` makes a move for the player, where that is offered. */
  actions(make) {
    const { next = "Next", cases = [] } = this.stages[this.stage];
    const nextCase = () => {
      this.caseShown = ((this.caseShown + 2) % (cases.length + 1)) - 1;
    };
    const { kind, rewind } = this.reply;
    const mayAct = make && FINISH[kind] && (this.isLast || (kind === "mistake" && !this.stage));
    // One step back from a lone mistake is the same as taking it back.
    const mayRewind = mayAct && !this.stage && rewind > 0 && (rewind > 1 || this.erasures.length > 1);
    return [
      !this.isLast && [next, () => this.turn(1)],
      mayAct && [FINISH[kind], () => make(this.move)],
      // Changes to a draft may have added undo steps since.
      mayRewind && [
        "Last right board",
        () => make(["rewind", Math.max(1, rewind + this.game.past.length - this.depth)]),
      ],
      cases.length > 0 && ["Show each", nextCase],
      this.stage > 0 && ["Back", () => this.turn(-1)],
    ].filter(Boolean);
  }
}
