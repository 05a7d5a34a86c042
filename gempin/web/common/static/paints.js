// The gradients and patterns that the games' art and styles refer to by id. They work only inside the page itself.

const PAINTS = `
<svg class="unseen" aria-hidden="true">
  <defs>
    <radialGradient id="velvet" cx=".4" cy=".3" r=".9">
      <stop offset="0" stop-color="#2b8069" />
      <stop offset="1" stop-color="#125040" />
    </radialGradient>
    <linearGradient id="brass" x2=".6" y2="1">
      <stop offset="0" stop-color="#fbe9ae" />
      <stop offset=".55" stop-color="#dcb45e" />
      <stop offset="1" stop-color="#b58a38" />
    </linearGradient>
    <radialGradient id="gem" cx=".4" cy=".35" r=".7">
      <stop offset="0" stop-color="#3a3f8f" />
      <stop offset=".55" stop-color="#15143f" />
      <stop offset="1" stop-color="#05040f" />
    </radialGradient>
    <radialGradient id="stone" cx=".42" cy=".38" r=".7">
      <stop offset="0" stop-color="#fffdf6" />
      <stop offset=".65" stop-color="#e6e0d0" />
      <stop offset="1" stop-color="#b4ad9b" />
    </radialGradient>
    <linearGradient id="oak" x2="1" y2="1">
      <stop offset="0" stop-color="#9a6531" />
      <stop offset=".5" stop-color="#6b401d" />
      <stop offset="1" stop-color="#472812" />
    </linearGradient>
    <radialGradient id="lamplight" cx=".3" cy=".15" r="1.1">
      <stop offset="0" stop-color="#f8ebc8" />
      <stop offset="1" stop-color="#cdb88f" />
    </radialGradient>
    <radialGradient id="halo">
      <stop offset="0" stop-color="#fffbe0" stop-opacity=".95" />
      <stop offset="1" stop-color="#ffe98a" stop-opacity="0" />
    </radialGradient>
    <pattern id="sheen" width="1" height="1" patternUnits="userSpaceOnUse">
      <path d="M0 0H.7L0 .7Z" fill="#fff" opacity=".16" />
      <path d="M1 .55V1H.55Z" opacity=".08" />
    </pattern>
    <pattern id="boards" width="1" height=".25" patternUnits="userSpaceOnUse">
      <rect width="1" height=".25" fill="#2a1d17" />
      <rect y=".11" width="1" height=".025" fill="#170f0b" />
    </pattern>
    <pattern id="chalk" width=".16" height=".16" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect width=".16" height=".16" fill="#bfe3ef" />
      <rect width=".06" height=".16" fill="#8fc4da" />
    </pattern>
  </defs>
</svg>
`;

export const addPaints = () => document.body.insertAdjacentHTML("beforeend", PAINTS);
