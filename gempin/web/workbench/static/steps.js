// @ts-nocheck
// The solve so far, one picture at a time.

import { announce } from "../../common/static/page.js";
import { StagedHint } from "../../npm/board/hint.js";
import { gameOf } from "./canvas.js";
import { bareText, penOf } from "./drawing.js";
import { Question } from "./server.js";

export class Walk {
  constructor(changed) {
    this.changed = changed;
    this.question = new Question("steps", () => {
      this.stages = stagesOf(this.drawing, this.question.answer.steps ?? []);
      this.at = this.firstStageOf(this.opensAt);
      changed();
    });
  }

  firstStageOf(number) {
    return Math.max(
      0,
      this.stages.findIndex((stage) => stage.number === number),
    );
  }

  /** At the step with this number. */
  start(drawing, number = 1) {
    if (drawing === this.drawing && this.stages.length) return this.go(this.firstStageOf(number), -1);
    Object.assign(this, { drawing, stages: [], at: 0, opensAt: number, caseShown: -1 });
    this.question.ask({ text: bareText(drawing) });
  }

  drop() {
    this.question.drop();
    this.stages = [];
  }

  get stage() {
    return this.stages[this.at];
  }

  /** The atlas's hint for this step, turned to this stage. */
  get hint() {
    return this.stage && Object.assign(this.stage.hint, { stage: this.stage.order, caseShown: this.caseShown });
  }

  canTurn(by) {
    return this.at + by in this.stages;
  }

  turn(by) {
    if (this.canTurn(by)) this.go(this.at + by, -1);
  }

  /** Goes round the possibilities that the step weighs, and back to the step. */
  nextCase() {
    this.go(this.at, this.caseShown + 1 < this.stage.cases.length ? this.caseShown + 1 : -1);
  }

  go(at, caseShown) {
    Object.assign(this, { at, caseShown });
    announce(this.hint.text);
    this.changed();
  }
}

/** Those of the atlas's hints, less the first, which only says where to look. Each has the marks drawn before it. */
function stagesOf(drawing, steps) {
  const game = gameOf(drawing);
  const marks = steps.map((step) => step.marks.map((mark) => game.readMark(mark)));
  return steps.flatMap((step, before) => {
    const hint = StagedHint.ofStep(step, game, penOf(drawing).ui);
    const shared = { hint, number: before + 1, technique: step.technique, earlier: marks.slice(0, before).flat() };
    return hint.stages.map(({ cases = [] }, order) => ({ ...shared, order, cases })).slice(1);
  });
}
