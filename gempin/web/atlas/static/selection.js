// Which of a game's cards the player has chosen to see. The atlas and "Next chart" both follow it.

import { progress } from "./storage.js";

const fallback = new Map();

/** {grade, unsolved, scroll}, after a change if one is given. A reload keeps it, and each tab has its own. */
export function view(game, change = {}) {
  const key = `morass.view.${game}`;
  try {
    sessionStorage.setItem(key, JSON.stringify({ ...JSON.parse(sessionStorage.getItem(key)), ...change }));
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return fallback.set(game, { ...fallback.get(game), ...change }).get(game);
  }
}

/** The cards of one game that pass the filters. */
export function chosen(game, cards) {
  const { grade, unsolved } = view(game);
  const { charts } = progress(game);
  return cards.filter((card) => (!grade || card.grade === grade) && !(unsolved && charts[card.code]?.first));
}

/** The next unsolved chart that the player has chosen to see, going round to the first. */
export function nextCard(card, all) {
  const { game } = card.chart;
  const { charts } = progress(game);
  const place = all.indexOf(card);
  const others = [...all.slice(place + 1), ...all.slice(0, Math.max(place, 0))];
  return chosen(game, others).find(
    (other) => other.chart.game === game && !other.retired && !charts[other.code]?.first,
  );
}
