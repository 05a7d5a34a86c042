// Keys, by what they mean on any layout.

/**
 * The Latin letter or digit in a key's place, if the layout has something else there. Otherwise its own name.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  const place = /^(?:Key|Digit)(\w)$/.exec(code)?.[1];
  const isOwn = key.length > 1 || (code.startsWith("Key") ? /[ -~]/ : /\d/).test(key);
  return place && !isOwn ? place.toLowerCase() : key;
}
