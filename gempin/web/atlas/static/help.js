// @ts-nocheck
// A game's help panel.

import { panel } from "../../common/static/panels.js";
import { html } from "../../npm/board/dom.js";
import { controlsOf, paragraphs, rulesOf, tableControls } from "../../npm/board/help.js";
import { isEmbedded, linkAway } from "./embedding.js";

const IN_A_LESSON = [
  ["Show me, H", "Show the next step: first where, then why."],
  ["Escape", "Close a panel or a step, or else go back to the idea. Your board is kept."],
];

/** Only those that work on this site. */
function atTheTable(ui, { served, ownHints }) {
  const hasHints = served || ownHints;
  const closes = `Close a panel${hasHints ? " or a hint" : ""}${isEmbedded ? "" : ", or else go back to the atlas"}.`;
  return [...tableControls(ui, hasHints), ["Escape", closes]];
}

function records(ui, { served }) {
  const clock =
    "The clock starts when you open a chart, and runs on after Restart. Your browser keeps your first solve time.";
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
  panel.open(
    "help",
    `How to play ${ui.about.title}`,
    rulesOf(ui),
    html("p", {}, html("a", linkAway(`#learn-${ui.name}`), "The lessons"), " teach how to solve it, step by step."),
    html("h3", {}, "How a chart ends"),
    paragraphs([`${ui.about.ending} You cannot lose. ${promise}`]),
    controlsOf(ui, isLesson ? IN_A_LESSON : atTheTable(ui, site)),
    html("h3", {}, "Times and records"),
    paragraphs(records(ui, site)),
    html("h3", {}, "About the game"),
    paragraphs([ui.story]),
  );
}
