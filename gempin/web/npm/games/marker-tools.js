// Unique Marker's tools: gathering panes, and the pencil for walls and links.

import { html, setAria } from "../board/dom.js";
import { cellAt, cellHand, cellsOn } from "../board/pointer.js";
import { isInside } from "../engine/grid.js";
import { plural } from "../engine/helpers.js";
import { noteAt } from "../engine/marker.js";
import { countedPins, relicFault, seamOf } from "../engine/marker-rules.js";

/** @import {Desk} from "../board/desk.js" */
/** @import {Hand, Point} from "../board/pointer.js" */
/** @import {Tools} from "../board/view.js" */
/** @import {Cell, Move} from "../engine/data.js" */
/** @import {MarkerPlay, Note} from "../engine/marker.js" */

/** @type {[pencil: string | null, label: string][]} */
const HANDS = [
  [null, "Panes"],
  ["wall", "Wall"],
  ["link", "Link"],
];
/** @type {Record<string, string>} */
const PENCIL_HELP = {
  wall: "Tap a seam, or drag along seams, to draw a wall between two relics. Do it again to rub it out.",
  link: "Tap a seam, or drag across panes, to link panes of one relic. Do it again to rub it out.",
};

/** The two panes beside the seam that is nearest to a point. @type {(point: Point) => [Cell, Cell]} */
function panesBeside(point) {
  const [row, col] = cellAt(point);
  const [down, right] = [point[0] - row - 0.5, point[1] - col - 0.5];
  const isAcross = Math.abs(down) <= Math.abs(right);
  return [[row, col], isAcross ? [row, col + (Math.sign(right) || 1)] : [row + Math.sign(down), col]];
}

/**
 * A tap or a stroke draws the note, or rubs it out if the first seam has it already.
 * @type {(game: MarkerPlay, is: Note["is"]) => Hand}
 */
function pencilHand(game, is) {
  const { chart } = game;
  /** @type {(pairs: Cell[][]) => Move | null} */
  const move = (pairs) => {
    const inside = pairs
      .filter((pair) => pair.every((pane) => isInside(chart, pane)))
      .map((pair) => game.indexes(pair));
    const seams = inside.map(([one, other]) => seamOf(chart, one, other)).filter((seam) => seam !== null);
    if (!seams.length) return null;
    const notes = seams.map((seam) => game.writeMark({ seam, is }));
    return [noteAt(game.position, seams[0]) === is ? "rub-out" : "draw", notes];
  };
  /** @param {Cell[]} path */
  const steps = (path) => path.slice(1).map((place, order) => [path[order], place]);
  /** @param {Cell[]} corners */
  const between = ([from, to]) => panesBeside(from.map((value, axis) => (value + to[axis]) / 2));
  return {
    tap: (point) => move([panesBeside(point)]),
    rubOut(point) {
      const seam = panesBeside(point);
      const kinds = /** @type {const} */ (["wall", "link"]);
      return move([seam]) && ["rub-out", kinds.map((kind) => ({ seam, is: kind }))];
    },
    stroke: (points) => move(is === "link" ? steps(cellsOn(points)) : steps(cellsOn(points, 0.5)).map(between)),
  };
}

/** @param {MarkerPlay} game */
const badDraft = ({ chart, position: { draft } }) => draft.length === 4 && relicFault(chart, draft);

/** @param {MarkerPlay} game */
function status({ chart, position: { relics, draft } }) {
  if (!draft.length) {
    return `${relics.length} of ${Math.floor(chart.open.length / 4)} relics placed. Drag across four panes, or tap them.`;
  }
  if (draft.length === 4) return "The draft is a valid relic. Enter places it.";
  return `Draft: ${draft.length} of 4 panes, ${plural(countedPins(chart, draft).length, "counted pin")}.`;
}

/** @type {(desk: Desk<MarkerPlay>) => Tools} */
export function tools(desk) {
  const { game } = desk;
  const lift = () => desk.play(["lift"]);
  /** @param {string} key */
  const press = (key) => () => desk.play(["press", key, false]);
  const restart = () => {
    if (game.solved) return;
    const text = "Undo brings your relics back.";
    desk.owner.panel.choose("Empty the window?", text, ["Restart", () => desk.play(["restart"])], ["Cancel"]);
  };
  const hands = HANDS.map(([pencil, label]) =>
    desk.tool(label, () => Object.assign(desk, { pencil }), { class: "brush" }),
  );
  const liftButton = desk.tool("Lift relic", lift, { class: "small-tool", "aria-keyshortcuts": "L" });
  // On a touch screen there is no Enter or Backspace.
  const drop = desk.tool("Drop draft", press("Delete"), { class: "small-tool", "aria-keyshortcuts": "Delete" });
  /** @type {(pane: number) => Move | null} */
  const deselecting = (pane) => (game.selected?.includes(pane) ? ["deselect"] : null);
  const plain = cellHand(game.chart);
  /** @type {Hand} */
  const gathering = { ...plain, tap: (point) => deselecting(game.indexOf(cellAt(point))) ?? plain.tap(point) };
  return {
    main: html("div", { class: "row" }, hands, liftButton, drop),
    extra: [desk.tool("Restart", restart, { "aria-keyshortcuts": "R" })],
    keys: { r: restart, l: lift },
    hand: () => (desk.pencil === "wall" || desk.pencil === "link" ? pencilHand(game, desk.pencil) : gathering),
    keyMove: (key) => (key === " " ? deselecting(game.focus) : null),
    show() {
      for (const [order, [pencil]] of HANDS.entries()) setAria(hands[order], "pressed", desk.pencil === pencil);
      setAria(liftButton, "disabled", !game.selected || game.solved);
      setAria(drop, "disabled", !game.position.draft.length);
    },
    talk: () => ({
      lines: [badDraft(game)],
      tone: badDraft(game) ? "warning" : "",
      status: desk.pencil ? PENCIL_HELP[desk.pencil] : status(game),
      actions: [!relicFault(game.chart, game.position.draft) && ["Place", press("Enter")]],
    }),
  };
}
