// @ts-nocheck
// One position of a lesson, on the usual board. Each mark is judged by the position's table of verdicts, and only a
// right one stays. Nothing here is timed or sent.

import { panel } from "../../common/static/panels.js";
import { Desk } from "../../npm/board/desk.js";
import { html } from "../../npm/board/dom.js";
import { StagedHint } from "../../npm/board/hint.js";
import { hintLegend } from "../../npm/board/legend.js";
import { cluesFromCode } from "../../npm/engine/codes.js";
import { sound } from "./sound.js";

const UNFORCED = "That does hold, but this lesson's idea does not show it. Mark only what the idea gives.";

export function gameAt(ui, { code, log }) {
  const game = new ui.Play(cluesFromCode(code));
  for (const move of log) game.play(move);
  return Object.assign(game, { past: [], focus: new ui.Play(game.chart).focus });
}

/** It owns its desk, as the element's table does. */
export class Exercise {
  /** `onward` is the [label, action] that leads on once it is done. `log` has the moves so far, and `moved` hears more. */
  constructor(ui, lesson, order, { onward, solved, reread, log, moved }) {
    const position = lesson.positions[order];
    const game = gameAt(ui, position);
    Object.assign(this, { ui, game, lesson, position, onward, solved, moved, title: lesson.title });
    this.start = game.position;
    game.log = [];
    for (const move of log) game.play(move);
    Object.assign(this, { panel, cue: sound, escape: reread, keys: { h: () => this.showMe(), r: () => {} } });
    const count = lesson.positions.length > 1 && ` · ${order + 1} of ${lesson.positions.length}`;
    const heading = html("div", { class: "status" }, html("h1", { class: "lesson-title" }, lesson.title, count));
    const desk = new Desk(ui, game, this, heading);
    Object.assign(this, { desk, element: desk.element });
    desk.setButtons([
      desk.tool("Undo", () => desk.play(["undo"])),
      desk.tool("The idea", reread),
      desk.tool("Key", () => panel.open("key", "What the signs mean", hintLegend(ui))),
      desk.reply("Show me", () => this.showMe()),
    ]);
    if (position.tool) ui.takeUp(desk, position.tool);
    desk.show();
  }

  focus() {
    this.desk.focus();
  }

  key(event) {
    this.desk.key(event);
  }

  leave() {
    this.desk.close();
  }

  /** A lesson about one technique asks for one mark. The others go on to the end of the chart. */
  get asksOneMark() {
    return Boolean(this.lesson.example);
  }

  get isDone() {
    return this.game.solved || Boolean(this.praise);
  }

  makeMove(move) {
    const { game, ui, position } = this;
    const ahead = game.after(move);
    // By keys, a link is reached through a wall. So a wall that cannot stay turns into a link at the next press.
    const isRepeat = move[0] === "press" && this.refused === JSON.stringify([move, game.focus]);
    const retried = isRepeat && ui.secondPress?.(game, ahead.position);
    const tried = ui.newMarks(game, (retried ? game.after(retried) : ahead).position);
    const verdicts = tried.map((key) => position.verdicts[key]).filter(Boolean);
    const [wrong, right] = ["wrong", "right"].map((kind) => verdicts.find(([own]) => own === kind));
    const isEarly = verdicts.length > 0 && !right && !this.isDone;
    this.refused = null;
    if (wrong || isEarly) {
      this.refused = !retried && JSON.stringify([move, game.focus]);
      const isOnTheWay = move[0] === "press" && !retried && ui.secondPress?.(game, ahead.position);
      if (isOnTheWay && this.desk.pencil !== "wall") return { message: "Press it again for a link.", tone: "" };
      // The panes of a refused relic would be in the way of the next try.
      if (ui.endsStroke(game.position, ahead.position)) game.play(["press", "Delete", false]);
      const other = this.asksOneMark && tried.length === 1 && this.rightToolFor(tried[0]);
      if (other) return { message: `Right place, but another mark. Choose ${other}, and tap it again.`, tone: "" };
      return { message: wrong ? `No. ${ui.brokenRule?.(ahead) ?? position.texts[wrong[1]]}` : UNFORCED };
    }
    if (ui.losesMarks(this.start, ahead.position) && !right) {
      return { message: "What was on the board at the start is right, and stays." };
    }
    const refusal = game.play(retried || move);
    if (right && this.asksOneMark) this.praise ??= position.texts[right[1]];
    if (this.isDone) this.solved();
    else this.moved(game.log);
    return refusal;
  }

  /** The tool whose mark the lesson's idea gives at the place of this one, if it gives any. */
  rightToolFor(key) {
    const isRight = ([sign]) => this.position.verdicts[`${key.split(" ")[0]} ${sign}`]?.[0] === "right";
    return Object.entries(this.ui.toolNames).find(isRight)?.[1];
  }

  /** The first step whose marks are not all on the board. Every mark there is true, so it holds. */
  showMe() {
    const { game, ui, desk } = this;
    if (desk.hint) return desk.hint.isLast || desk.hint.turn(1);
    const step = this.position.steps.find((each) => this.missing(each).length);
    if (this.isDone) return;
    if (step) desk.hint = StagedHint.ofStep(step, game, ui);
    else desk.say("Your notes have settled it all. Place what they show.");
  }

  /** A technique's own lesson asks for the very mark. In a whole chart, what is plain from a placed piece will do. */
  missing(step) {
    const { game, ui } = this;
    const isKnown = (!this.asksOneMark && ui.knows) || ui.shows;
    return step.marks.map((mark) => game.readMark(mark)).filter((mark) => !isKnown(game, mark));
  }

  /** For the last stage of a hint. */
  stillToDraw() {
    const { step } = this.desk.hint.reply;
    const missing = this.missing(step);
    if (this.asksOneMark && !this.position.tool) return "Now place it: drag across its panes, or tap them.";
    if (missing.length < step.marks.length) {
      return `You have part of that. Still to draw: ${missing.map((mark) => this.ui.nameOf(this.game, mark)).join(", ")}.`;
    }
    const tool = this.ui.toolNames[missing[0].may ?? missing[0].is];
    return this.asksOneMark ? `Now draw it, with ${tool}.` : "Now draw it.";
  }

  dismiss() {
    const wasOpen = Boolean(this.desk.hint);
    this.desk.hint = null;
    return wasOpen;
  }

  update() {
    const { hint } = this.desk;
    if (hint && (this.isDone || !this.missing(hint.reply.step).length)) this.dismiss();
  }

  words() {
    const { hint, remark, tools } = this.desk;
    const own = tools.talk();
    if (this.isDone) {
      const praise = this.asksOneMark ? `Right, because ${this.praise}` : "Solved!";
      return { lines: [remark?.text, praise], tone: "right", actions: [this.onward] };
    }
    if (hint) {
      const heading = html("p", { class: "heading" }, hint.count);
      const lines = [remark?.text, hint.text, hint.isLast && hint.caseShown < 0 && this.stillToDraw(), heading];
      return { lines, tone: "hint", actions: [...hint.actions(null), ["Hide", () => this.dismiss()]] };
    }
    const lines = [...new Set([remark?.text, ...own.lines])].filter(Boolean);
    // A task that says what is missing is true only until something is placed.
    const task =
      this.asksOneMark || !this.ui.newMarks({ ...this.game, position: this.start }, this.game.position).length;
    return {
      lines: lines.length ? lines : [task ? this.position.task : own.status],
      tone: remark?.tone ?? own.tone,
      actions: own.actions,
    };
  }
}
