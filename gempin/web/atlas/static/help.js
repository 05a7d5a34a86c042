// @ts-nocheck
// A game's help panel.

import { panel } from "../../common/static/panels.js";
import { html } from "../../npm/board/dom.js";
import { cluesFromCode } from "../../npm/engine/codes.js";
import { isEmbedded, linkAway } from "./embedding.js";

const HISTORY = [
  ["Z", "Undo."],
  ["Shift+Z, Y", "Redo."],
];
const HINT = "Show a mistake or the next step: first where, then why, then drawn. Your time becomes local-only.";

/** Only those that work on this screen, and on this site. */
function controlsOf(ui, { served, ownHints }, isLesson) {
  const hasHints = served || ownHints;
  if (isLesson) {
    const own = [
      ["Show me, H", "Show the next step: first where, then why."],
      ["Escape", "Close a panel or a step, or else go back to the idea. Your board is kept."],
    ];
    return [...ui.controls, ...HISTORY, ...own];
  }
  return [
    ...ui.controls,
    ...ui.tableControls,
    ...(hasHints ? [["Hint, H", HINT]] : []),
    ["⚑, P", "Set a checkpoint before a guess, or go back to it."],
    ...HISTORY,
    ["Escape", `Close a panel${hasHints ? " or a hint" : ""}${isEmbedded ? "" : ", or else go back to the atlas"}.`],
  ];
}

function records(ui, { served }) {
  const clock = "The clock starts when you open a chart, and your browser keeps your first solve time.";
  if (!served) return [`${clock} This copy of the site has no server, so all times are local.`];
  return [
    `${clock} The public best is the fastest first solve that the server has replayed and timed. A tie stays with ` +
      "the earlier holder.",
    "To count, solve in one go and without help, and not in another page's frame. A reload, leaving for the atlas, " +
      `or using ${[...ui.aids, "Hint"].join(" or ")} makes your time local-only. Notes and checkpoints are no help. ` +
      "A hidden tab keeps timing, for up to 24 hours.",
  ];
}

/** `cards` are those that the player has in view. */
export function openHelp(ui, site, cards, isLesson) {
  const promise = cards.every((card) => card.proved)
    ? "Every published chart is proved to have exactly one solution."
    : "A chart that is marked as not proved may have several solutions, or none.";
  const { title, rules, example, exampleSolution, exampleNote } = site.games[ui.name];
  const paragraphs = (texts) => texts.map((text) => html("p", {}, text));
  const picture = ui.example(cluesFromCode(example), exampleSolution);
  const controls = controlsOf(ui, site, isLesson).map(([input, effect]) =>
    html("tr", {}, html("th", { scope: "row" }, input), html("td", {}, effect)),
  );
  panel.open(
    "help",
    `How to play ${title}`,
    html("h3", {}, "The goal"),
    paragraphs([...rules, `${ui.words} r2c3 means row 2, column 3.`]),
    html(
      "figure",
      {},
      html("div", { role: "img", "aria-label": "A solved example" }, picture),
      html("figcaption", {}, exampleNote, " ", ui.exampleNote),
    ),
    html("p", {}, html("a", linkAway(`#learn-${ui.name}`), "The lessons"), " teach how to solve it, step by step."),
    html("h3", {}, "How a chart ends"),
    paragraphs([`${ui.ending} You cannot lose. ${promise}`]),
    html("h3", {}, "Controls"),
    html("table", {}, html("tbody", {}, controls)),
    html("h3", {}, "Times and records"),
    paragraphs(records(ui, site)),
    html("h3", {}, "About the game"),
    paragraphs([ui.story]),
  );
}
