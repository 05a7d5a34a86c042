// On paper: the chart and the player's marks in black on white, and no controls.

export default /* css */ `
@media print {
  :host,
  .desk {
    height: auto;
    min-height: 0;
    container-type: normal;
  }

  [data-game] {
    color-scheme: light;
    --ground: #fff;
    --surface: #fff;
    --ink: #000;
    --faint: #333;
    --accent: #000;
  }

  .tools,
  .talk,
  .game-name button,
  .cells,
  dialog,
  .gyoku-art :is(.tray, .shadow, .sight, .clash),
  .gyoku-art .number circle,
  .marker-art :is(.frame, .sheen, .halo, .rim) {
    display: none;
  }

  .table {
    display: block;
  }

  .table .stage {
    height: 150mm;
  }

  .board,
  .board.solved {
    box-shadow: none;
  }

  .gyoku-art :is(.velvet, .stone),
  .marker-art :is(.clear-glass, .relic) {
    fill: #fff;
  }

  .gyoku-art :is(.velvet, .stone, .wire, .gem) {
    stroke: #000;
    stroke-width: 0.03;
  }

  .gyoku-art :is(.gem, .number, .plain-number),
  .marker-art :is(.sealed, .head) {
    fill: #000;
  }

  .gyoku-art .pencil {
    color: #000;
  }
}
`;
