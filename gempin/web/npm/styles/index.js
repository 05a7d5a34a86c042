// All styles, as one sheet. They are scripts, so that they need no request and pass through any bundler.

import board from "./board.js";
import controls from "./controls.js";
import desk from "./desk.js";
import element from "./element.js";
import gyoku from "./gyoku.js";
import marker from "./marker.js";
import print from "./print.js";
import theme from "./theme.js";

// In a layer, so that on Gempin's own pages their rules come first.
const STYLES = `@layer gempin {${[theme, element, controls, board, desk, gyoku, marker, print].join("")}}`;

/** A sheet belongs to one document. @type {WeakMap<Document, CSSStyleSheet>} */
const sheets = new WeakMap();

/** @param {Document | ShadowRoot} root */
export function adoptStyles(root) {
  const page = root.ownerDocument ?? root;
  if (!page.defaultView) return;
  const sheet = sheets.get(page) ?? new page.defaultView.CSSStyleSheet();
  if (!sheet.cssRules.length) sheet.replaceSync(STYLES);
  sheets.set(page, sheet);
  root.adoptedStyleSheets = [sheet];
}
