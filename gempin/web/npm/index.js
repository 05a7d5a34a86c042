// The engine of both games. It needs no page.

export { Chart } from "./engine/chart.js";
export { ChartError, LogError, MoveError, SaveError } from "./engine/errors.js";
export { Game } from "./engine/game.js";
export { MAX_LOG_LENGTH } from "./engine/moves.js";

/** @typedef {import("./engine/data.js").Attempt} Attempt */
/** @typedef {import("./engine/data.js").Brush} Brush */
/** @typedef {import("./engine/data.js").Cell} Cell */
/** @typedef {import("./engine/data.js").ChartJSON} ChartJSON */
/** @typedef {import("./engine/data.js").Conflict} Conflict */
/** @typedef {import("./engine/data.js").Hint} Hint */
/** @typedef {import("./engine/data.js").LocalReason} LocalReason */
/** @typedef {import("./engine/data.js").Mark} Mark */
/** @typedef {import("./engine/data.js").Move} Move */
/** @typedef {import("./engine/data.js").Refusal} Refusal */
/** @typedef {import("./engine/data.js").Side} Side */
/** @typedef {import("./engine/data.js").State} State */
/** @typedef {import("./engine/data.js").Step} Step */
/** @typedef {import("./engine/data.js").Trace} Trace */
/** @typedef {import("./engine/game.js").Replay} Replay */
