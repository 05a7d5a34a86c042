// A glazier's workshop by lamplight: oak, lead and coloured glass.

export const GLASS = ["#d9483f", "#3b82d6", "#e79a1f", "#3d9f5b", "#9560cf", "#1fa5a8", "#dd679f"];

export default /* css */ `
.marker-art .frame {
  fill: url("#oak");
  stroke: #1d1007;
  stroke-width: 0.04;
}

.marker-art .clear-glass {
  fill: url("#lamplight");
}

.marker-art .sheen {
  fill: url("#sheen");
}

.marker-art .sealed {
  fill: url("#boards");
}

.marker-art .draft {
  fill: url("#chalk");
}

.marker-art :is(.seams, .lead, .draft-edge, .selected, .pencil, .rim) {
  fill: none;
  stroke-linecap: round;
}

.marker-art .seams {
  stroke: #3a2a1a;
  stroke-opacity: 0.45;
  stroke-width: 0.022;
}

.marker-art .lead {
  stroke: #1b1715;
  stroke-width: 0.1;
}

.marker-art .draft-edge {
  stroke: #0e4c6e;
  stroke-dasharray: 0.12 0.13;
  stroke-dashoffset: 0.06;
  stroke-width: 0.06;
}

.marker-art .selected {
  stroke: #fff;
  stroke-width: 0.06;
}

.marker-art .pencil {
  stroke: #3b2f63;
  stroke-width: 0.045;
}

.marker-art .wall {
  stroke-width: 0.1;
}

.marker-art .agreed {
  opacity: 0.3;
}

.solved .marker-art :is(.pencil, .rim) {
  display: none;
}

.marker-art .rim {
  stroke: #fffdf2;
  stroke-width: 0.12;
}

.marker-art .rim-wall {
  stroke-width: 0.21;
}

.marker-art .suggested {
  stroke: #0050e6;
}

.marker-art .wrong {
  stroke: #e01e00;
}

.marker-art .supposed {
  stroke: #b0009b;
  stroke-dasharray: 0.19 0.055;
  stroke-linecap: butt;
}

.marker-art .link:is(.suggested, .wrong, .newest) {
  stroke-width: 0.08;
}

.marker-art .wall:is(.suggested, .wrong, .newest) {
  stroke-width: 0.17;
}

.marker-art .veil {
  opacity: 0.42;
}

${GLASS.map((colour, order) => `.marker-art .glass-${order} { fill: ${colour}; }`).join("")}

.marker-art .head {
  fill: #211a1c;
  stroke: #f5e7c4;
  stroke-width: 0.035;
}

.marker-art .halo {
  fill: url("#halo");
}

.marker-art .rays,
.marker-art .lit .head {
  fill: #fffbe0;
  stroke: #7a4a00;
  stroke-linejoin: round;
  stroke-width: 0.022;
}

.marker-art .fresh {
  animation: fire calc(0.45s * var(--motion)) ease-out;
}

.solved .rays {
  animation: shine calc(1.2s * var(--motion)) ease-in-out 2;
}

@keyframes fire {
  from {
    fill: #fff6d0;
  }
}

@keyframes shine {
  50% {
    rotate: 90deg;
    scale: 1.5;
  }
}
`;
