// @ts-nocheck
// "Finish for me": the generator's results for the drawing, to choose from.

import { panel } from "../../common/static/panels.js";
import { html } from "../../npm/board/dom.js";
import { bareText, fromServer, isSketch, penOf } from "./drawing.js";
import { symmetriesOf } from "./points.js";
import { Question } from "./server.js";
import { fixed } from "./views.js";
import { card, field, refill, select, sentence } from "./widgets.js";

/** The theme that was last asked for, by game. */
const themes = {};

export function openFinish(bench) {
  const { drawing } = bench;
  const { clueWord } = penOf(drawing);
  const { techniques, options } = bench.setup.games[drawing.game];
  const last = themes[drawing.game] ?? {};
  // The board's symmetry takes over only when that has been changed since.
  const theme = last.ofBoard === bench.symmetry ? last : { ...last, symmetry: bench.symmetry };
  const state = html("p", { role: "status" });
  const offers = html("div", { class: "offers" });

  const question = new Question("finishes", () => {
    const { charts = [], done, error, timedOut } = question.answer;
    const offer = (chart) =>
      card(fromServer(chart), `${chart.grade}, score ${chart.score}${chart.slog ? ", a slog" : ""}`, () => {
        panel.close();
        bench.change(fixed(drawing, chart));
        bench.canvas.focus();
      });
    offers.append(...charts.slice(offers.children.length).map(offer));
    const advice = charts.length ? "Each is proved unique. Click one to take it; Undo brings your drawing back." : "";
    const end = error ?? (timedOut ? "The time ran out" : null);
    const trouble = end && (charts.length ? "No more were found." : sentence(end));
    const warning = charts.some((chart) => chart.slog) && "A slog needs more or longer what-ifs than is fair.";
    refill(state, [advice, warning, done ? trouble : "Searching…"].filter(Boolean).join(" "));
  });

  const submit = (event) => {
    event?.preventDefault();
    const asked = Object.fromEntries(new FormData(form));
    themes[drawing.game] = { ...asked, ofBoard: bench.symmetry };
    refill(offers);
    refill(state, "Searching…");
    const limit = (name) => [name, asked[name] === "" ? null : Number(asked[name])];
    const limits = Object.fromEntries(["max_clues", "max_what_ifs", "max_chain"].map(limit));
    question.ask({ text: bareText(drawing), theme: { ...asked, ...limits } });
  };
  const choose = (label, name, none, values) => field(label, select([["", none], ...values], { name }, theme[name]));
  const number = (label, name, min, placeholder) =>
    field(label, html("input", { name, type: "number", min, placeholder, value: theme[name] }));
  const form = html(
    "form",
    { class: "theme", submit },
    choose("Grade", "grade", "any", ["easy", "medium", "hard"]),
    choose("Symmetry", "symmetry", "none", symmetriesOf(drawing)),
    choose("Needs", "needs", "any technique", techniques),
    choose("Break-in", "break_in", "any technique", techniques),
    choose("Avoids", "avoids", "no technique", techniques),
    Object.entries(options).map(([name, values]) => choose(sentence(name).slice(0, -1), name, "as usual", values)),
    field("Score", html("input", { name: "score", placeholder: "such as 40..90", value: theme.score })),
    number(`Most ${clueWord}s`, "max_clues", 1, "any"),
    number("Most what-ifs", "max_what_ifs", 0, "what is fair"),
    number("Longest chain", "max_chain", 0, "8 steps"),
    html("button", { class: "primary", autofocus: true }, "Search"),
  );
  const lead = isSketch(drawing)
    ? "All that is final stays, and the generator fills the ?."
    : `Your ${clueWord}s stay, and the generator may add more anywhere.`;
  panel.open("wide", "Finish for me", html("p", {}, lead), form, state, offers);
  panel.element.onclose = () => panel.isOpen || question.drop();
  submit();
}
