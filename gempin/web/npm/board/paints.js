// The gradients and patterns that the games' art and styles refer to by id, within one page or shadow root.

import { svg } from "./dom.js";

/** @import {Attributes} from "./dom.js" */

/** @type {(kind: string, id: string, place: Attributes, stops: [number, string, number?][]) => SVGElement} */
const gradient = (kind, id, place, stops) =>
  svg(
    `${kind}Gradient`,
    { id, ...place },
    stops.map(([offset, colour, opacity]) => svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity })),
  );

/** @type {(id: string, size: Attributes, ...shapes: SVGElement[]) => SVGElement} */
const pattern = (id, size, ...shapes) => svg("pattern", { id, patternUnits: "userSpaceOnUse", ...size }, shapes);

export const paints = () =>
  svg(
    "svg",
    { class: "unseen", "aria-hidden": "true" },
    gradient("radial", "velvet", { cx: 0.4, cy: 0.3, r: 0.9 }, [
      [0, "#2b8069"],
      [1, "#125040"],
    ]),
    gradient("linear", "brass", { x2: 0.6, y2: 1 }, [
      [0, "#fbe9ae"],
      [0.55, "#dcb45e"],
      [1, "#b58a38"],
    ]),
    gradient("radial", "gem", { cx: 0.4, cy: 0.35, r: 0.7 }, [
      [0, "#3a3f8f"],
      [0.55, "#15143f"],
      [1, "#05040f"],
    ]),
    gradient("radial", "stone", { cx: 0.42, cy: 0.38, r: 0.7 }, [
      [0, "#fffdf6"],
      [0.65, "#e6e0d0"],
      [1, "#b4ad9b"],
    ]),
    gradient("linear", "oak", { x2: 1, y2: 1 }, [
      [0, "#9a6531"],
      [0.5, "#6b401d"],
      [1, "#472812"],
    ]),
    gradient("radial", "lamplight", { cx: 0.3, cy: 0.15, r: 1.1 }, [
      [0, "#f8ebc8"],
      [1, "#cdb88f"],
    ]),
    gradient("radial", "halo", {}, [
      [0, "#fffbe0", 0.95],
      [1, "#ffe98a", 0],
    ]),
    pattern(
      "sheen",
      { width: 1, height: 1 },
      svg("path", { d: "M0 0H.7L0 .7Z", fill: "#fff", opacity: 0.16 }),
      svg("path", { d: "M1 .55V1H.55Z", opacity: 0.08 }),
    ),
    pattern(
      "boards",
      { width: 1, height: 0.25 },
      svg("rect", { width: 1, height: 0.25, fill: "#2a1d17" }),
      svg("rect", { y: 0.11, width: 1, height: 0.025, fill: "#170f0b" }),
    ),
    pattern(
      "chalk",
      { width: 0.16, height: 0.16, patternTransform: "rotate(45)" },
      svg("rect", { width: 0.16, height: 0.16, fill: "#bfe3ef" }),
      svg("rect", { width: 0.06, height: 0.16, fill: "#8fc4da" }),
    ),
  );
