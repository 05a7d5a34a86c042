// The engine of both games. It needs no page.

export { Chart } from "./engine/chart.js";
export * from "./engine/data.js";
export { ChartError, LogError, MoveError, SaveError } from "./engine/errors.js";
export { Game } from "./engine/game.js";
export { MAX_LOG_LENGTH } from "./engine/moves.js";

/** @typedef {import("./engine/game.js").Replay} Replay */
