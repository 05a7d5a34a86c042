// The links to a day's charts: on top of the atlas, and as a screen of their own where a day has several.

import { html } from "../../npm/board/dom.js";
import { formatDay, todayIn } from "./days.js";
import { gradeBadge } from "./grades.js";

/**
 * @typedef {{release: string, link: string, size: string, grade: string, title?: string, chart: {game: string}}} Card
 * @typedef {{title?: string, timezone: string, games: Record<string, {title: string}>}} Site
 */

/**
 * The links, and a function that keeps their word "today" true.
 * @param {Card[]} cards
 * @param {Site} site
 * @param {string} otherwise What they are on any other day than their own.
 */
export function dayLinks(cards, site, otherwise) {
  const leads = cards.map(() => html("b"));
  const links = cards.map((card, order) => {
    const about = [
      `${site.games[card.chart.game].title} ${card.size} · `,
      card.title && [html("bdi", {}, card.title), " · "],
    ];
    return html(
      "a",
      { class: "today", href: card.link },
      leads[order],
      html("span", {}, about, gradeBadge(card.grade)),
    );
  });
  const refresh = () => {
    for (const [order, { release }] of cards.entries()) {
      leads[order].textContent =
        `${release === todayIn(site.timezone) ? "Today's chart," : otherwise} ${formatDay(release)}`;
    }
  };
  refresh();
  return { links, refresh };
}

/** No clock starts until the player has chosen. */
export class DayChoice {
  /**
   * @param {object} ui
   * @param {Site} site
   * @param {Card[]} cards
   */
  constructor(ui, site, cards) {
    const { links, refresh } = dayLinks(cards, site, "The chart of");
    this.ui = ui;
    this.refresh = refresh;
    this.title = formatDay(cards[0].release);
    this.heading = html("h1", { tabindex: -1 }, html("bdi", {}, site.title ?? this.title));
    const header = html("header", {}, this.heading, html("p", { class: "tagline" }, "Choose a chart."), links);
    this.element = html("div", { class: "atlas" }, header);
  }

  focus() {
    this.heading.focus();
  }
}
