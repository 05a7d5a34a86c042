// Buttons, panels and keys to the signs.

export default /* css */ `
* {
  box-sizing: border-box;
}

svg {
  display: block;
}

:focus-visible {
  outline: 3px solid var(--ink);
  outline-offset: 2px;
}

:is([tabindex="-1"], .cells):focus-visible {
  outline: none;
}

button,
.button {
  display: inline-flex;
  gap: 0.35em;
  align-items: center;
  justify-content: center;
  min-height: 44px;
  padding: 0 0.9em;
  border: 1px solid var(--edge);
  border-radius: var(--corner);
  color: var(--ink);
  background: var(--surface);
  font: inherit;
  text-decoration: none;
  white-space: nowrap;
  cursor: pointer;
  touch-action: manipulation;
}

button[hidden] {
  display: none;
}

button:hover,
.button:hover {
  border-color: var(--accent);
}

button:is(:disabled, [aria-disabled="true"]) {
  opacity: 0.5;
  cursor: default;
}

button.primary,
.button.primary {
  color: var(--on-accent);
  background: var(--accent);
  font-weight: 600;
}

.row,
.actions {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}

.unseen {
  position: absolute;
  top: 0;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
}

button[aria-pressed="true"]:not(.switch) {
  border-color: var(--accent);
  background: var(--chosen);
  box-shadow: inset 0 0 0 2px var(--accent);
}

@media (forced-colors: active) {
  button[aria-pressed="true"]:not(.switch) {
    color: HighlightText;
    background: Highlight;
    forced-color-adjust: none;
  }

  /* Its highlights and its focus ring would be lost. */
  .board,
  .legend .swatch {
    forced-color-adjust: none;
  }
}

dialog {
  width: min(26em, 100vw - 20px);
  max-width: none;
  max-height: calc(100dvh - 20px);
  padding: 0;
  border: 1px solid var(--accent);
  border-radius: var(--corner);
  color: var(--ink);
  background: var(--panel);
  box-shadow: 0 20px 60px #000c;
  animation: rise calc(0.2s * var(--motion)) ease-out;
}

dialog::backdrop {
  background: #0008;
}

dialog header {
  position: sticky;
  top: 0;
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 8px 8px 8px 18px;
  border-bottom: 1px solid var(--edge);
  background: var(--panel);
}

dialog h2 {
  margin: 0;
  color: var(--accent);
  font: 600 1.25em / 1.2 var(--serif);
}

.close {
  width: 44px;
  border: 0;
  background: none;
  font-size: 1.6em;
}

.panel-body {
  padding: 0 18px 18px;
}

.panel-body p {
  margin: 0.6em 0;
}

dialog h3 {
  margin: 1.2em 0 0;
}

dialog.help {
  width: min(44rem, 100vw - 20px);
}

figure {
  display: flex;
  flex-wrap: wrap;
  gap: 16px;
  align-items: center;
  justify-content: center;
  margin: 1em 0;
}

.help figure div {
  width: 240px;
}

figcaption {
  flex: 1 1 240px;
  color: var(--faint);
}

.help table {
  width: 100%;
  margin-top: 0.5em;
  border-collapse: collapse;
  font-size: 0.92rem;
}

.help :is(th, td) {
  padding: 5px 12px 5px 0;
  border-top: 1px solid var(--edge);
  text-align: left;
  vertical-align: top;
}

.actions {
  margin-top: 1em;
}

@keyframes rise {
  from {
    opacity: 0;
    translate: 0 12px;
  }
}

.legend {
  display: grid;
  gap: 6px;
  padding: 0;
  list-style: none;
}

.legend li {
  display: flex;
  gap: 6px;
  align-items: center;
}

.legend :is(svg, .swatch) {
  flex: none;
  width: 28px;
  height: 28px;
  border-radius: 3px;
  background: #1c6853;
}

.swatch {
  display: grid;
}

[data-game="marker"] .swatch {
  background: #e6d6b0;
}
`;
