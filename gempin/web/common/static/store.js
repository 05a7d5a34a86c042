// The one wrapper round browser storage. A browser may deny it or have it full, so nothing here throws.

/** @param {"localStorage" | "sessionStorage"} name */
function storeOf(name) {
  /** @type {<T>(act: (storage: Storage) => T) => T | undefined} */
  const attempt = (act) => {
    try {
      return act(window[name]);
    } catch {
      return undefined;
    }
  };
  return {
    /** @param {string} key Its text; null if there is none, and undefined if storage is denied. */
    text: (key) => attempt((storage) => storage.getItem(key)),
    /** @param {string} key Its JSON value; undefined if there is none to be had. */
    value: (key) => attempt((storage) => JSON.parse(storage.getItem(key) ?? "")),
    /** @type {(key: string, text: string) => boolean} Returns false if the browser would not take it. */
    set: (key, text) => attempt((storage) => storage.setItem(key, text) ?? true) ?? false,
    /** @param {string} key */
    remove: (key) => attempt((storage) => storage.removeItem(key)),
    keys: () => attempt(Object.keys) ?? [],
  };
}

export const local = storeOf("localStorage");
export const session = storeOf("sessionStorage");
