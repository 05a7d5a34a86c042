// Runs the JavaScript package for the tests: `node engine.mjs FUNCTION` calls that on each value of a JSON list.

import { deepEqual } from "node:assert/strict";
import { text } from "node:stream/consumers";
import { StagedHint } from "../../gempin/web/npm/board/hint.js";
import { playOf } from "../../gempin/web/npm/engine/game.js";
import { view as gyoku } from "../../gempin/web/npm/games/gyoku.js";
import { view as marker } from "../../gempin/web/npm/games/marker.js";
import { Chart, Game } from "../../gempin/web/npm/index.js";

const functions = {
  /** It gives the vector back, as this engine would have written it. */
  vector({ chart: data, code, steps, ...rest }) {
    const chart = Chart.fromJSON(data);
    const game = new Game(chart);
    const start = game.state();
    const ported = steps.map(({ move, conflicts, trace, save }) => {
      const step = { move, refusal: null };
      try {
        step.refusal = game.play(move);
      } catch (error) {
        step.error = `${error.name}: ${error.message}`;
      }
      Object.assign(step, { state: game.state(), logged: game.log.length });
      if (conflicts) step.conflicts = game.check().map(({ text, cells, broken }) => ({ text, cells, broken }));
      if (trace) {
        const { endsAtGem, ...seen } = game.trace(trace.side, trace.index);
        step.trace = { side: trace.side, index: trace.index, ...seen, ends_at_gem: endsAtGem };
      }
      if (save) {
        const resumed = Game.resume(save, { clock: () => 0 });
        deepEqual(resumed.log, game.log);
        deepEqual(resumed.state(), { ...step.state, local_reasons: [...game.localReasons, "resumed"] });
        step.save = resumed.save();
      }
      return step;
    });
    return { ...rest, chart, code: Chart.fromCode(code).code, start, steps: ported };
  },

  about: (game) => ({ gyoku, marker })[game].about,

  fromCode: (code) => functions.fromJSON(Chart.fromCode(code).toJSON()),

  fromJSON(data) {
    const chart = Chart.fromJSON(data);
    return { code: chart.code, chart };
  },

  /** Each call is [method, ...arguments]. */
  play({ chart, calls, seconds }) {
    let now = 0;
    const game = new Game(Chart.fromJSON(chart), { clock: () => now });
    now = seconds;
    const results = calls.map(([method, ...given]) => game[method](...given) ?? null);
    return { results, state: game.state(), log: game.log, save: game.save() };
  },

  refusals: ({ code, log, pieces }) => pieces.map((piece) => Game.replay(Chart.fromCode(code), log).game.place(piece)),

  resume(save) {
    const game = Game.resume(save, { clock: () => 0 });
    return { state: game.state(), log: game.log, elapsed: game.elapsed, chart: game.chart };
  },

  replay({ code, log }) {
    const { game, ...outcome } = Game.replay(Chart.fromCode(code), log);
    return { ...outcome, state: game.state() };
  },

  /** Each stage of a hint: its words, and the board that is drawn beside them. */
  stages({ code, log, reply }) {
    const game = playOf(Game.replay(Chart.fromCode(code), log).game);
    const hint = new StagedHint(reply, game, { gyoku, marker }[game.chart.game]);
    return hint.stages.map((_, order) => {
      hint.turn(order - hint.stage);
      const { position = game.position, earlier = [], supposed = [] } = hint.overlay;
      const state = Object.assign(game.copy(), { position }).state();
      const [drawn, assumed] = [earlier, supposed].map((marks) => marks.map((mark) => game.writeMark(mark)));
      return { text: hint.text, state, earlier: drawn, supposed: assumed };
    });
  },
};

function call(value) {
  try {
    return functions[process.argv[2]](value);
  } catch (error) {
    return { error: error.name, message: error.message };
  }
}

process.stdout.write(JSON.stringify(JSON.parse(await text(process.stdin)).map(call)));
