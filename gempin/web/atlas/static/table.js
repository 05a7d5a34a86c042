// @ts-nocheck
// The screen on which a chart is played against the clock: the element, and all that the site keeps around it.

import { formatTime, tool } from "../../common/static/page.js";
import { panel } from "../../common/static/panels.js";
import { html, setAria } from "../../npm/board/dom.js";
import "../../npm/element.js";
import { Attempt } from "./attempt.js";
import { isEmbedded, isFramed, linkAway } from "./embedding.js";
import { Result } from "./result.js";
import { copyLine, lineOf } from "./sharing.js";
import { canSign, Signing } from "./signing.js";
import { sound } from "./sound.js";
import { Status } from "./status.js";
import { entryOf, reducedMotion, setSound, soundIsOn } from "./storage.js";

const TICK = 200;
const SAVE_EVERY = 2000;
const APPLAUSE = 900;

export class Table {
  constructor(card, ui, site, { next, playAgain, help, back }) {
    const attempt = new Attempt(card, site.served, () => this.show());
    Object.assign(this, { card, ui, site, next, playAgain, attempt });
    this.status = new Status(attempt, ui);
    this.signing = new Signing(card);
    const toggleSound = () => {
      setSound(!soundIsOn());
      this.show();
    };
    this.soundSwitch = tool(this, "♪", toggleSound, { role: "switch", "aria-label": "Sound" });
    const frameButtons = [back, this.soundSwitch, tool(this, "?", help, { "aria-label": "Help" })];
    if (isEmbedded) this.status.element.append(html("div", { class: "frame-buttons" }, frameButtons));
    const listeners = {
      "gempin-move": () => {
        attempt.moved();
        this.showStatus();
      },
      "gempin-solved": () => this.celebrate(),
      "gempin-cue": ({ detail }) => sound(detail.cue),
    };
    this.element = Object.assign(html("gempin-chart", { "no-help": true, ...listeners }, this.status.element), {
      site: {
        panel,
        fillsPage: !isFramed,
        aside: () => this.aside(),
        techniqueName: (technique) => this.lessonLink(technique),
      },
      hints: site.served ? ({ log }, { signal }) => attempt.step(log, signal) : site.hintProvider,
    });
    this.timers = [
      setInterval(() => this.status.tick(this.result?.setback), TICK),
      setInterval(() => {
        attempt.saveTime();
        attempt.settleDoubt();
      }, SAVE_EVERY),
    ];
    this.show();
  }

  get game() {
    return this.attempt.game;
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  key(event) {
    this.element.takeKey(event);
  }

  leave() {
    // This ends a stroke that is under way, which is a move.
    this.element.remove();
    this.left = true;
    this.attempt.saveTime();
    this.timers.forEach(clearInterval);
  }

  escape() {
    if (!isEmbedded) this.leaveFor(`#${this.ui.name}`);
  }

  /** Unless that would skip the result, or cost a record unasked. */
  leaveFor(hash) {
    const { attempt, game } = this;
    const leave = () => {
      location.hash = hash;
    };
    if (this.result && !this.result.seen) this.result.open();
    else if (game.solved || attempt.localReason) this.signing.before(leave);
    else {
      const text = "Your clock has started. The board is kept, but if you leave, you cannot set a public record on it.";
      panel.choose("Leave this chart?", text, ["Stay"], ["Leave", leave]);
    }
  }

  copyFirstTime() {
    const { first, verdict } = entryOf(this.card.chart);
    // An older version of the site did not note how a time was set.
    const aids = Array.isArray(first.aids) ? first.aids : verdict?.verified ? [] : ["unknown"];
    const copied = html("p", { class: "copied", role: "status" });
    panel.open("share", "Your first time", copied);
    copyLine(lineOf(this.site, this.card, { ...first, aids }), copied);
  }

  celebrate() {
    const { attempt, ui, signing, next, playAgain } = this;
    this.result = new Result(attempt, ui, {
      site: this.site,
      signing,
      next: next(),
      playAgain: () => signing.before(playAgain),
      changed: () => this.show(),
    });
    const pause = reducedMotion(ui.name) ? 0 : APPLAUSE;
    this.timers.push(setTimeout(() => panel.isOpen || this.result.seen || this.result.open(), pause));
    this.showStatus();
  }

  show() {
    if (this.left) return;
    this.element.game = this.game;
    this.element.refresh();
    this.showStatus();
  }

  showStatus() {
    setAria(this.soundSwitch, "checked", soundIsOn());
    this.result?.show();
    this.signing.show();
    this.status.show(this.result?.setback);
  }

  /** What the site has to say and offer beside the board. */
  aside() {
    const { game, attempt } = this;
    const { first, spares } = entryOf(this.card.chart);
    const spare = spares?.[0];
    const sign = canSign(this.card) && ["Sign your time", () => this.signing.open()];
    const share = first && ["Copy my first time", () => this.copyFirstTime()];
    if (this.result) return { actions: [["Show the result", () => this.result.open()], !attempt.isFirst && share] };
    if (game.solved) return { text: "Solved in another tab.", actions: [["Play again", this.playAgain], sign, share] };
    const swap = () => {
      attempt.takeSpare();
      this.playAgain();
    };
    const text =
      spare &&
      `A loaded file had this chart too. Other board swaps yours for the one at ${formatTime(spare.millis, false)}.`;
    return { text, actions: [sign, spare && ["Other board", swap], !game.canUndo && share] };
  }

  lessonLink(technique) {
    // Both games have what-ifs.
    const link = `#learn-${technique === "what-if" ? `${this.ui.name}-` : ""}${technique}`;
    return html("a", { ...linkAway(link), title: "Its lesson" }, this.ui.about.techniques[technique]);
  }

  /** Storage has changed: in another tab, by a loaded file, or by the server's answer. */
  refresh() {
    if (this.attempt.followStorage()) this.dropQuestion();
    this.show();
  }

  solvedElsewhere(solve) {
    if (solve.code !== this.card.chart.code || this.game.solved) return;
    this.attempt.takeSolve(solve);
    this.dropQuestion();
    this.show();
  }

  /** The board has been replaced, so what was asked about it no longer holds. */
  dropQuestion() {
    if (panel.element.className === "confirm") panel.close();
  }
}
