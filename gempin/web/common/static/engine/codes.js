// Reads a chart's code. A chart is {game, code, rows, cols} and what its game adds; a cell is its reading index.

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const CHECK_LENGTH = 4;

/** The chart, or null if the text is no whole code. */
export function chartFromCode(text) {
  const code = text.toLowerCase();
  const parts = /^(?:g([1-9]\d?)|m([1-9]\d?)x([1-9]\d?))_([0-9a-hjkmnp-tv-z]{5,999})$/.exec(code);
  if (!parts) return null;
  const rows = Number(parts[1] ?? parts[2]);
  const cols = Number(parts[1] ?? parts[3]);
  if (Math.min(rows, cols) < 2 || Math.max(rows, cols) > 20) return null;
  if (BigInt(crc32(code.slice(0, -CHECK_LENGTH)) % 32 ** CHECK_LENGTH) !== numberOf(code.slice(-CHECK_LENGTH))) {
    return null;
  }
  const own = (parts[1] ? gyoku : marker)(rows, cols, parts[4].slice(0, -CHECK_LENGTH));
  return own && { code, rows, cols, ...own };
}

function gyoku(size, _, body) {
  const digits = unpack(body, Array(4 * size).fill(size + 1));
  const side = (order) => digits.slice(order * size, (order + 1) * size).map((digit) => digit || null);
  return digits && { game: "gyoku", top: side(0), right: side(1), bottom: side(2), left: side(3) };
}

/** A pin is the one or two panes that a relic must hold to count it. */
function marker(rows, cols, body) {
  const panes = [...Array(rows * cols).keys()];
  const seams = panes.flatMap((pane) => [
    ...((pane + 1) % cols ? [[pane, pane + 1]] : []),
    ...(pane + cols < panes.length ? [[pane, pane + cols]] : []),
  ]);
  const digits = unpack(body, [...panes.map(() => 3), ...seams.map(() => 2)]);
  if (!digits || panes.every((pane) => digits[pane] === 2)) return null;
  return {
    game: "marker",
    open: panes.filter((pane) => digits[pane] !== 2),
    sealed: panes.filter((pane) => digits[pane] === 2),
    pins: [
      ...panes.filter((pane) => digits[pane] === 1).map((pane) => [pane]),
      ...seams.filter((_, index) => digits[panes.length + index]),
    ],
  };
}

function unpack(body, bases) {
  let value = numberOf(body);
  const limit = bases.reduce((product, base) => product * BigInt(base), 1n);
  if (value >= limit || body.length !== Math.ceil((limit - 1n).toString(2).length / 5)) return null;
  const digits = [];
  for (const base of [...bases].reverse()) {
    digits.unshift(Number(value % BigInt(base)));
    value /= BigInt(base);
  }
  return digits;
}

function numberOf(letters) {
  return [...letters].reduce((value, letter) => value * 32n + BigInt(ALPHABET.indexOf(letter)), 0n);
}

function crc32(text) {
  let crc = ~0;
  for (const letter of text) {
    crc ^= letter.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
