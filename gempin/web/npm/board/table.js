// The desk with all that a whole game needs: undo, the checkpoint and hints. This is what the element shows.

import { plural, same } from "../engine/helpers.js";
import { Desk } from "./desk.js";
import { html, setAria } from "./dom.js";
import { controlsOf, paragraphs, rulesOf, tableControls } from "./help.js";
import { StagedHint } from "./hint.js";
import { HintRequest } from "./hint-request.js";
import { hintLegend } from "./legend.js";

/** @import {Hint, Move} from "../engine/data.js" */
/** @import {AnyPlay} from "../engine/play.js" */
/** @import {HintProvider} from "../hints.js" */
/** @import {Owner} from "./desk.js" */
/** @import {Children} from "./dom.js" */
/** @import {Action, Words} from "./talk.js" */
/** @import {Cue, View} from "./view.js" */

/**
 * What the page around the table supplies.
 * @typedef {object} Host
 * @property {Owner["panel"]} panel
 * @property {(cue: Cue) => void} cue
 * @property {() => {text?: string, actions: Words["actions"]}} [aside] It is shown while there is nothing else to say.
 * @property {(technique: string) => Children} [techniqueName]
 * @property {boolean} [fillsPage] If so, there is no page around the board to scroll.
 */

export class Table {
  /** @type {HintProvider | null} */
  hints = null;
  /** @type {HintRequest | null} */
  #request = null;
  keys = { p: () => this.#checkpoint(), h: () => this.#askForHint() };
  name = html("div", { class: "game-name" });
  #host;
  #buttons;

  /**
   * @param {View<any>} view
   * @param {AnyPlay} game
   * @param {Host} host
   */
  constructor(view, game, host) {
    this.game = game;
    this.#host = host;
    this.panel = host.panel;
    this.cue = host.cue;
    /** @type {Desk<AnyPlay>} */
    const desk = new Desk(view, game, this, html("div", { class: "top" }, html("slot", { name: "status" }), this.name));
    this.desk = desk;
    desk.sharesPage = !host.fillsPage;
    this.name.append(
      html("b", {}, view.about.title),
      desk.tool("Help", () => this.#help()),
    );
    const undo = desk.tool("Undo", () => desk.play(["undo"]));
    const redo = desk.tool("Redo", () => desk.play(["redo"]));
    const flag = desk.tool("⚑", () => this.#checkpoint(), { class: "flag", "aria-label": "Checkpoint" });
    const hint = desk.reply("Hint", () => this.#askForHint());
    this.#buttons = { undo, redo, flag, hint };
    desk.setButtons([undo, redo, flag, ...desk.tools.extra, hint]);
    desk.closed.addEventListener("abort", () => this.#request?.cancel());
  }

  /** @param {Move} move */
  makeMove(move) {
    return this.game.play(move);
  }

  dismiss() {
    const wasOpen = Boolean(this.desk.hint || this.#request);
    this.#request?.cancel();
    this.#request = null;
    this.desk.hint = null;
    return wasOpen;
  }

  update() {
    const { game, desk } = this;
    const { undo, redo, flag, hint } = this.#buttons;
    if (game.solved || !this.hints) this.dismiss();
    setAria(undo, "disabled", !game.canUndo);
    setAria(redo, "disabled", !game.canRedo);
    for (const tool of [flag, ...desk.tools.extra, hint]) setAria(tool, "disabled", game.solved);
    flag.classList.toggle("set", Boolean(game.checkpoint));
    hint.hidden = !this.hints;
  }

  /** @returns {Words} */
  words() {
    const { hint, remark, tools } = this.desk;
    const own = tools.talk();
    const lines = [...new Set([remark?.text, ...own.lines])].filter(Boolean);
    const aside = this.#host.aside?.() ?? { actions: [] };
    const tone = remark?.tone ?? own.tone;
    if (this.game.solved) return { lines: [aside.text ?? "Solved!", ...lines], actions: aside.actions };
    if (this.#request) {
      /** @type {Action} */
      const cancel = ["Cancel", () => this.dismiss()];
      return { lines: [...lines, ...this.#request.lines], tone, actions: [cancel, ...own.actions] };
    }
    if (hint) {
      const technique = hint.technique && [" · ", this.#techniqueName(hint.technique)];
      const heading = html("p", { class: "heading" }, `Hint, ${hint.count}`, technique);
      const asides = lines.map((line) => html("p", { class: "aside" }, line));
      return { lines: [...asides, hint.text, heading], tone: hint.tone, actions: this.#hintActions(hint) };
    }
    return {
      lines: lines.length ? lines : [own.status, aside.text],
      tone,
      actions: [...own.actions, ...aside.actions],
    };
  }

  /** @param {string} technique */
  #techniqueName(technique) {
    if (technique === "noted") return "from your notes";
    const name = technique === "contradiction" ? "what-if" : technique;
    return this.#host.techniqueName?.(name) ?? this.desk.view.about.techniques[name];
  }

  #help() {
    const { view } = this.desk;
    const controls = controlsOf(view, [...tableControls(view, Boolean(this.hints)), ["Escape", "Close what is open."]]);
    const ending = paragraphs([`${view.about.ending} You cannot lose.`]);
    this.panel.open("help", `How to play ${view.about.title}`, rulesOf(view), ending, controls);
  }

  #checkpoint() {
    const { game, desk } = this;
    const set = () => desk.play(["checkpoint"]) && desk.say("Checkpoint set. ⚑ takes you back to it.");
    if (game.solved) return;
    if (!game.checkpoint || same(game.checkpoint, game.position)) return set();
    const lost = surplus(desk.view, game.position, game.checkpoint);
    const gained = surplus(desk.view, game.checkpoint, game.position);
    const effects = [lost && `takes away ${lost}`, gained && `brings back ${gained}`].filter(Boolean);
    const text = `Going back ${effects.join(", and ") || "changes nothing"}. Undo reverses that.`;
    const back = () => desk.play(["go-back"]);
    this.panel.choose("Checkpoint", text, ["Go back to it", back], ["Set it here", set], ["Cancel"]);
  }

  /** @type {(hint: StagedHint) => Action[]} */
  #hintActions(hint) {
    const { desk, game } = this;
    const leading = hint.actions((move) => {
      const make = () => this.dismiss() && desk.play(move);
      const lost = move[0] === "rewind" && surplus(desk.view, hint.withoutMistakes, game.after(move).position);
      const text = `Besides what is wrong, going back takes away ${lost} that you made since. Undo reverses that.`;
      return lost ? this.panel.choose("Last right board", text, ["Go back to it", make], ["Cancel"]) : make();
    });
    const key = () => this.panel.open("key", "The signs of a hint", hintLegend(this.desk.view));
    if (leading.length) leading.push(["Key", key]);
    return [...leading, ["Hide", () => this.dismiss()]];
  }

  #askForHint(isSecondTry = false) {
    const { game, desk, hints } = this;
    if (!hints || game.solved || this.#request) return;
    if (desk.hint) return this.#hintActions(desk.hint)[0][1]();
    const asked = game.position;
    this.#request = new HintRequest(hints, game, {
      progressed: () => desk.show(),
      answered: (reply) => {
        this.#request = null;
        // A hint belongs to the position that it was asked for.
        if (same(game.position, asked)) this.#showHint(reply);
        else if (isSecondTry) desk.say("The board changed while the hint was on its way. Ask again.");
        else this.#askForHint(true);
        desk.show();
      },
      failed: (cause) => {
        this.#request = null;
        desk.say(`No hint: ${cause}`, "warning");
      },
    });
  }

  /** @param {Hint} reply */
  #showHint(reply) {
    const { game, desk } = this;
    if (reply.kind === "timeout") return desk.say("No hint was found in time. That costs you nothing.", "warning");
    // A reply that cannot be shown throws here, before it has cost anything.
    const hint = new StagedHint(reply, game, desk.view);
    desk.play(["hint"]);
    Object.assign(desk, { overlay: {}, hint });
  }
}

/**
 * What one position has that another lacks, such as "2 gems and 1 note".
 * @type {(view: View<AnyPlay>, position: unknown, other: unknown) => string}
 */
function surplus(view, position, other) {
  const known = new Set(view.countables(other).map((thing) => JSON.stringify(thing)));
  const counts = new Map();
  for (const thing of view.countables(position)) {
    if (!known.has(JSON.stringify(thing))) counts.set(thing.noun, (counts.get(thing.noun) ?? 0) + 1);
  }
  return new Intl.ListFormat("en-GB").format([...counts].map(([noun, count]) => plural(count, noun)));
}
