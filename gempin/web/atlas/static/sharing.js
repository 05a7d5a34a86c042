// The line that a player passes on. It names the chart and the time, and nothing of the board.

import { formatTime, html } from "../../common/static/dom.js";
import { addressOf } from "./embedding.js";

const AIDS = {
  again: "on a replay",
  seen: "at a second look",
  "second-attempt": "at a second look",
  hinted: "with hints",
  checked: "with Check",
  resumed: "with a break",
  unknown: "perhaps with help",
};

/**
 * Those of an attempt's reasons for being local-only that its time must not be read without.
 * @param {string[]} reasons
 */
export const aidsAmong = (reasons) => Object.keys(AIDS).filter((aid) => reasons.includes(aid));

/**
 * @param {string} title
 * @param {{name: string, size: string, link: string}} card
 * @param {{millis: number, aids: string[]}} solve
 */
export function lineOf(title, card, { millis, aids }) {
  const told = aidsAmong(aids.includes("again") ? aids.filter((aid) => !/seen|second/.test(aid)) : aids);
  const how = [...new Set(told.map((aid) => `, ${AIDS[aid]}`))].join("");
  return `${title}, ${card.name} (${card.size}): solved in ${formatTime(millis, false)}${how}. ${addressOf(card.link)}`;
}

/**
 * Copies a line, and says so in an element.
 * @param {string} line
 * @param {HTMLElement} element
 */
export async function copyLine(line, element) {
  try {
    await navigator.clipboard.writeText(line);
    element.replaceChildren("Copied: ", html("bdi", {}, line));
  } catch {
    // There is no clipboard without HTTPS, nor in most frames.
    element.replaceChildren("Copy this: ", html("bdi", {}, line));
    getSelection().selectAllChildren(element.lastChild);
  }
}
