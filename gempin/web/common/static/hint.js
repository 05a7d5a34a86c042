// One hint, given in stages: where to look, then why, then drawn for the player. It stays until it is acted on.

const FINISH = { step: "Draw it for me", mistake: "Take it back" };

export class Hint {
  /** `reply` is the server's. */
  constructor(reply, game, ui) {
    Object.assign(this, { reply, game, ui, stage: 0, caseShown: -1 });
    this.notes = reply.notes.map((mark) => game.readMark(mark));
    this.targets = this.indexes(reply.targets);
    this.wrong = ui.contents(game, this.targets);
    this.stages = reply.kind === "step" ? this.stepStages(reply.step) : [this.faultStage()];
    if (reply.kind === "mistake" && reply.step?.chain)
      this.stages.push(...this.chainStages(reply.step, []), this.stages[0]);
  }

  indexes(cells) {
    return cells.map((cell) => this.game.indexOf(cell));
  }

  stageOf(step, more) {
    const marks = step.marks.map((mark) => this.game.readMark(mark));
    const { text, cases = [] } = step;
    return {
      text,
      cases,
      hinted: this.indexes(step.cells),
      subject: this.indexes(step.focus),
      suggested: marks,
      ...more,
    };
  }

  stepStages(step) {
    const why = this.stageOf(step);
    const text = step.chain
      ? "Nothing follows directly. Try supposing something where the board is lit."
      : `Look at ${this.ui.placeOf(this.game, why.subject)}. Something follows there.`;
    return [{ text, subject: why.subject, next: "Why?" }, ...this.chainStages(step, []), why];
  }

  /** `supposed` holds the marks of the what-if that this step is part of. */
  chainStages(step, supposed) {
    if (!step.chain) return [];
    const mark = this.game.readMark(step.suppose);
    let inside = [...supposed, mark];
    const text = `Suppose ${this.ui.nameOf(this.game, mark)}.`;
    const stages = [{ text, subject: this.indexes(step.focus), supposed: inside }];
    for (const inner of step.chain) {
      const stage = this.stageOf(inner, { supposed: inside, isSupposed: true });
      stages.push(...this.chainStages(inner, inside), { ...stage, text: `Then: ${stage.text}` });
      inside = [...inside, ...stage.suggested];
    }
    return stages;
  }

  faultStage() {
    const mistaken = this.targets.length ? this.targets : this.notes.flatMap((note) => note.seam ?? [note.cell]);
    return {
      text: this.reply.text,
      hinted: this.indexes(this.reply.cells),
      mistaken,
      wrongNotes: this.notes,
      next: "Why?",
    };
  }

  get tone() {
    return this.reply.kind === "step" ? "hint" : "mistake";
  }

  get isLast() {
    return this.stage === this.stages.length - 1;
  }

  /** What the board shows. */
  get overlay() {
    const stage = this.stages[this.stage];
    const shown = stage.cases?.[this.caseShown];
    if (!shown) return stage;
    const cells = this.indexes(shown.cells);
    const suggested = [...(shown.holds ?? "")].map((may, order) => ({ cell: cells[order], may }));
    const stranded = shown.strands && this.indexes([shown.strands]);
    return { supposed: stage.supposed, case: cells, stranded, suggested, isSupposed: true };
  }

  get text() {
    const { text, cases } = this.stages[this.stage];
    const shown = cases?.[this.caseShown];
    if (!shown) return text;
    return `Possibility ${this.caseShown + 1} of ${cases.length}.${shown.strands ? " It strands the crossed pane." : ""}`;
  }

  /** Whether the player has made its marks, or taken the mistake back. */
  get isDone() {
    const { game, ui, notes, targets } = this;
    if (this.reply.kind === "step") return notes.every((mark) => ui.shows(game, mark)) && ui.isFilled(game, targets);
    if (this.reply.kind !== "mistake") return true;
    return notes.length ? !ui.shows(game, notes[0]) : ui.contents(game, targets) !== this.wrong;
  }

  get moves() {
    const { kind, notes, targets } = this.reply;
    if (kind === "mistake") return [notes.length ? ["rub-out", notes] : ["clear", targets[0]]];
    return [["draw", notes], ...this.ui.placingMoves(targets)];
  }

  turn(stages) {
    this.stage += stages;
    this.caseShown = -1;
  }

  /** Each is [label, action]. The first leads on. */
  actions({ follow, dismiss }) {
    const { next = "Next", cases = [] } = this.stages[this.stage];
    const nextCase = () => {
      this.caseShown = ((this.caseShown + 2) % (cases.length + 1)) - 1;
    };
    const finish = FINISH[this.reply.kind];
    return [
      this.isLast ? finish && [finish, follow] : [next, () => this.turn(1)],
      cases.length > 0 && ["Show each", nextCase],
      this.stage > 1 && ["Back", () => this.turn(-1)],
      this.stage < 2 && ["Hide", dismiss],
    ].filter(Boolean);
  }
}
