// Turns mouse, touch and pen into taps, strokes, long presses and right clicks on a grid.

const LONG_PRESS = 550;
// How far a finger may wobble before a tap becomes a stroke: in pixels, and at most in cells.
const [WOBBLE, MOST_WOBBLE] = [14, 0.5];

/** Every cell that the straight line between two points enters, in order. Points are [row, column] in cells. */
function cellsAlong(from, to) {
  const crossings = [0, 1];
  for (const axis of [0, 1]) {
    const [low, high] = [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
    for (let line = Math.floor(low) + 1; line <= high; line++)
      crossings.push((line - from[axis]) / (to[axis] - from[axis]));
  }
  crossings.sort((first, second) => first - second);
  const middles = crossings.slice(1).map((end, index) => (crossings[index] + end) / 2);
  return middles.map((share) => from.map((start, axis) => Math.floor(start + share * (to[axis] - start))));
}

/** The cells that a path through these points crosses, each once in a row. `shift` 0.5 gives corners instead. */
export function cellsOn(points, shift = 0) {
  const path = points.map((point) => point.map((value) => value + shift));
  const cells = [path[0].map(Math.floor), ...path.slice(1).flatMap((point, order) => cellsAlong(path[order], point))];
  return cells.filter((cell, order) => String(cell) !== String(cells[order - 1]));
}

export const isInside = ({ rows, cols }, [row, col]) => row >= 0 && row < rows && col >= 0 && col < cols;

/**
 * `on` has tap, hold, longPress and rightClick, which get a point; stroke and strokeEnd, which get all points so far;
 * cancel; and menuKey. A stroke that returns true is over, and a strokeEnd that returns false was only a tap.
 * Returns a function that ends the gesture under way.
 */
export function watchPointer(element, shape, on) {
  let gesture = null;
  let lastType = null;

  const pointOf = (event) => {
    const box = element.getBoundingClientRect();
    return [
      ((event.clientY - box.top) / box.height) * shape.rows,
      ((event.clientX - box.left) / box.width) * shape.cols,
    ];
  };

  const drop = () => {
    const ended = gesture;
    gesture = null;
    clearTimeout(ended?.timer);
    return ended;
  };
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
    gesture = { id: event.pointerId, x: event.clientX, y: event.clientY, points: [point] };
    // A hand may rest before it drags, so a long press only shows until it is let go.
    gesture.timer = setTimeout(() => {
      gesture.held = isInside(shape, point) && on.hold(point);
    }, LONG_PRESS);
    // A second finger, anywhere, means a pinch.
    addEventListener("pointerdown", (other) => other.isPrimary || cancel(), { capture: true, once: true });
  });

  const follow = (event) => {
    if (gesture?.id !== event.pointerId) return;
    const { points } = gesture;
    const wobble = Math.min(WOBBLE, (MOST_WOBBLE * element.clientWidth) / shape.cols);
    if (points.length === 1 && Math.hypot(event.clientX - gesture.x, event.clientY - gesture.y) < wobble) return;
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
    const { points, held } = drop();
    if (!on.strokeEnd(points) && isInside(shape, points[0])) (held ? on.longPress : on.tap)(points[0]);
  });

  element.addEventListener("pointercancel", (event) => gesture?.id === event.pointerId && cancel());

  // Left to the browser, a quick stroke counts as a fling, and the next tap anywhere only stops it.
  const noFling = (event) => event.touches.length === 1 && event.cancelable && event.preventDefault();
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

/** What a tap and a stroke do with no pencil in hand. Each gives a move, or null. */
export const plainHand = (chart) => ({
  tap: (point) => ["tap", point.map(Math.floor)],
  stroke(points) {
    const cells = cellsOn(points).filter((cell) => isInside(chart, cell));
    return cells.length > 1 ? ["drag", cells] : null;
  },
});
