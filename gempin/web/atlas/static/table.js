// The screen on which a chart is played against the clock.

import { formatTime, html } from "../../common/static/dom.js";
import { plural, same } from "../../common/static/engine/play.js";
import { Hint } from "../../common/static/hint.js";
import { hintLegend } from "../../common/static/legend.js";
import { choicePanel, closePanel, openPanel, panelIsOpen } from "../../common/static/panels.js";
import { Attempt } from "./attempt.js";
import { isEmbedded, linkAway } from "./embedding.js";
import { Playing } from "./playing.js";
import { Result } from "./result.js";
import { copyLine, lineOf } from "./sharing.js";
import { canSign, Signing } from "./signing.js";
import { Status } from "./status.js";
import { entryOf, reducedMotion, setSound, soundIsOn } from "./storage.js";

const TICK = 200;
const SAVE_EVERY = 2000;
const APPLAUSE = 900;

export class Table extends Playing {
  constructor(card, ui, site, { next, playAgain, help }) {
    const attempt = new Attempt(card, ui.Game, site.served, () => this.left || this.show());
    super(ui, attempt.game);
    Object.assign(this, { card, site, next, playAgain, attempt });
    this.keys = { p: () => this.checkpoint(), h: site.served && (() => this.askForHint()) };
    this.status = new Status(attempt, ui);
    this.soundSwitch = this.tool("♪", () => setSound(!soundIsOn()), { role: "switch", "aria-label": "Sound" });
    const frameButtons = [this.soundSwitch, this.tool("?", help, { "aria-label": "Help" })];
    if (isEmbedded) this.status.element.append(html("div", { class: "frame-buttons" }, frameButtons));
    this.signing = new Signing(card);
    this.undo = this.tool("Undo", () => this.play(["undo"]));
    this.redo = this.tool("Redo", () => this.play(["redo"]));
    this.flag = this.tool("⚑", () => this.checkpoint(), { class: "flag", "aria-label": "Checkpoint" });
    this.whilePlaying = [this.flag, ...this.own.extra, site.served && this.reply("Hint", () => this.askForHint())];
    this.element = html(
      "section",
      { class: "table" },
      this.status.element,
      html("div", { class: "stage" }, this.board.element),
      html(
        "div",
        { class: "tools" },
        this.own.main,
        html("div", { class: "row" }, this.undo, this.redo, this.whilePlaying),
      ),
      this.talk.element,
    );
    this.timers = [
      setInterval(() => this.status.tick(this.result?.setback), TICK),
      setInterval(() => {
        attempt.saveTime();
        attempt.settleDoubt();
      }, SAVE_EVERY),
    ];
    this.show();
  }

  leave() {
    super.leave();
    this.attempt.saveTime();
    this.timers.forEach(clearInterval);
  }

  makeMove(move) {
    const refusal = this.attempt.play(move);
    if (!refusal && this.game.solved) this.celebrate();
    return refusal;
  }

  /** Closes a hint, or else leaves. */
  escape() {
    if (!this.hint) return isEmbedded || this.leaveFor(`#${this.ui.name}`);
    this.hint = null;
    this.show();
  }

  /** Unless that would skip the result, or cost a record unasked. */
  leaveFor(hash) {
    const { attempt, game } = this;
    const leave = () => {
      location.hash = hash;
    };
    if (this.result && !this.result.seen) this.result.open();
    else if (game.solved || attempt.localReason) leave();
    else {
      const text = "Your clock has started. The board is kept, but if you leave, you cannot set a public record on it.";
      choicePanel("Leave this chart?", text, ["Stay"], ["Leave", leave]);
    }
  }

  checkpoint() {
    const { game, ui } = this;
    const set = () => this.play(["checkpoint"]) && this.say("Checkpoint set. ⚑ takes you back to it.");
    if (game.solved) return;
    if (!game.checkpoint || same(game.checkpoint, game.position)) set();
    else {
      const [lost, gained] = [surplus(ui, game.position, game.checkpoint), surplus(ui, game.checkpoint, game.position)];
      const effects = [lost && `takes away ${lost}`, gained && `brings back ${gained}`].filter(Boolean);
      const text = `Going back ${effects.join(", and ") || "changes nothing"}. Undo reverses that.`;
      const back = () => this.play(["go-back"]);
      choicePanel("Checkpoint", text, ["Go back to it", back], ["Set it here", set], ["Cancel"]);
    }
  }

  hintActions() {
    const hide = () => {
      this.hint = null;
    };
    const key = () => openPanel("key", "The signs of a hint", hintLegend(this.ui));
    const leading = this.hint.actions((move) => {
      hide();
      this.play(move);
    });
    return [...leading, leading.length > 0 && ["Key", key], ["Hide", hide]].filter(Boolean);
  }

