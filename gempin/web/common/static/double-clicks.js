// The second half of a double click must not act on whatever the first half brought up.

const MILLIS = 500;
const PIXELS = 24;

let last = null;
let sceneChanged = false;
let swallowing = false;

/** To be called when a screen or a panel comes or goes. */
export function newScene() {
  sceneChanged = true;
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

export function guardDoubleClicks() {
  const down = (event) => {
    const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < PIXELS;
    swallowing = sceneChanged && isNear && event.timeStamp - last.timeStamp < MILLIS;
    sceneChanged = false;
    if (swallowing) swallow(event);
  };
  const up = (event) => {
    last = event;
  };
  addEventListener("pointerdown", down, true);
  addEventListener("pointerup", up, true);
  addEventListener("keydown", () => up(null), true);
  // Nor on a control that has taken the place of the one that was clicked, or on one that has been renamed.
  let clicked = null;
  const click = (event) => {
    const control = event.target.closest("button, a")?.textContent;
    if (event.detail > 1 && control && control !== clicked) swallow(event);
    else clicked = control;
  };
  addEventListener("click", click, true);
  // A click from the keyboard has no detail.
  for (const type of ["mousedown", "click"]) {
    addEventListener(type, (event) => swallowing && event.detail && swallow(event), true);
  }
}
