// The second half of a double click must not act on whatever the first half brought up.

const MILLIS = 500;
const PIXELS = 24;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Returns a function that is to be called when a screen or a panel comes or goes.
 * @param {HTMLElement} root
 */
export function guardDoubleClicks(root) {
  /** @type {PointerEvent | null} */
  let last = null;
  /** @type {string | null | undefined} */
  let clicked = null;
  let sceneChanged = false;
  let swallowing = false;
  /** @type {<T extends keyof HTMLElementEventMap>(type: T, act: (event: HTMLElementEventMap[T]) => void) => void} */
  const on = (type, act) => root.addEventListener(type, act, true);

  on("pointerdown", (event) => {
    const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < PIXELS;
    swallowing = Boolean(sceneChanged && last && isNear && event.timeStamp - last.timeStamp < MILLIS);
    sceneChanged = false;
    if (swallowing) swallow(event);
  });
  on("pointerup", (event) => {
    last = event;
  });
  on("keydown", () => {
    last = null;
  });
  // Nor on a control that has taken the place of the one that was clicked, or on one that has been renamed.
  on("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, a")?.textContent;
    if (event.detail > 1 && control && control !== clicked) swallow(event);
    else clicked = control;
  });
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    // A click from the keyboard has no detail.
    on(type, (event) => swallowing && event.detail && swallow(event));
  }
  return () => {
    sceneChanged = true;
  };
}
