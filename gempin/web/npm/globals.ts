// JSDoc cannot add to the DOM's own lists of tags and events.

import type { Cue } from "./board/view.js";
import type { GempinChart } from "./element.js";
import type { Attempt } from "./engine/data.js";

declare global {
  interface HTMLElementTagNameMap {
    "gempin-chart": GempinChart;
  }
  interface GlobalEventHandlersEventMap {
    "gempin-move": CustomEvent<Attempt>;
    "gempin-solved": CustomEvent<Attempt>;
    "gempin-cue": CustomEvent<{ cue: Cue }>;
  }
}
