// @ts-nocheck
// With ?embed in its address, the page is one chart's table in another site's frame.

const asked = new URLSearchParams(location.search);

export const isEmbedded = asked.has("embed");

/** A frame on another site has storage of its own, so it cannot tell a first attempt from a second. */
export const isFramed = isEmbedded || window.parent !== window;

/** The codes of the charts that were uncovered in this frame. */
export const uncovered = new Set();

/**
 * The address of a place on the whole site, such as "#learn".
 * @param {string} hash
 */
export const addressOf = (hash) => location.origin + location.pathname + hash;

/**
 * For a link away from the table, which a frame opens in a new tab. It tells the site what the frame has shown.
 * @param {string} hash
 */
export function linkAway(hash) {
  const seen = uncovered.size ? `?seen=${[...uncovered].join(",")}` : "";
  return isEmbedded ? { href: addressOf(seen + hash), target: "_blank" } : { href: hash };
}

/** The codes that such a link has brought. They leave the address, so that it can be passed on. */
export function takeSeen() {
  const codes = asked.get("seen")?.split(",") ?? [];
  if (codes.length) history.replaceState(null, "", location.pathname + location.hash);
  return codes;
}
