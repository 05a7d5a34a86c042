// The page's one panel.

import { guardDoubleClicks } from "../../npm/board/double-clicks.js";
import { Panel } from "../../npm/board/panel.js";

/** To be called when a screen comes or goes. */
export const newScene = guardDoubleClicks(document.documentElement);

export const panel = new Panel(newScene);
document.body.append(panel.element);
