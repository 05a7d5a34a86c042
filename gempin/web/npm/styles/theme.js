// Colours, fonts and motion. A page may set each `--gempin-` property.

export default /* css */ `
[data-game] {
  --font: var(--gempin-font, system-ui, sans-serif);
  --serif: var(--gempin-font, "Iowan Old Style", Palatino, "Palatino Linotype", Georgia, serif);
  --on-accent: var(--gempin-accent-text, #1d1405);
  --message: var(--gempin-message, #0004);
  --motion: var(--gempin-motion, 1);
}

@media (prefers-reduced-motion: reduce) {
  [data-game] {
    --motion: var(--gempin-motion, 0);
  }
}

[data-game="gyoku"] {
  --ground: var(--gempin-background, #150a1c);
  --surface: var(--gempin-button, #301639);
  --panel: var(--gempin-panel, #24102c);
  --edge: var(--gempin-border, #6d4a66);
  --ink: var(--gempin-text, #f5eee6);
  --faint: var(--gempin-faint-text, #cdb9cc);
  --accent: var(--gempin-accent, #eac872);
  --glow: #eac87299;
  --focus: #eac872;
  --chosen: var(--gempin-chosen, #1f6a56);
  --corner: var(--gempin-radius, 12px);
}

[data-game="marker"] {
  --ground: var(--gempin-background, #170e08);
  --surface: var(--gempin-button, #38230f);
  --panel: var(--gempin-panel, #2a1a0e);
  --edge: var(--gempin-border, #7d5a33);
  --ink: var(--gempin-text, #fbf0dd);
  --faint: var(--gempin-faint-text, #dcc3a0);
  --accent: var(--gempin-accent, #ffbd59);
  --glow: #ffcf7aaa;
  --focus: #a8430a;
  --chosen: var(--gempin-chosen, #6b3d0c);
  --corner: var(--gempin-radius, 4px);
}
`;
