// Unique Marker's front end: its words and sounds, and how a hint reads its board.

import { cellName } from "../dom.js";
import { countedPins, Game, inFours, noteAt, relicAt, seamOf } from "../engine/marker.js";
import { ascending } from "../engine/play.js";
import { draw, MARGIN, markIcon, thumbnail } from "./marker-art.js";
import { tools } from "./marker-tools.js";

function describe({ chart, position, selected }, pane) {
  if (chart.sealed.includes(pane)) return "sealed";
  const relic = relicAt(position, pane);
  const group = relic ?? (position.draft.includes(pane) ? position.draft : null);
  const lit = countedPins(chart, group ?? []);
  const sides = { [-chart.cols]: "top", [chart.cols]: "bottom", [-1]: "left", 1: "right" };
  const pins = chart.pins
    .filter((pin) => pin.includes(pane))
    .map((pin) => {
      const where = pin.length === 1 ? "" : ` on the ${sides[pin[0] + pin[1] - 2 * pane]} seam`;
      return `${lit.includes(pin) ? "lit " : ""}pin${where}`;
    });
  const notes = position.notes
    .filter(({ seam }) => seam.includes(pane))
    .map(({ seam, is }) => `${is} on the ${sides[seam[0] + seam[1] - 2 * pane]} seam`);
  const place = relic ? `relic ${position.relics.indexOf(relic) + 1}` : group ? "in the draft" : "free";
  return [place, ...(selected?.includes(pane) ? ["selected"] : []), ...pins, ...notes].join(", ");
}

/** Whether a note, or a placed relic, already says what the mark does. */
function shows({ position }, { seam, is }) {
  const [one, other] = seam.map((pane) => relicAt(position, pane));
  return noteAt(position, seam) === is || (Boolean(one ?? other) && (one === other) === (is === "link"));
}

const entriesOf = (notes, panes) =>
  new Map([
    ...notes.map(({ seam, is }) => [String(seam), is]),
    ...inFours(panes).map((relic) => [String(ascending(relic)), "relic"]),
  ]);

/** The notes that a position has more, and the walls and links that its new relics come to. */
function newMarks(game, after) {
  const { chart } = game;
  const seams = chart.open.flatMap((pane) => [1, chart.cols].map((step) => seamOf(chart, pane, pane + step)));
  const marks = seams.filter(Boolean).flatMap((seam) => ["link", "wall"].map((is) => ({ seam, is })));
  const isNew = (mark) => shows({ position: after }, mark) && !shows(game, mark);
  return marks.filter(isNew).map(({ seam, is }) => `${seam} ${is}`);
}

export function relicsOf(chart, partition) {
  const labels = partition.flat();
  return [...new Set(chart.open.map((pane) => labels[pane]))].map((label) =>
    chart.open.filter((pane) => labels[pane] === label),
  );
}

export const ui = {
  name: "marker",
  Game,
  margin: MARGIN,
  aids: [],
  describeTools: (game) => (game.selected ? "Relic selected. L lifts it." : "No relic is selected."),
  keys: /^(Arrow\w+|Enter|Backspace|Delete|[ wasdyz])$/i,
  draw,
  thumbnail,
  tools,
  shows,
  entriesOf,
  entries: ({ notes, relics }) => entriesOf(notes, relics.flat()),
  newMarks,
  losesMarks: (before, after) =>
    before.relics.some((relic) => !relicAt(after, relic[0])) || before.notes.some(({ seam }) => !noteAt(after, seam)),
  /** The link that a second press of a seam's key would have made of this new wall. */
  secondPress(game, after) {
    const wall = after.notes.find(({ seam, is }) => is === "wall" && !noteAt(game.position, seam));
    return wall && ["draw", [game.writeMark({ ...wall, is: "link" })]];
  },
  countables: ({ relics, draft, notes }) => [
    ...relics.map((relic) => ["relic", relic]),
    ...draft.map((pane) => ["draft pane", pane]),
    ...notes.map((note) => [note.is, note.seam]),
  ],
  legend: (ink) => [
    [markIcon("wall", ink), "wall: two relics meet here"],
    [markIcon("link", ink), "link: the same relic"],
  ],
  sample: (ink) => ["wall", "link"].map((is) => markIcon(is, ink)),
  placeOf: (game, panes) => (panes.length === 1 ? cellName(game.cellOf(panes[0])) : "the lit panes"),
  nameOf: (game, { seam, is }) => `a ${is} at ${seam.map((pane) => cellName(game.cellOf(pane))).join("-")}`,
  contents: (game, panes) => String(relicAt(game.position, panes[0])),
  isFilled: (game, panes) => panes.every((pane) => relicAt(game.position, pane)),
  describe,
  example: (chart, partition) => draw(chart, { relics: relicsOf(chart, partition), draft: [] }),
  endsStroke: (before, after) => after.relics.length > before.relics.length,
  soundOf: (before, after) =>
    after.relics.length > before.relics.length ? "relic" : after.draft.length > before.draft.length ? "pane" : "erase",
  exampleNote: "A counted pin lights up, and a boundary pin stays dark.",
  solvedTitle: "The window is restored",
  tagline: "A glazier's workshop by lamplight. Lead each enchanted window back into relics of four panes and one pin.",
  words:
    "The draft is the panes that you have gathered for your next relic. A wall stands between two relics, and a link " +
    "lies inside one. Linked panes are a group, and its shapes are the relics that it could still grow into.",
  ending:
    "A chart is solved the moment that every open pane is in a valid relic. A valid relic can still be in the " +
    "wrong place: if you are stuck, lift it.",
  story:
    "Every enchanted window was first leaded from relics, each bound by a single pin. Careless menders have since " +
    "driven stray pins into the seams, and nothing on the glass tells the true from the false. Only the right " +
    "relics make the true pins shine.",
  controls: [
    ["Tap a free pane", "Add it to the draft. The fourth pane places the relic, if it has exactly one counted pin."],
    ["Drag", "Add each pane that you pass, until a relic is placed."],
    ["Tap a draft pane", "Take it out of the draft."],
    ["Tap a relic", "Select it, or deselect it."],
    ["Lift relic, L", "Free the panes of the selected relic."],
    [
      "Right click, Menu key",
      "Take a pane out of the draft, or lift a relic. With Wall or Link in hand, rub out the note there.",
    ],
    ["Wall, Link", "Take the pencil, then tap seams or drag. Panes puts it down. The rules ignore notes."],
    ["W, A, S, D", "Take the seam above, left of, below or right of the focus from wall to link to nothing."],
    ["Arrows", "Move the focus through the open panes."],
    ["Space", "Add or remove the focused pane, or select its relic."],
    ["Enter", "Place the draft."],
    ["Backspace, Delete", "Drop the draft."],
  ],
  tableControls: [["Restart, R", "Empty the window. The clock runs on."]],
};
