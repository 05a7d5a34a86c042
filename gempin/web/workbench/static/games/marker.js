// @ts-nocheck
// Drawing a Unique Marker: pins in panes and on seams, and sealed panes.

import { ui } from "../../../common/static/games/marker.js";
import { svg } from "../../../npm/board/dom.js";
import { cellName } from "../../../npm/engine/grid.js";
import { plural } from "../../../npm/engine/helpers.js";
import { relicsOf } from "../../../npm/games/marker.js";
import { icon } from "../../../npm/games/marker-art.js";
import { cellsAt, centreOf, centres, indexOf, isCentre, isWithin, pointOf, range } from "../points.js";

const [PIN, SEALED] = ["o", "#"];
const NAMES = { [PIN]: "Pin", [SEALED]: "Sealed", "?": "?", "": "No pin" };
const KEYS = { p: PIN, o: PIN, s: SEALED, x: SEALED, "#": SEALED, "?": "?", "/": "?", "-": "", ".": "" };
const SEAM_REACH = 0.22;

const isSeam = (shape, point) => isWithin(shape, point) && Math.abs(point[0] + point[1]) % 2 === 1;
const pointsWith = ({ signs }, sign) =>
  Object.keys(signs)
    .filter((key) => signs[key] === sign)
    .map((key) => key.split(",").map(Number))
    .sort((one, other) => one[0] - other[0] || one[1] - other[1]);

function choices(drawing, point) {
  if (isCentre(point) && isWithin(drawing, point)) return [PIN, SEALED, "?", ""];
  return isSeam(drawing, point) ? [PIN, ""] : [];
}

/** Only a pin can go on a seam, so any other brush takes the pane. */
function pointAt(place, drawing, brush) {
  const centre = pointOf([place.map(Math.floor)]);
  const off = place.map((value, axis) => value - centre[axis] / 2);
  const axis = Math.abs(off[0]) > Math.abs(off[1]) ? 0 : 1;
  const seam = centre.map((half, each) => half + (each === axis ? Math.sign(off[axis]) : 0));
  const takesSeam = brush === null || brush === PIN || (brush === "" && drawing.signs[seam]);
  return takesSeam && Math.abs(off[axis]) > 0.5 - SEAM_REACH && isSeam(drawing, seam) ? seam : centre;
}

function lines(drawing) {
  const row = (row) => range(drawing.cols).map((col) => drawing.signs[pointOf([[row, col]])] ?? ".");
  const seams = pointsWith(drawing, PIN).filter((point) => !isCentre(point));
  const names = seams.map((point) => cellsAt(point).map(cellName).join("-"));
  return [
    ...range(drawing.rows).map((at) => row(at).join(" ")),
    ...(names.length ? [`seams: ${names.join(" ")}`] : []),
  ];
}

function chartOf(drawing) {
  const panes = (point) => cellsAt(point).map((cell) => indexOf(drawing, cell));
  const sealed = pointsWith(drawing, SEALED).flatMap(panes);
  const open = range(drawing.rows * drawing.cols).filter((pane) => !sealed.includes(pane));
  return { ...drawing, sealed, open, pins: pointsWith(drawing, PIN).map(panes) };
}

/** Four linked panes are shown as a relic, in place of their links. */
function position(_drawing, marks) {
  const groups = new Map();
  for (const { seam } of marks.filter(({ is }) => is === "link")) {
    const joined = [...new Set(seam.flatMap((pane) => groups.get(pane) ?? pane))].sort((one, other) => one - other);
    for (const pane of joined) groups.set(pane, joined);
  }
  const relics = [...new Set(groups.values())].filter((group) => group.length === 4);
  return { relics, draft: [], notes: marks.filter(({ seam }) => !seam.some((pane) => relics.flat().includes(pane))) };
}

const ICONS = {
  [PIN]: () => icon(svg("circle", { class: "head", r: 0.17 })),
  [SEALED]: () => icon(svg("rect", { class: "sealed", x: -0.34, y: -0.34, width: 0.68, height: 0.68 })),
};

export const pen = {
  ui,
  isSquare: false,
  clueWord: "pin",
  cellWord: "pane",
  firstPoint: [1, 1],
  stride: 1,
  brushes: [PIN, SEALED, "?", "", null],
  advice: "Click a pane or a seam to place a pin, and again to take it away.",
  controls: [
    ["P", "A pin in the selected pane, or on the selected seam. The arrows stop at both."],
    ["S", "Seal the pane."],
    ["?", "The pane and its seams may still get a pin."],
    ["-", "No pin here, for good."],
  ],
  sizeAdvice(drawing) {
    const extra = chartOf(drawing).open.length % 4;
    return extra > 0 && `To come out in fours, seal ${plural(extra, "more pane")} with the Sealed tool.`;
  },
  choices,
  pointAt,
  lines,
  chartOf,
  position,
  label: (sign) => NAMES[sign],
  icon: (sign) => ICONS[sign]?.(),
  signOfKey: (key) => KEYS[key],
  cluePlaces: centres,
  isClue: (_drawing, _point, sign) => sign !== "?",
  nameOf: (_drawing, point) => `${isCentre(point) ? "in" : "on"} ${cellsAt(point).map(cellName).join("-")}`,
  counterpart: (_drawing, _image, sign) => sign,
  afterResize: (_before, after, point) => isWithin(after, point) && point,
  signsOf: (chart) => [
    ...chart.sealed.map((pane) => [centreOf(chart, pane), SEALED]),
    ...chart.pins.map((panes) => [pointOf(panes.flatMap((pane) => cellsAt(centreOf(chart, pane)))), PIN]),
  ],
  solved: (chart, partition) => ({ relics: relicsOf(chart, partition), draft: [], notes: [] }),
};
