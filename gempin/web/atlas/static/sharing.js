// The line that a player passes on. It names the chart and the time, and nothing of the board.

import { formatTime } from "../../common/static/page.js";
import { html } from "../../npm/board/dom.js";
import { formatDay } from "./days.js";
import { addressOf } from "./embedding.js";

/** @type {Record<string, string>} */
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
 * @param {{title?: string, url?: string, games: Record<string, {title: string}>}} site
 * @param {{id?: string, name: string, size: string, link: string, release?: string, chart: {game: string}}} card
 * @param {{millis: number, aids: string[]}} solve
 */
export function lineOf(site, card, { millis, aids }) {
  const told = aidsAmong(aids.includes("again") ? aids.filter((aid) => !/seen|second/.test(aid)) : aids);
  const how = [...new Set(told.map((aid) => `, ${AIDS[aid]}`))].join("");
  const names = new Set([
    site.title,
    site.games[card.chart.game].title,
    card.release && formatDay(card.release),
    card.name,
  ]);
  // A chart's own page has a link preview.
  const address = site.url && card.id ? `${site.url}c/${card.id}/` : addressOf(card.link);
  return `${[...names].filter(Boolean).join(", ")} (${card.size}): solved in ${formatTime(millis, false)}${how}. ${address}`;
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
    const text = html("bdi", {}, line);
    element.replaceChildren("Copy this: ", text);
    getSelection()?.selectAllChildren(text);
  }
}
