// The board, and the highlights and the focus ring on its cells.

export default /* css */ `
.stage {
  display: grid;
  grid-area: stage;
  place-items: center;
  container-type: size;
}

.board {
  position: relative;
  width: var(--width);
  aspect-ratio: var(--ratio);
  border-radius: 4%;
  box-shadow: 0 12px 36px #0009;
  transition: box-shadow calc(0.8s * var(--motion));
  user-select: none;
  -webkit-user-select: none;
  -webkit-touch-callout: none;
  -webkit-tap-highlight-color: transparent;
  --width: min(100cqw, 100cqh * var(--ratio), var(--across) * 110px);
  --cell: calc(var(--width) / var(--across));
}

.raised {
  position: absolute;
  inset: 0;
  pointer-events: none;
}

.board.solved {
  box-shadow: 0 0 60px 6px var(--glow);
}

.cells {
  position: absolute;
  display: flex;
  flex-direction: column;
  cursor: pointer;
  touch-action: pinch-zoom;
}

.cells.scrolls {
  touch-action: manipulation;
}

/* A stroke may start on the frame. */
[data-game="marker"] .cells::before {
  content: "";
  position: absolute;
  inset: calc(-0.28 * var(--cell));
}

.cells > div {
  display: flex;
  flex: 1;
}

.cells > div > div {
  position: relative;
  flex: 1;
}

.ruled [data-ruler]::after {
  content: attr(data-ruler) / "";
  position: absolute;
  top: 0;
  left: 0;
  padding: 0 2px;
  border-radius: 0 0 4px;
  color: #fff;
  background: #000b;
  font-size: clamp(7px, 0.24 * var(--cell), 13px);
  line-height: 1.2;
}

:is(.cells, .swatch) .hinted {
  background: #58c4ff26;
}

:is(.cells, .swatch) :is(.subject, .case) {
  background: #58c4ff59;
  box-shadow:
    inset 0 0 0 1px #063a66aa,
    inset 0 0 0 3px #a8e4ffcc;
}

/* White beside the red, so that it shows on red glass too. */
:is(.cells, .swatch) .mistaken {
  background: repeating-linear-gradient(45deg, #c41400cc 0 3px, #fffc 3px 5px, #0000 5px 13px);
  box-shadow:
    inset 0 0 0 2px #c41400,
    inset 0 0 0 4px #fff;
}

.cells .stranded::before {
  content: "✕" / "";
  position: absolute;
  inset: 0;
  color: #c21500;
  font-size: calc(0.7 * var(--cell));
  line-height: var(--cell);
  text-align: center;
}

.cells .focus {
  border-radius: 8%;
  outline: 2px dotted var(--focus);
  outline-offset: -5px;
}

.cells:focus-visible .focus {
  --ring: clamp(1px, 30px / var(--across), 3px);
  outline: var(--ring) solid #fff;
  outline-offset: calc(-1.3 * var(--ring));
  box-shadow: inset 0 0 0 calc(2 * var(--ring)) #000b;
}
`;
