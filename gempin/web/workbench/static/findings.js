// @ts-nocheck
// Beside the board: the verdict, and all that the server has found out so far.

import { rewrite } from "../../common/static/page.js";
import { button, html } from "../../npm/board/dom.js";
import { legend } from "../../npm/board/legend.js";
import { plural } from "../../npm/engine/helpers.js";
import { finalised, isSketch, penOf, reopened } from "./drawing.js";
import { openFinish } from "./finish.js";
import { profileOf } from "./profile.js";
import { fixed } from "./views.js";
import { refill, sentence } from "./widgets.js";

const HEADLINES = {
  unique: "Unique",
  ambiguous: "Ambiguous",
  impossible: "Impossible",
  unfinished: "Unfinished",
  undecided: "Undecided",
  disputed: "Disputed",
};

const line = (...content) => html("p", {}, content);
const part = (title, ...content) => [html("h3", {}, title), content];

export class Findings {
  constructor(bench) {
    this.bench = bench;
    this.verdict = html("div", { class: "verdict", role: "status" });
    this.details = html("div", { class: "details" });
    this.element = html("section", { class: "findings", "aria-label": "Findings" }, this.verdict, this.details);
  }

  show() {
    const { report, view } = this.bench;
    const headline = HEADLINES[report.verdict] ?? (report.done ? "No verdict" : "Working…");
    rewrite(this.verdict, html("h2", {}, headline), line(this.summary()));
    this.verdict.dataset.verdict = report.verdict ?? "";
    this.element.setAttribute("aria-busy", !report.done || this.bench.spares.isBusy);
    // While the list is scrolled, shorter content would make all of it slide down under the pointer.
    const { top, height } = this.details.getBoundingClientRect();
    const isScrolled = scrollY + this.element.parentElement.scrollTop > 0;
    this.details.style.minHeight = isScrolled ? `${Math.min(height, innerHeight - top)}px` : "";
    refill(
      this.details,
      report.verdict && report.error && line(sentence(report.error)),
      report.timedOut && line("The time ran out, so this is incomplete. gempin edit takes a longer --timeout."),
      this.actions(),
      this.views(),
      this.profile(),
      // What changes with the view comes last, so that no button moves from under the pointer.
      view.kind === "steps" ? html("div", { class: "step" }, this.step()) : [this.fixes(), this.solve(), this.facts()],
      !report.done && (report.verdict || report.reasoned) && html("p", { class: "working" }, "Still working…"),
    );
  }

  summary() {
    const { report, drawing } = this.bench;
    const { verdict, cells, count, sites } = report;
    const { cellWord, clueWord, advice, sizeAdvice } = penOf(drawing);
    if (verdict === "unique") return "Proved to have exactly one solution.";
    if (verdict === "ambiguous" && report.reason) return `${sentence(report.reason)} They are lit under Facts.`;
    if (verdict === "ambiguous") {
      const some = `${report.countComplete ? "" : "At least "}${count ?? 2} solutions`;
      return report.factsComplete ? `${some}, which differ in ${plural(cells.length, cellWord)}.` : `${some}.`;
    }
    if (verdict === "impossible") {
      const ringed = isSketch(drawing) ? " The clues at fault are ringed." : " They are ringed.";
      return [sentence(report.reason) + (sites.length ? ringed : ""), sizeAdvice?.(drawing)].filter(Boolean).join(" ");
    }
    if (verdict === "unfinished") {
      if (report.verdictIfFinal === "unique") return "These clues are enough: Make final gives a unique chart.";
      if (!Object.keys(finalised(drawing).signs).length) return `Each ? may still get a ${clueWord}. ${advice}`;
      if (!report.factsComplete) return "It can still be solved.";
      if (cells.length) return `${plural(cells.length, cellWord)} still open.`;
      const { verdictIfFinal: then } = report;
      const lack = then && ` But the ${clueWord}s alone do not give it: Make final would leave the chart ${then}.`;
      return `Only one answer fits this sketch.${lack ?? ""}`;
    }
    const trouble = report.reason ?? report.error;
    return trouble ? sentence(trouble) : "";
  }

  control(label, action, attributes = {}) {
    return button(label, action, { "data-key": label, ...attributes });
  }

  actions() {
    const { bench } = this;
    const { drawing, report } = bench;
    const isEnough = report.verdictIfFinal === "unique";
    const canFinish =
      report.verdict !== "unique" && !(isSketch(drawing) && ["impossible", "ambiguous"].includes(report.verdict));
    const isFull = Object.keys(reopened(drawing).signs).length === Object.keys(drawing.signs).length;
    // All three keep their places, whether or not they apply.
    const control = (label, applies, action, { isBest, title }) =>
      this.control(label, () => applies && action(), {
        "aria-disabled": !applies && "true",
        class: applies && isBest && "primary",
        title,
      });
    return html(
      "div",
      { class: "row" },
      control("Finish for me", canFinish, () => openFinish(bench), { isBest: !isEnough }),
      control("Make final", isSketch(drawing), () => bench.change(finalised(drawing)), {
        isBest: isEnough,
        title: "Keep only the clues: every ? becomes blank",
      }),
      control("? in all free places", !isFull, () => bench.change(reopened(drawing)), {}),
    );
  }