  async askForHint() {
    const { game } = this;
    if (game.solved || this.asking) return;
    if (this.hint) {
      this.hintActions()[0][1]();
      return;
    }
    const asked = game.position;
    this.asking = true;
    this.say("Looking for a hint…");
    try {
      const reply = await this.attempt.step();
      if (this.left) return;
      if (reply.kind === "timeout") this.say("The server found no hint in time. That costs you nothing.", "warning");
      else if (!this.play(["hint"])) return;
      else if (!same(game.position, asked)) this.say("The board changed while the hint was on its way. Ask again.");
      else {
        this.overlay = {};
        this.hint = new Hint(reply, game, this.ui);
        this.show();
      }
    } catch (error) {
      this.say(`No hint: ${error.message}`, "warning");
      this.attempt.settleDoubt();
    } finally {
      this.asking = false;
    }
  }

  copyFirstTime() {
    const { first, verdict } = entryOf(this.card.chart);
    // An older version of the site did not note how a time was set.
    const aids = Array.isArray(first.aids) ? first.aids : verdict?.verified ? [] : ["unknown"];
    const copied = html("p", { class: "copied", role: "status" });
    openPanel("share", "Your first time", copied);
    copyLine(lineOf(this.site, this.card, { ...first, aids }), copied);
  }

  celebrate() {
    const { attempt, ui, signing, next, playAgain } = this;
    this.result = new Result(attempt, ui, {
      site: this.site,
      signing,
      next: next(),
      playAgain,
      changed: () => this.left || this.show(),
    });
    const pause = reducedMotion(ui.name) ? 0 : APPLAUSE;
    this.timers.push(setTimeout(() => panelIsOpen() || this.result.seen || this.result.open(), pause));
  }

  show() {
    const { game } = this;
    if (!this.hint?.stands) this.hint = null;
    super.show();
    const { can_undo, can_redo } = game.state();
    this.undo.setAttribute("aria-disabled", !can_undo);
    this.redo.setAttribute("aria-disabled", !can_redo);
    for (const tool of this.whilePlaying.filter(Boolean)) tool.setAttribute("aria-disabled", game.solved);
    this.soundSwitch.setAttribute("aria-checked", soundIsOn());
    this.flag.classList.toggle("set", Boolean(game.checkpoint));
    this.result?.show();
    this.signing.show();
    this.status.show(this.result?.setback);
  }

  /** What there is to say just now, and the replies to it. */
  words() {
    const { game, hint, remark } = this;
    const own = this.own.talk();
    const lines = [...new Set([remark?.text, ...own.lines])];
    const sign = canSign(this.card) && ["Sign your time", () => this.signing.open()];
    const share = entryOf(this.card.chart).first && ["Copy my first time", () => this.copyFirstTime()];
    if (game.solved && this.result) {
      const show = ["Show the result", () => this.result.open()];
      return { lines: ["Solved!", ...lines], actions: [show, !this.attempt.isFirst && share] };
    }
    if (game.solved)
      return { lines: ["Solved in another tab.", ...lines], actions: [["Play again", this.playAgain], sign, share] };
    if (hint) {
      const technique = hint.technique && [" · ", this.techniqueName(hint.technique)];
      const heading = html("p", { class: "heading" }, `Hint, ${hint.count}`, technique);
      const asides = lines.map((line) => line && html("p", { class: "aside" }, line));
      return { lines: [...asides, hint.text, heading], tone: hint.tone, actions: this.hintActions() };
    }
    const [spare] = entryOf(this.card.chart).spares ?? [];
    const swap = () => {
      this.attempt.takeSpare();
      this.playAgain();
    };
    const offer =
      spare &&
      `A loaded file had this chart too. Other board swaps yours for the one at ${formatTime(spare.millis, false)}.`;
    return {
      lines: lines.some(Boolean) ? lines : [own.status, offer],
      tone: remark?.tone ?? own.tone,
      actions: [...own.actions, sign, spare && ["Other board", swap], !game.past.length && share],
    };
  }

  techniqueName(technique) {
    if (technique === "noted") return "from your notes";
    const lesson = technique === "contradiction" ? "what-if" : technique;
    // Both games have what-ifs.
    const link = `#learn-${lesson === "what-if" ? `${this.ui.name}-` : ""}${lesson}`;
    return html("a", { ...linkAway(link), title: "Its lesson" }, this.site.games[this.ui.name].techniques[lesson]);
  }

  /** Storage has changed: in another tab, by a loaded file, or by the server's answer. */
  refresh() {
    if (this.attempt.followStorage()) this.forgetTheBoard();
    this.show();
  }

  solvedElsewhere(solve) {
    if (solve.code !== this.card.chart.code || this.game.solved) return;
    this.attempt.takeSolve(solve);
    this.forgetTheBoard();
    this.show();
  }

  /** The board has been replaced, so what was said of it, or asked about it, no longer holds. */
  forgetTheBoard() {
    Object.assign(this, { overlay: {}, remark: null });
    if (document.querySelector("dialog.confirm")) closePanel();
  }
}

/** What one position has that another lacks, such as "2 gems and 1 note". */
function surplus(ui, position, other) {
  const known = new Set(ui.countables(other).map((thing) => JSON.stringify(thing)));
  const counts = new Map();
  for (const thing of ui.countables(position)) {
    if (!known.has(JSON.stringify(thing))) counts.set(thing[0], (counts.get(thing[0]) ?? 0) + 1);
  }
  return new Intl.ListFormat("en-GB").format([...counts].map(([noun, count]) => plural(count, noun)));
}
