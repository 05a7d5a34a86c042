// @ts-nocheck
// What the board shows in each view.

import { gameOf } from "./canvas.js";
import { differences, fromServer, isSketch, penOf } from "./drawing.js";
import { indexOf, pointOf } from "./points.js";

/** The drawing with a fix taken. */
export const fixed = (drawing, fix) => ({ ...drawing, signs: fromServer(fix).signs });

export const plainScene = (drawing, marks = []) => ({ drawing, position: penOf(drawing).position(drawing, marks) });

const SCENES = {
  clues: ({ drawing }) => plainScene(drawing),

  facts({ drawing, report, spares }) {
    const game = gameOf(drawing);
    const { reasoned = [], searched = [], cells = [], sites = [] } = report;
    const read = (marks) => marks.map((mark) => game.readMark(mark));
    const isImpossible = report.verdict === "impossible";
    const isDoomed = report.verdict === "ambiguous" && isSketch(drawing);
    const lit = cells.map((cell) => indexOf(drawing, cell));
    return {
      ...plainScene(drawing, read(reasoned)),
      hint: { supposed: read(searched), mistaken: isImpossible ? lit : [], subject: isDoomed ? lit : [] },
      rings: isImpossible ? sites.map(pointOf) : spares.points,
      ringKind: isImpossible ? "faulty" : "spare",
    };
  },

  solution({ drawing, report, view }) {
    const pen = penOf(drawing);
    const positions = report.solutions.map((solution) => pen.solved(pen.chartOf(drawing), solution));
    const [one, other] = positions.map((position) => ({ position }));
    const cells = [...Array(drawing.rows * drawing.cols).keys()];
    const subject = cells.filter((cell) => other && pen.ui.contents(one, [cell]) !== pen.ui.contents(other, [cell]));
    return { drawing, position: positions[view.order], hint: { subject } };
  },

  fix({ drawing, report, view }) {
    const mended = fixed(drawing, report.fixes[view.order]);
    return { ...plainScene(mended), rings: differences(drawing, mended), ringKind: "changed" };
  },

  steps: ({ drawing, walk }) => ({ ...plainScene(drawing, walk.stage?.earlier), hint: walk.hint?.overlay }),
};

export const sceneOf = (bench) => SCENES[bench.view.kind](bench);
