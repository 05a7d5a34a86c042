// Turns mouse, touch and pen into taps, strokes, long presses and right clicks on a grid.

const LONG_PRESS = 550;
// Pixels that a finger may wobble before a tap becomes a stroke.
const WOBBLE = 8;

/** Every cell that the straight line between two points enters, in order. Points are [row, column] in cells. */
export function cellsAlong(from, to) {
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

/**
 * `on` has tap(cell), stroke(cells), strokeEnd(cells), rightClick(cell) and perhaps longPress(cell). A stroke
 * that returns true is over. Returns a function that ends the gesture under way.
 */
export function watchPointer(element, { rows, cols }, on) {
  let gesture = null;
  let lastType = null;

  const pointOf = (event) => {
    const box = element.getBoundingClientRect();
    return [((event.clientY - box.top) / box.height) * rows, ((event.clientX - box.left) / box.width) * cols];
  };
  const isInside = ([row, col]) => row >= 0 && row < rows && col >= 0 && col < cols;

  const end = () => {
    const ended = gesture;
    gesture = null;
    clearTimeout(ended?.timer);
    if (ended?.cells.length > 1) on.strokeEnd(ended.cells);
    return ended;
  };

  element.addEventListener("pointerdown", (event) => {
    lastType = event.pointerType;
    const point = pointOf(event);
    // Control-click is a Mac's right click.
    if (gesture || event.button !== 0 || event.ctrlKey || !isInside(point)) return;
    element.setPointerCapture(event.pointerId);
    gesture = { id: event.pointerId, x: event.clientX, y: event.clientY, point, cells: [point.map(Math.floor)] };
    // A mouse may rest before it drags, so its long press counts only on release.
    const held = () => {
      if (event.pointerType === "mouse") gesture.held = true;
      else on.longPress(end().cells[0]);
    };
    if (on.longPress) gesture.timer = setTimeout(held, LONG_PRESS);
  });

  const follow = (event) => {
    if (gesture?.id !== event.pointerId) return;
    const { cells } = gesture;
    if (cells.length === 1 && Math.hypot(event.clientX - gesture.x, event.clientY - gesture.y) < WOBBLE) return;
    clearTimeout(gesture.timer);
    const known = cells.length;
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const point of (samples.length ? samples : [event]).map(pointOf)) {
      for (const cell of cellsAlong(gesture.point, point)) {
        if (isInside(cell) && String(cell) !== String(cells.at(-1))) cells.push(cell);
      }
      gesture.point = point;
    }
    if (cells.length > known && on.stroke(cells)) end();
  };
  element.addEventListener("pointermove", follow);

  element.addEventListener("pointerup", (event) => {
    follow(event);
    if (gesture?.id !== event.pointerId) return;
    const { cells, held } = end();
    if (cells.length === 1) (held ? on.longPress : on.tap)(cells[0]);
  });

  element.addEventListener("pointercancel", (event) => gesture?.id === event.pointerId && end());

  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const point = pointOf(event);
    // A phone sends this for a long press too, and a keyboard for its menu key.
    if (lastType && lastType !== "touch" && isInside(point)) {
      end();
      on.rightClick(point.map(Math.floor));
    }
    lastType = null;
  });

  return end;
}
