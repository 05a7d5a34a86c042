// Turns mouse, touch and pen into taps, strokes, long presses and right clicks on a grid.

import { isInside } from "../engine/grid.js";

/** @import {Cell, Move} from "../engine/data.js" */
/** @import {Shape} from "../engine/grid.js" */
/** @typedef {readonly number[]} Point [row, column], in cells and their fractions. */

/**
 * @typedef {object} Gestures
 * @property {() => boolean} [scrolls] Whether a finger that moves is to scroll the page, and draw nothing.
 * @property {(point: Point) => unknown} tap
 * @property {(point: Point) => boolean} hold Returns true if letting go is to be a long press.
 * @property {(point: Point) => unknown} longPress
 * @property {(point: Point) => unknown} rightClick
 * @property {(points: Point[]) => boolean} stroke It gets all points so far, and returns true if the stroke is over.
 * @property {(points: Point[]) => boolean} strokeEnd Returns false if it was only a tap.
 * @property {() => unknown} cancel
 * @property {() => unknown} menuKey
 */

/**
 * The moves that a tool makes of the pointer.
 * @typedef {object} Hand
 * @property {(point: Point) => Move | null} tap
 * @property {(points: Point[]) => Move | null} stroke
 * @property {(point: Point) => Move | null} [rubOut] For the right click, in place of erasing the cell.
 */

const LONG_PRESS = 550;
// How far a finger may wobble before a tap becomes a stroke: in pixels, and at most in cells.
const [WOBBLE, MOST_WOBBLE] = [14, 0.5];

/** @type {(point: Point) => Cell} */
export const cellAt = ([row, col]) => [Math.floor(row), Math.floor(col)];

/** Every cell that the straight line between two points enters, in order. @type {(from: Point, to: Point) => Cell[]} */
function cellsAlong(from, to) {
  const crossings = [0, 1];
  for (const axis of [0, 1]) {
    const [low, high] = [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
    for (let line = Math.floor(low) + 1; line <= high; line++)
      crossings.push((line - from[axis]) / (to[axis] - from[axis]));
  }
  crossings.sort((first, second) => first - second);
  const middles = crossings.slice(1).map((end, index) => (crossings[index] + end) / 2);
  return middles.map((share) => cellAt(from.map((start, axis) => start + share * (to[axis] - start))));
}

/**
 * The cells that a path through these points crosses, each once in a row. `shift` 0.5 gives corners instead.
 * @param {Point[]} points
 */
export function cellsOn(points, shift = 0) {
  const path = points.map((point) => point.map((value) => value + shift));
  const cells = [cellAt(path[0]), ...path.slice(1).flatMap((point, order) => cellsAlong(path[order], point))];
  return cells.filter((cell, order) => String(cell) !== String(cells[order - 1]));
}

/**
 * Returns a function that ends the gesture under way. Only a gesture has a timer, or listens outside the element.
 * @type {(element: HTMLElement, shape: Shape, on: Gestures) => () => void}
 */
export function watchPointer(element, shape, on) {
  /** @type {{id: number, x: number, y: number, points: Point[], timer: number, held: boolean} | null} */
  let gesture = null;
  /** @type {string | null} */
  let lastType = null;

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const box = element.getBoundingClientRect();
    return [
      ((event.clientY - box.top) / box.height) * shape.rows,
      ((event.clientX - box.left) / box.width) * shape.cols,
    ];
  };

  /** A second finger, anywhere, means a pinch. @param {PointerEvent} other */
  const pinch = (other) => other.isPrimary || cancel();
  const drop = () => {
    const ended = gesture;
    gesture = null;
    clearTimeout(ended?.timer);
    removeEventListener("pointerdown", pinch, true);
    return ended;
  };
  /** @returns {unknown} */
  const cancel = () => drop() && on.cancel();
  const end = () => {
    const ended = drop();
    if (ended && !on.strokeEnd(ended.points)) on.cancel();
  };

  element.addEventListener("pointerdown", (event) => {
    lastType = event.pointerType;
    const point = pointOf(event);
    // Control-click is a Mac's right click.
    if (!event.isPrimary || event.button !== 0 || event.ctrlKey) return;
    cancel();
    element.setPointerCapture(event.pointerId);
    // A hand may rest before it drags, so a long press only shows until it is let go.
    const timer = setTimeout(() => {
      if (gesture) gesture.held = isInside(shape, point) && on.hold(point);
    }, LONG_PRESS);
    gesture = { id: event.pointerId, x: event.clientX, y: event.clientY, points: [point], timer, held: false };
    addEventListener("pointerdown", pinch, true);
  });

  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (gesture?.id !== event.pointerId) return;
    const { points } = gesture;
    const wobble = Math.min(WOBBLE, (MOST_WOBBLE * element.clientWidth) / shape.cols);
    if (points.length === 1 && Math.hypot(event.clientX - gesture.x, event.clientY - gesture.y) < wobble) return;
    if (event.pointerType !== "mouse" && on.scrolls?.()) return void cancel();
    const samples = event.getCoalescedEvents?.() ?? [];
    points.push(...(samples.length ? samples : [event]).map(pointOf));
    // A press that drifts inside its cell is still a press.
    if (cellsOn(points).length > 1) clearTimeout(gesture.timer);
    if (on.stroke(points)) end();
  };
  element.addEventListener("pointermove", follow);

  element.addEventListener("pointerup", (event) => {
    follow(event);
    if (gesture?.id !== event.pointerId) return;
    const { points, held } = gesture;
    drop();
    if (!on.strokeEnd(points) && isInside(shape, points[0])) (held ? on.longPress : on.tap)(points[0]);
  });

  element.addEventListener("pointercancel", (event) => gesture?.id === event.pointerId && cancel());

  /** Left to the browser, a quick stroke counts as a fling, and the next tap only stops it. @param {TouchEvent} event */
  const noFling = (event) =>
    event.touches.length === 1 && event.cancelable && !on.scrolls?.() && event.preventDefault();
  element.addEventListener("touchmove", noFling, { passive: false });

  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const point = pointOf(event);
    // A phone sends this for a long press too, and a keyboard for its menu key.
    if (lastType === "keyboard") on.menuKey();
    else if (lastType && lastType !== "touch" && isInside(shape, point)) {
      end();
      on.rightClick(point);
    }
    lastType = null;
  });
  element.addEventListener("keydown", ({ key, repeat }) => {
    if (!repeat && ["ContextMenu", "F10"].includes(key)) lastType = "keyboard";
  });

  return end;
}

/**
 * A hand that works on whole cells. With no pencil in it, it taps and drags.
 * @param {Shape} shape
 * @param {(cells: Cell[]) => Move} [draw] A pencil's move, for a tap as for a stroke.
 * @returns {Hand}
 */
export const cellHand = (shape, draw) => ({
  tap: (point) => draw?.([cellAt(point)]) ?? ["tap", cellAt(point)],
  stroke(points) {
    const cells = cellsOn(points).filter((cell) => isInside(shape, cell));
    return cells.length > 1 ? (draw?.(cells) ?? ["drag", cells]) : null;
  },
});
