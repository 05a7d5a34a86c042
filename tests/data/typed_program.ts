// A user's program, for the declarations of the packed package. Each expected error must be one.

import { type Cell, Chart, Game, type Hint, type Move, type Refusal, SaveError } from "gempin";
import type { GempinChart } from "gempin/element";
import { type HintProvider, pyodideHints } from "gempin/hints";
import "gempin/element";

const game = new Game(Chart.fromCode("g4_14yap8dy0fbb"), { clock: () => 0 });
const refusal: Refusal | null = game.tap([0, 3]) ?? game.play(["undo"]) ?? game.dim("top", 0);
const focus: Cell = game.state().focus;
const log: readonly Move[] = Game.replay(Chart.fromJSON(game.chart.toJSON()), game.log).game.log;

const board: GempinChart = document.createElement("gempin-chart");
const fromServer: HintProvider = async ({ code, log }, { signal }) =>
  (await fetch(`${code}?${log.length}`, { signal })).json();
board.hints = refusal ? fromServer : pyodideHints("hints");
board.game = Game.resume(game.save());
board.addEventListener("gempin-solved", ({ detail }) => console.log(detail.code.length, detail.log[0][0]));
document.addEventListener("gempin-move", ({ detail }) => console.log(detail.log.length, focus, log));
board.focus({ preventScroll: true });
pyodideHints("hints")({ code: board.code, log }).then(
  (hint: Hint) => board.game?.follow(hint),
  (error) => error instanceof SaveError,
);

// @ts-expect-error A cell is a pair.
game.tap(3);
// @ts-expect-error Undo takes nothing.
game.play(["undo", 1]);
// @ts-expect-error There is no such brush.
game.choose("ink");
// @ts-expect-error A game is solved by moves.
game.solved = true;
// @ts-expect-error A code is no chart.
new Game("g4_14yap8dy0fbb");
// @ts-expect-error The state is not `any`.
game.state().rowz;
// @ts-expect-error A provider gives hints.
board.hints = async () => "look left";
// @ts-expect-error What only Gempin's site uses is not declared.
board.takeKey;
