// The element's own box. Of the page's styles, only those that are set on the element itself reach it.

export default /* css */ `
:host {
  display: block;
  box-sizing: border-box;
  width: 100%;
  min-width: 260px;
  height: clamp(300px, 100svh, 560px);
}

:host([hidden]) {
  display: none;
}

.frame-of-chart {
  all: initial;
  position: relative;
  display: block;
  height: 100%;
  direction: ltr;
  visibility: inherit;
  border-radius: inherit;
  color: var(--ink);
  background: var(--ground);
  font: medium / 1.45 var(--font);
  color-scheme: dark;
  pointer-events: inherit;
}

.content {
  height: 100%;
}

.fault {
  margin: 0;
  padding: 2em;
  text-align: center;
  overflow-wrap: anywhere;
}
`;
