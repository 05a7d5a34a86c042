// The desk fills its box exactly, and no part's size depends on what it says, so the board never moves.

export default /* css */ `
.desk {
  position: relative;
  height: 100%;
  container: desk / size;
}

.top {
  grid-area: status;
}

.top slot,
.game-name:not([hidden]) {
  display: flex;
  flex-wrap: wrap;
  gap: 0 1em;
  align-items: center;
  justify-content: space-between;
}

.game-name button {
  min-height: 28px;
}

.table {
  display: grid;
  grid-template: "status" auto "stage" minmax(0, 1fr) "tools" auto "talk" clamp(124px, 23cqh, 170px) / minmax(0, 1fr);
  gap: 5px;
  max-width: 620px;
  height: 100%;
  margin: 0 auto;
  padding: 2px 6px 6px;
}

.tools {
  display: grid;
  grid-area: tools;
  grid-template: repeat(2, 42px) / minmax(0, 1fr);
  gap: 4px;
}

.tools .row {
  flex-wrap: nowrap;
  gap: 4px;
}

:is(.tools, .replies) button {
  flex: 1 1 auto;
  min-height: 0;
  padding: 0 2px;
}

.tools button {
  gap: 2px;
  min-width: 0;
  font-size: min(0.95em, 3.9cqw);
}

.tools .small-tool {
  flex-direction: column;
  gap: 0;
  font-size: 0.75em;
  line-height: 1.1;
}

.tools .flag {
  min-width: 36px;
  font-size: 1.1em;
}

.flag.set {
  color: var(--accent);
  border-color: var(--accent);
}

.talk {
  display: flex;
  grid-area: talk;
  flex-direction: column;
  gap: 3px;
  min-height: 0;
}

.message {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 0.2em;
  min-height: 0;
  padding: 3px 6px;
  overflow-y: auto;
  border-left: 4px solid var(--edge);
  background: var(--message);
  font-size: clamp(0.8em, 3.7cqw, 0.95em);
  line-height: 1.25;
}

.message p {
  margin: 0;
}

/* It is read out last, and seen first. */
.message .heading {
  order: -1;
  color: var(--faint);
  font-size: 0.92em;
  line-height: 1;
}

.message progress {
  flex: none;
  width: 100%;
  accent-color: var(--accent);
}

.message a {
  color: inherit;
}

.message .aside {
  color: color-mix(in srgb, var(--ink) 70%, #ff6a52);
}

.message.warning {
  border-left: 4px double #ff9d8a;
}

.message.right {
  border-color: #58d27f;
}

.message.hint {
  border-color: #7fd8ff;
}

.message.mistake {
  border-left: 8px dashed #ff6a52;
  background: color-mix(in srgb, var(--message), #a3200e80 60%);
}

.replies {
  display: flex;
  flex: 0 0 clamp(30px, 6cqh, 42px);
  font-size: min(0.85em, 3.7cqw);
  gap: 3px;
}

.replies:empty {
  display: none;
}

.replies button:first-child {
  flex-grow: 3;
  border-color: var(--accent);
}

@container desk ((min-width: 860px) or ((min-width: 480px) and (min-aspect-ratio: 23 / 20))) {
  .table {
    grid-template:
      "stage status" auto "stage tools" auto "stage talk" minmax(0, 1fr) / minmax(0, 1fr) clamp(300px, 48%, 380px);
    gap: min(16px, 1.6cqh) min(40px, 2cqw);
    max-width: 1120px;
    padding: min(24px, 1.6cqh) 8px;
  }

  .tools button:not(.small-tool) {
    font-size: min(0.95em, 2.2cqw);
  }

  .talk {
    max-height: 240px;
  }

  .replies {
    font-size: min(0.85em, 1.85cqw);
  }
}
`;
