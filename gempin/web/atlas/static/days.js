// A daily site's days. A day is text, such as "2027-01-31".

/** @typedef {{release?: string, retired?: boolean, chart: {game: string}}} Dated */

/** @param {Intl.DateTimeFormatOptions} parts */
function formatter(parts) {
  const format = new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
  return (/** @type {string} */ day) => format.format(new Date(day)).replace(",", "");
}

export const formatDay = formatter({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
export const formatMonth = formatter({ month: "long", year: "numeric" });

/**
 * By the player's clock, since the site's files may be old. Null if the browser does not know that timezone.
 * @param {string | undefined} timeZone
 */
export function todayIn(timeZone) {
  try {
    const format = new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
    const parts = Object.fromEntries(format.formatToParts(Date.now()).map(({ type, value }) => [type, value]));
    return `${parts.year}-${parts.month}-${parts.day}`;
  } catch {
    return null;
  }
}

/**
 * The listed charts of the newest day or, where there are no dates, the last chart.
 * @template {Dated} Card
 * @param {Card[]} cards
 * @param {string} [game]
 */
export function newestCards(cards, game) {
  const listed = cards.filter((card) => !card.retired && (!game || card.chart.game === game));
  const newest = listed.reduce((day, { release = "" }) => (release > day ? release : day), "");
  return newest ? listed.filter((card) => card.release === newest) : listed.slice(-1);
}

/** @param {string} name */
export const isDay = (name) => /^\d{4}-\d\d-\d\d$/.test(name) && new Date(name).toJSON()?.startsWith(name);

/**
 * Those that a link such as #today, #today-marker or #2027-01-31 leads to.
 * @template {Dated} Card
 * @param {string} name
 * @param {Card[]} cards
 */
export function cardsOfDay(name, cards) {
  const today = /^today(?:-([a-z]+))?$/.exec(name);
  return today ? newestCards(cards, today[1]) : cards.filter((card) => !card.retired && card.release === name);
}
