// @ts-nocheck
// Random names for players, tabs and drawings.

export const randomToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
