// Unique Marker's tools: gathering panes, and the pencil for walls and links.

import { html } from "../dom.js";
import { countedPins, noteAt, relicFault, seamOf } from "../engine/marker.js";
import { plural } from "../engine/play.js";
import { choicePanel } from "../panels.js";
import { cellsOn, isInside, plainHand } from "../pointer.js";

const HANDS = [
  [null, "Panes"],
  ["wall", "Wall"],
  ["link", "Link"],
];
const PENCIL_HELP = {
  wall: "Tap a seam, or drag along seams, to draw a wall between two relics. Do it again to rub it out.",
  link: "Tap a seam, or drag across panes, to link panes of one relic. Do it again to rub it out.",
};

/** The two panes beside the seam that is nearest to a point. */
function panesBeside(point) {
  const pane = point.map(Math.floor);
  const off = point.map((value, axis) => value - pane[axis] - 0.5);
  const axis = Math.abs(off[0]) > Math.abs(off[1]) ? 0 : 1;
  return [pane, pane.map((value, each) => value + (each === axis ? Math.sign(off[axis]) || 1 : 0))];
}

/** A tap or a stroke draws the note, or rubs it out if the first seam has it already. */
function pencilHand(game, is) {
  const { chart } = game;
  const move = (pairs) => {
    const inside = pairs.filter((pair) => pair.every((pane) => isInside(chart, pane)));
    const seams = inside.map((pair) => seamOf(chart, ...pair.map((pane) => game.indexOf(pane)))).filter(Boolean);
    if (!seams.length) return null;
    return [
      noteAt(game.position, seams[0]) === is ? "rub-out" : "draw",
      seams.map((seam) => game.writeMark({ seam, is })),
    ];
  };
  const steps = (path) => path.slice(1).map((place, order) => [path[order], place]);
  const between = ([from, to]) => panesBeside(from.map((value, axis) => (value + to[axis]) / 2));
  return {
    tap: (point) => move([panesBeside(point)]),
    rubOut(point) {
      const seam = panesBeside(point);
      return move([seam]) && ["rub-out", ["wall", "link"].map((kind) => ({ seam, is: kind }))];
    },
    stroke: (points) => move(is === "link" ? steps(cellsOn(points)) : steps(cellsOn(points, 0.5)).map(between)),
  };
}

const badDraft = ({ chart, position: { draft } }) => draft.length === 4 && relicFault(chart, draft);

function status({ chart, position: { relics, draft } }) {
  if (!draft.length) {
    return `${relics.length} of ${Math.floor(chart.open.length / 4)} relics placed. Drag across four panes, or tap them.`;
  }
  if (draft.length === 4) return "The draft is a valid relic. Enter places it.";
  return `Draft: ${draft.length} of 4 panes, ${plural(countedPins(chart, draft).length, "counted pin")}.`;
}

export function tools(table) {
  const { game } = table;
  let pencil = null;
  const lift = () => table.play(["lift"]);
  const press = (key) => () => table.play(["press", key, false]);
  const restart = () => {
    if (game.solved) return;
    const text = "The clock runs on, and Undo brings your relics back.";
    choicePanel("Empty the window?", text, ["Restart", () => table.play(["restart"])], ["Cancel"]);
  };
  const take = (hand) => () => {
    pencil = hand;
  };
  const hands = HANDS.map(([hand, label]) => table.tool(label, take(hand), { class: "brush" }));
  const liftButton = table.tool("Lift relic", lift, { class: "small-tool", "aria-keyshortcuts": "L" });
  // On a touch screen there is no Enter or Backspace.
  const drop = table.tool("Drop draft", press("Delete"), { class: "small-tool", "aria-keyshortcuts": "Delete" });
  const deselecting = (pane) => (game.selected?.includes(pane) ? ["deselect"] : null);
  const plain = plainHand(game.chart);
  const gathering = { ...plain, tap: (point) => deselecting(game.indexOf(point.map(Math.floor))) ?? plain.tap(point) };
  return {
    main: html("div", { class: "row" }, hands, liftButton, drop),
    extra: [table.tool("Restart", restart, { "aria-keyshortcuts": "R" })],
    keys: { r: restart, l: lift },
    takeUp: (is) => take(is)(),
    inHand: () => pencil,
    hand: () => (pencil ? pencilHand(game, pencil) : gathering),
    keyMove: (key) => (key === " " ? deselecting(game.focus) : null),
    show() {
      for (const [order, [hand]] of HANDS.entries()) hands[order].setAttribute("aria-pressed", pencil === hand);
      liftButton.setAttribute("aria-disabled", !game.selected || game.solved);
      drop.setAttribute("aria-disabled", !game.position.draft.length);
    },
    talk: () => ({
      lines: [badDraft(game)],
      tone: badDraft(game) ? "warning" : "",
      status: PENCIL_HELP[pencil] ?? status(game),
      actions: [!relicFault(game.chart, game.position.draft) && ["Place", press("Enter")]],
    }),
  };
}
