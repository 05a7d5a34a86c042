// All styles, as one sheet. They are scripts, so that they need no request and pass through any bundler.

import board from "./board.js";
import controls from "./controls.js";
import desk from "./desk.js";
import element from "./element.js";
import gyoku from "./gyoku.js";
import marker from "./marker.js";
import print from "./print.js";
import theme from "./theme.js";

const sheet = new CSSStyleSheet();
// In a layer, so that on Gempin's own pages their rules come first.
sheet.replaceSync(`@layer gempin {${[theme, element, controls, board, desk, gyoku, marker, print].join("")}}`);

/** @param {Document | ShadowRoot} root */
export function adoptStyles(root) {
  root.adoptedStyleSheets = [sheet];
}
