// The element's own box. Of the page's styles, only those that are set on the element itself reach it.

export default /* css */ `
:host {
  display: block;
  box-sizing: border-box;
  width: 100%;
  min-width: min(300px, 90vw);
  height: min(100svh, 560px);
  min-height: 300px;
}

:host([hidden]) {
  display: none;
}

.frame-of-chart {
  all: initial;
  position: relative;
  display: grid;
  height: 100%;
  min-height: inherit;
  direction: ltr;
  visibility: inherit;
  border-radius: inherit;
  color: var(--ink);
  background: var(--ground);
  font: medium / 1.45 var(--font);
  color-scheme: dark;
  pointer-events: inherit;
}

.fault {
  margin: 0;
  padding: 2em;
  text-align: center;
  overflow-wrap: anywhere;
}
`;
