// @ts-nocheck
// Which of a game's cards the player has chosen to see, and in what order. The atlas and "Next chart" both follow it.

import { session } from "../../common/static/store.js";
import { GRADES } from "./grades.js";
import { progress } from "./storage.js";

const fallback = new Map();
let scores;
let asking;

/** {grade, unsolved, tag, sorted, scroll}, after a change if one is given. A reload keeps it, and each tab has its own. */
export function view(game, change = {}) {
  const key = `morass.view.${game}`;
  const now = { ...(fallback.get(game) ?? session.value(key)), ...change };
  if (!session.set(key, JSON.stringify(now))) fallback.set(game, now);
  return now;
}

/** Until they are here, or if they cannot be had, the grades stand in. */
export async function loadScores(game) {
  if (!view(game).sorted) return;
  asking ??= askForScores().catch(() => null);
  scores = await asking;
  if (!scores) asking = null;
}

/** A server that is still scoring says when to ask again. */
async function askForScores() {
  const reply = await fetch("scores.json", { cache: "no-cache" });
  if (reply.status !== 202) return reply.ok ? reply.json() : null;
  await new Promise((resolve) => setTimeout(resolve, 1000 * Number(reply.headers.get("Retry-After"))));
  return askForScores();
}

export const bySize = (first, second) => first.size.localeCompare(second.size, "en", { numeric: true });

/** Those with no date come last. */
export const newestFirst = (first, second) => (second.release ?? "").localeCompare(first.release ?? "");

export function inOrder(game, cards) {
  const difficulty = (card) => (scores ? (scores[card.code] ?? Number.MAX_VALUE) : GRADES.indexOf(card.grade));
  if (!view(game).sorted) return [...cards].sort(newestFirst);
  return [...cards].sort((first, second) => bySize(first, second) || difficulty(first) - difficulty(second));
}

/** The cards of one game that pass the filters. */
export function chosen(game, cards) {
  const { grade, unsolved, tag } = view(game);
  const { charts } = progress(game);
  const passes = (card) => (!grade || card.grade === grade) && (!tag || card.tags?.includes(tag));
  return cards.filter((card) => passes(card) && !(unsolved && charts[card.code]?.first));
}

/** The next unsolved chart that the player has chosen to see, going round to the first. */
export function nextCard(card, cards) {
  const { game } = card.chart;
  const { charts } = progress(game);
  const all = inOrder(game, cards);
  const place = all.indexOf(card);
  const others = [...all.slice(place + 1), ...all.slice(0, Math.max(place, 0))];
  return chosen(game, others).find(
    (other) => other.chart.game === game && !other.retired && !charts[other.code]?.first,
  );
}
