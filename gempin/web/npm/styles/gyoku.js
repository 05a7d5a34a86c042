// A lapidary's table in Orenvalt: velvet, brass, dark star gems and pale river stones.

export default /* css */ `
.gyoku-art {
  font: 700 25px var(--serif);
  font-variant-numeric: lining-nums;
  text-anchor: middle;
}

.gyoku-art .tray {
  fill: #1b0d14;
  stroke: url("#brass");
  stroke-width: 0.04;
}

.gyoku-art .velvet {
  fill: url("#velvet");
  stroke: url("#brass");
  stroke-width: 0.05;
}

.gyoku-art .wire {
  stroke: #e7c77a;
  stroke-opacity: 0.55;
  stroke-width: 0.02;
}

.gyoku-art .plain-number {
  fill: #eac872;
  font-size: 28px;
}

.gyoku-art .number {
  fill: #2a1a05;
}

.gyoku-art .number circle {
  fill: url("#brass");
  stroke: #6d5018;
  stroke-width: 0.025;
}

.gyoku-art .traced circle {
  fill: #fffbe9;
  stroke: #eac872;
  stroke-width: 0.09;
}

.gyoku-art .wrong path {
  fill: #ffb3a3;
  stroke: #a31d0c;
  stroke-width: 0.04;
}

.gyoku-art .shadow {
  fill: #0005;
}

.gyoku-art .gem {
  fill: url("#gem");
  stroke: #d9b562;
  stroke-width: 0.03;
}

.gyoku-art .star {
  fill: #dfe6ff;
}

.gyoku-art .stone {
  fill: url("#stone");
}

.gyoku-art :is(.pencil, .nothing) {
  color: #d6ece3;
  fill: none;
  stroke: currentColor;
  stroke-linecap: round;
  stroke-width: 0.045;
}

.gyoku-art .solid {
  fill: currentColor;
}

.gyoku-art .ghost {
  stroke: none;
  stroke-dasharray: none;
}

.gyoku-art .suggested {
  color: #ffe94d;
  stroke-width: 0.08;
}

.gyoku-art .supposed {
  color: #ffb8f3;
  stroke-dasharray: 0.07 0.09;
}

.gyoku-art .newest {
  stroke-width: 0.075;
}

.gyoku-art .nothing {
  stroke-dasharray: 0.08 0.13;
}

.gyoku-art .sight {
  fill: #fff3c433;
}

.gyoku-art .beam {
  stroke: #fff3c4;
  stroke-dasharray: 0.02 0.12;
  stroke-linecap: round;
  stroke-width: 0.06;
}

.gyoku-art .count {
  fill: #2a1a05;
  font-size: 13px;
}

.gyoku-art .count circle {
  fill: #fff3c4;
  stroke: #2a1a05;
  stroke-width: 0.015;
}

.gyoku-art .count text {
  translate: 0 -0.09px;
}

.gyoku-art .clash {
  fill: #ff3b1f55;
  stroke: #ffb3a3;
  stroke-dasharray: 0.14 0.09;
  stroke-width: 0.04;
}

.gyoku-art .unfinished circle {
  stroke: #bfe9ff;
  stroke-dasharray: 0.1 0.08;
  stroke-width: 0.09;
}

.gyoku-art .done {
  opacity: 0.35;
}

.gyoku-art .fresh {
  animation: settle calc(0.16s * var(--motion)) ease-out;
}

.solved .star {
  animation: twinkle calc(1.2s * var(--motion)) ease-in-out 2;
}

button.number-button {
  position: absolute;
  min-height: 0;
  padding: 0;
  border: 0;
  border-radius: 50%;
  background: none;
}

.brush :is(.pencil, .nothing) {
  color: inherit;
}

.brush svg {
  width: 24px;
}

.small-tool svg {
  width: 22px;
}

@keyframes settle {
  from {
    opacity: 0.4;
    scale: 1.25;
  }
}

@keyframes twinkle {
  50% {
    rotate: 60deg;
    scale: 1.6;
  }
}
`;
