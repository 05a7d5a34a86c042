// @ts-nocheck
// What the site adds to Unique Marker's view: its words and cards, and how a lesson reads its board.

import { svg } from "../../../npm/board/dom.js";
import { noteAt, relicAt } from "../../../npm/engine/marker.js";
import { seamOf } from "../../../npm/engine/marker-rules.js";
import { view } from "../../../npm/games/marker.js";
import { area, draw, GLASS_COLOURS } from "../../../npm/games/marker-art.js";

const { shows } = view;

/** Until a chart has been opened, its card has no pins: they would let it be solved off the clock. */
function thumbnail(chart, isOpened) {
  const picture = draw({ ...chart, pins: isOpened ? chart.pins : [] }, { relics: [], draft: [] });
  // Loose panes of colour stand in for them, scattered by the code's check digits.
  const seed = [...chart.code.slice(-4)].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 0);
  const glaze = (pane) => Math.floor(1000 * Math.abs(Math.sin(seed + 7 * pane))) % GLASS_COLOURS;
  const panes = chart.open.map((pane) => svg("path", { class: `veil glass-${glaze(pane)}`, d: area(chart, [pane]) }));
  if (!isOpened) picture.querySelector(".sheen").before(...panes);
  return picture;
}

/** The notes that a position has more, and the walls and links that its new relics come to. */
function newMarks(game, after) {
  const { chart } = game;
  const seams = chart.open.flatMap((pane) => [1, chart.cols].map((step) => seamOf(chart, pane, pane + step)));
  const marks = seams.filter(Boolean).flatMap((seam) => ["link", "wall"].map((is) => ({ seam, is })));
  const isNew = (mark) => shows({ position: after }, mark) && !shows(game, mark);
  return marks.filter(isNew).map(({ seam, is }) => `${seam} ${is}`);
}

export const ui = {
  ...view,
  aids: [],
  thumbnail,
  /** Takes up the tool that makes this mark. */
  takeUp(desk, is) {
    desk.pencil = is;
  },
  contents: (game, panes) => String(relicAt(game.position, panes[0])),
  toolNames: { wall: "Wall", link: "Link" },
  newMarks,
  losesMarks: (before, after) =>
    before.relics.some((relic) => !relicAt(after, relic[0])) || before.notes.some(({ seam }) => !noteAt(after, seam)),
  /** The link that a second press of a seam's key would have made of this new wall. */
  secondPress(game, after) {
    const wall = after.notes.find(({ seam, is }) => is === "wall" && !noteAt(game.position, seam));
    return wall && ["draw", [game.writeMark({ ...wall, is: "link" })]];
  },
  solvedTitle: "The window is restored",
  tagline: "A glazier's workshop by lamplight. Lead each enchanted window back into relics of four panes and one pin.",
  story:
    "Every enchanted window was first leaded from relics, each bound by a single pin. Careless menders have since " +
    "driven stray pins into the seams, and nothing on the glass tells the true from the false. Only the right " +
    "relics make the true pins shine.",
};