  views() {
    const { bench } = this;
    const { solutions = [], verdict } = bench.report;
    const choose = (label, view) =>
      this.control(label, () => bench.setView(view), {
        "aria-pressed": String(bench.view.kind === view.kind && bench.view.order === view.order),
      });
    return part(
      "On the board",
      html(
        "div",
        { class: "row views" },
        choose("Facts", { kind: "facts" }),
        solutions.map((_, order) =>
          choose(solutions.length > 1 ? `Solution ${order + 1}` : "Solution", { kind: "solution", order }),
        ),
        ["unique", "ambiguous", "unfinished"].includes(verdict) && choose("Steps", { kind: "steps" }),
        choose("Clues only", { kind: "clues" }),
      ),
    );
  }

  profile() {
    const { bench } = this;
    const { report, view, walk } = bench;
    const goTo = (number) => bench.setView({ kind: "steps", number });
    const current = view.kind === "steps" ? walk.stage?.number : undefined;
    return report.profile && part("The solve, by each step's weight", profileOf(report.profile, goTo, current));
  }

  facts() {
    const { report, drawing, view } = this.bench;
    const { reasoned = [], searched = [] } = report;
    if (view.kind === "solution" && report.solutions.length > 1)
      return line("The solutions differ where the board is lit.");
    if (view.kind !== "facts" || report.verdict === "impossible") return null;
    if (!reasoned.length && !searched.length) return report.factsComplete && line("Nothing is forced yet.");
    const reach = searched.length
      ? `Reasoning forces ${plural(reasoned.length, "mark")}. Only search finds ${searched.length} more, so a solver cannot build on those.`
      : `Forced: ${plural(reasoned.length, "mark")}. Reasoning misses none.`;
    const { ui } = penOf(drawing);
    const keys = [...ui.legend(), [ui.sample("supposed"), "blue and dashed: only search finds it"]];
    return [report.factsComplete && line(reach), legend(keys)];
  }

  solve() {
    const { report, drawing, spares, symmetry } = this.bench;
    if (!report.grade) return null;
    const { clueWord } = penOf(drawing);
    const { score, techniques = {}, seamRuleMatters: matters } = report;
    const used = Object.entries(techniques).map(([name, times]) => html("li", {}, `${name} ×${times}`));
    const images = symmetry ? " together with its images" : "";
    const spare = spares.points.length
      ? `Any one ${clueWord} that is ringed under Facts could go${images}, and the chart would stay unique.`
      : `No ${clueWord} could go${images}.`;
    return part(
      `Grade: ${report.grade}${score === undefined ? "" : `, score ${score}`}`,
      report.slog && line(`This is a slog: ${report.slog}. More ${clueWord}s would shorten the solve.`),
      used.length > 0 && html("ul", { class: "techniques", "aria-label": "Techniques" }, used),
      matters !== null &&
        line(matters ? "The seam rule matters." : `The seam rule does not matter: ${report.seamRuleFault}.`),
      spares.isComplete && line(spare),
    );
  }

  fixes() {
    const { bench } = this;
    const { fixes = [], verdict, done, timedOut, error } = bench.report;
    if (!["ambiguous", "impossible"].includes(verdict) || isSketch(bench.drawing)) return null;
    const item = (fix, order) => {
      const notes = [
        fix.grade,
        !fix.keeps_symmetry && "breaks the symmetry",
        fix.seam_rule_matters === false && "the seam rule does not matter",
      ];
      const isShown = bench.view.kind === "fix" && bench.view.order === order;
      return html(
        "li",
        {},
        html("span", { class: "edits" }, sentence(`${fix.edits.join(", ")} (${notes.filter(Boolean).join(", ")})`)),
        this.control("Preview", () => bench.setView(isShown ? { kind: "facts" } : { kind: "fix", order }), {
          "data-key": `preview ${order}`,
          "aria-pressed": String(isShown),
        }),
        this.control("Take", () => bench.change(fixed(bench.drawing, fix)), { "data-key": `take ${order}` }),
      );
    };
    if (fixes.length) return part("Fixes, each proved unique", html("ul", { class: "fixes" }, fixes.map(item)));
    return done && !timedOut && !error && line("No small fix was found.");
  }

  step() {
    const { walk, drawing } = this.bench;
    const { stage, question } = walk;
    const { done, error, ending, steps } = question.answer;
    if (!stage) return line(done ? sentence(error ?? ending ?? "The time ran out.") : "Working out the steps…");
    const turn = (label, by, key) =>
      this.control(label, () => walk.turn(by), { "aria-disabled": !walk.canTurn(by), "aria-keyshortcuts": key });
    return [
      html(
        "div",
        { class: "row turns" },
        turn("‹ Back", -1, "PageUp"),
        turn("Next ›", 1, "PageDown"),
        stage.cases.length > 0 && this.control("Show each possibility", () => walk.nextCase()),
      ),
      part(
        `Step ${stage.number} of ${steps.length}: ${penOf(drawing).ui.about.techniques[stage.technique]}`,
        line(walk.hint.text),
      ),
      !walk.canTurn(1) && line(ending ?? "That solves the chart."),
    ];
  }
}
