// With ?embed in its address, the page is one chart's table in another site's frame.

export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** The address of a place on the whole site, such as "#learn". */
export const addressOf = (hash) => location.origin + location.pathname + hash;

/** For a link away from the table, which a frame opens in a new tab. */
export const linkAway = (hash) => (isEmbedded ? { href: addressOf(hash), target: "_blank" } : { href: hash });
