// @ts-nocheck
// The workbench's screen: the drawing, its history, and the parts that show it.

import { notify, rewrite, tool } from "../../common/static/page.js";
import { html } from "../../npm/board/dom.js";
import { same } from "../../npm/engine/helpers.js";
import { Canvas } from "./canvas.js";
import { Choices } from "./choices.js";
import { bareText, penOf, textOf } from "./drawing.js";
import { Findings } from "./findings.js";
import { Input } from "./input.js";
import { symmetriesOf } from "./points.js";
import { Question } from "./server.js";
import { Settings } from "./settings.js";
import { Spares } from "./spares.js";
import { Walk } from "./steps.js";
import { discard, isStillInFile } from "./storage.js";
import { plainScene, sceneOf } from "./views.js";
import { refill } from "./widgets.js";

const BLINK_MILLIS = 150;
const NOT_KEPT = "Your browser is not keeping this drawing, so save or copy it before you leave the page.";

export class Workbench {
  /** `changed` is called after each change to what is kept. */
  constructor(setup, keeper, changed) {
    Object.assign(this, { setup, keeper, changed });
    this.view = { kind: "facts" };
    this.analysis = new Question("analysis", () => this.show());
    this.walk = new Walk(() => this.show());
    this.spares = new Spares(this);
    this.choices = new Choices(this);
    this.findings = new Findings(this);
    this.settings = new Settings(this);
    this.tools = html("div", { class: "row palette" });
    this.banner = html("p", { class: "banner", role: "status" });
    this.stage = html("div", { class: "stage" });
    this.element = html(
      "div",
      { class: "bench" },
      html("section", { class: "work", "aria-label": "Drawing" }, this.tools, this.stage, this.choices.element),
      html("div", { class: "side" }, this.settings.element, this.findings.element),
    );
  }

  get report() {
    return this.analysis.answer;
  }

  /** The fix that the board shows in place of the drawing, if it does. */
  get previewed() {
    return this.view.kind === "fix" ? this.report.fixes[this.view.order] : null;
  }

  /** Changes of one `run`, such as the letters of a title, are one step to undo. */
  change(drawing, run) {
    if (this.previewed) this.view = { kind: "facts" };
    if (!same(drawing, this.drawing)) {
      if (!run || run !== this.run) this.past.push(this.drawing);
      Object.assign(this, { drawing, run, future: [] });
    }
    this.arrive();
  }

  /** Takes up another drawing, with its own history and its own standing with the file. The last one stays kept. */
  open({
    key,
    drawing,
    past = [],
    future = [],
    symmetry = "",
    openedText = textOf(drawing),
    savedText,
    savedTo,
    stamp,
    place,
  }) {
    this.keeper.startAfresh();
    Object.assign(this, { drawing, past, future, symmetry, openedText, savedText, savedTo, stamp, place, run: null });
    this.arrive();
    if (key && this.isKept) discard(key);
    this.canvas.focus();
  }

  /** Whether the file, as last heard of, holds this drawing. */
  get isInFile() {
    return textOf(this.drawing) === this.savedText && isStillInFile(this, this.setup);
  }

  travel(source, target) {
    if (!source.length) return;
    target.push(this.drawing);
    Object.assign(this, { drawing: source.pop(), run: null });
    this.arrive();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /** After any change. The board is drawn at once, and the analysis follows. */
  arrive() {
    const { drawing } = this;
    const shape = [drawing.game, drawing.rows, drawing.cols].join();
    if (shape !== this.shape) {
      const hadFocus = this.stage.contains(document.activeElement);
      Object.assign(this, { shape, scene: null });
      this.hand = new Input(this, this.hand);
      this.canvas = new Canvas(drawing, this.hand.gestures());
      this.stage.replaceChildren(this.canvas.element, this.banner);
      if (hadFocus) this.canvas.focus();
      if (!symmetriesOf(drawing).includes(this.symmetry)) this.symmetry = "";
    }
    const text = bareText(drawing);
    if (text !== this.analysed) {
      this.analysed = text;
      this.walk.drop();
      if (this.view.kind !== "clues") this.view = { kind: "facts" };
      this.analysis.ask({ text });
      clearTimeout(this.wiping);
      this.wiping = setTimeout(() => this.wipe(), BLINK_MILLIS);
    }
    this.keep();
    this.show();
  }

  keep() {
    const wasKept = this.isKept ?? true;
    this.isKept = this.keeper.keep(this);
    if (this.isKept !== wasKept) notify("notice", this.isKept ? "" : NOT_KEPT);
    this.changed(this);
  }

  setView(view) {
    if (view.kind === "steps") this.walk.start(this.drawing, view.number);
    else this.walk.drop();
    this.view = view;
    this.show();
  }

  /** Shows a stroke that is still being made. */
  preview(drawing) {
    this.canvas.show(plainScene(drawing));
  }

  show() {
    this.spares.update();
    rewrite(this.banner, this.previewed && `Preview, not taken yet: ${this.previewed.edits.join(", ")}`);
    // The first facts nearly always come within a blink, and wiping the old ones for so long would only flicker.
    const isWaiting = this.view.kind === "facts" && !this.report.reasoned && !this.report.done && this.scene;
    this.scene = isWaiting ? { drawing: this.drawing, position: this.scene.position } : sceneOf(this);
    this.canvas.show(this.scene);
    this.showTools();
    this.showPointers();
    this.settings.show();
    this.findings.show();
  }

  wipe() {
    if (this.report.reasoned || this.report.done) return;
    this.scene = null;
    this.show();
  }

  showPointers() {
    this.canvas.showPointers(this.hand.selected, this.hand.hovered);
    this.choices.show();
  }

  showTools() {
    const { hand } = this;
    const pen = penOf(this.drawing);
    const control = (label, icon, action, attributes) =>
      tool(this.canvas, [icon, label], action, { "data-key": label, ...attributes });
    const brush = (sign) => {
      const take = () => {
        hand.brush = sign;
        this.showTools();
      };
      const label = sign === null ? "Select" : pen.label(sign);
      return control(label, pen.icon(sign), take, { class: "brush", "aria-pressed": String(hand.brush === sign) });
    };
    refill(
      this.tools,
      pen.brushes.map(brush),
      control("Undo", null, () => this.undo(), { class: "apart", "aria-disabled": !this.past.length }),
      control("Redo", null, () => this.redo(), { "aria-disabled": !this.future.length }),
    );
  }
}
