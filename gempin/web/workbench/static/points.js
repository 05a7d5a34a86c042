// @ts-nocheck
// A point is [down, across] in half cells from the board's top left corner.
// Both are odd at the centre of a cell, and one is even on a seam.

export const range = (count) => [...Array(count).keys()];

/** The point of a cell or a seam, given as the [row, column] of the cells that it touches. */
export const pointOf = (cells) => [0, 1].map((axis) => cells[0][axis] + cells.at(-1)[axis] + 1);

export const cellsAt = (point) =>
  isCentre(point)
    ? [point.map((half) => (half - 1) / 2)]
    : [point.map((half) => Math.floor((half - 1) / 2)), point.map((half) => Math.floor(half / 2))];

export const isCentre = (point) => point.every((half) => half % 2);
export const isWithin = ({ rows, cols }, [down, across]) =>
  down > 0 && down < 2 * rows && across > 0 && across < 2 * cols;

export const centres = ({ rows, cols }) => range(rows * cols).map((index) => centreOf({ cols }, index));
export const centreOf = ({ cols }, index) => pointOf([[Math.floor(index / cols), index % cols]]);
export const indexOf = ({ cols }, [row, col]) => row * cols + col;

const MOVES = {
  "half-turn": ({ rows, cols }, [down, across]) => [2 * rows - down, 2 * cols - across],
  "quarter-turn": ({ rows }, [down, across]) => [across, 2 * rows - down],
  mirror: ({ cols }, [down, across]) => [down, 2 * cols - across],
};
export const SYMMETRIES = Object.keys(MOVES);
export const symmetriesOf = ({ rows, cols }) => SYMMETRIES.filter((name) => name !== "quarter-turn" || rows === cols);

/** The other points that a symmetry takes this one to. */
export function images(shape, symmetry, point) {
  const found = [];
  let image = MOVES[symmetry]?.(shape, point) ?? point;
  while (String(image) !== String(point)) {
    found.push(image);
    image = MOVES[symmetry](shape, image);
  }
  return found;
}
