// The atlas: one game's cards, size by size.

import { bests, loadBests } from "./api.js";
import { bestLine, formatTime, html, present } from "./dom.js";
import { progress } from "./storage.js";

const GRADE_PIPS = { easy: "◆", medium: "◆◆", hard: "◆◆◆" };

export const gradeBadge = (grade) =>
  grade && html("span", { class: "grade" }, html("span", { "aria-hidden": "true" }, GRADE_PIPS[grade]), ` ${grade}`);

export class Atlas {
  /** `cameFrom` is the card of the chart that was just left. */
  constructor(look, site, cameFrom) {
    Object.assign(this, { look, site, cameFrom, parts: new Map(), tallies: [] });
    const cards = site.cards.filter((card) => card.chart.game === look.name && !card.retired);
    const sizes = [...new Set(cards.map((card) => card.size))];
    sizes.sort((first, second) => first.localeCompare(second, "en", { numeric: true }));
    const shelves = sizes.map((size) =>
      this.shelf(
        size,
        cards.filter((card) => card.size === size),
      ),
    );
    const jump = (size, order) => {
      const click = () => shelves[order].querySelector("h2").focus() ?? shelves[order].scrollIntoView();
      return html("button", { type: "button", click }, size);
    };
    this.note = html("p", { class: "small", role: "status" });
    this.heading = html("h1", { tabindex: -1 }, site.games[look.name].title);
    this.element = html(
      "div",
      { class: "atlas" },
      html(
        "header",
        {},
        this.heading,
        html("p", { class: "tagline" }, look.tagline),
        sizes.length > 1 && html("nav", { class: "row", "aria-label": "Sizes" }, sizes.map(jump)),
        this.note,
      ),
      shelves.length ? shelves : html("p", {}, "There are no charts of this game here."),
    );
    this.refresh();
    if (site.served) {
      loadBests(cards.map((card) => card.id).filter(Boolean)).then(
        () => this.refresh(),
        () => this.note.append("The server cannot be reached, so public bests are not shown and times are local."),
      );
    }
  }

  shelf(size, cards) {
    const tally = html("span", { class: "tally" });
    this.tallies.push([tally, cards]);
    const heading = html("h2", { tabindex: -1 }, size, " ", tally);
    return html(
      "section",
      {},
      heading,
      html(
        "ul",
        { class: "cards" },
        cards.map((card) => html("li", {}, this.cardLink(card))),
      ),
    );
  }

  cardLink(card) {
    const thumbnail = html("span", { class: "thumbnail" }, this.look.thumbnail(card.chart));
    const facts = html("span", { class: "facts" });
    const name = html(
      "span",
      { class: "name" },
      html("bdi", {}, card.name),
      html("span", { class: "unseen" }, `, ${card.size}, `),
      gradeBadge(card.grade),
    );
    const link = html("a", { class: "card", href: card.link }, thumbnail, name, facts);
    this.parts.set(card, { link, facts });
    return link;
  }

  refresh() {
    const { charts } = progress(this.look.name);
    for (const [card, { link, facts }] of this.parts) {
      const { first, attempt } = charts[card.chart.code] ?? {};
      const best = bests.get(card.id);
      link.dataset.state = first ? "solved" : attempt ? "begun" : "new";
      facts.replaceChildren(
        ...present([
          first && html("span", { class: "first" }, `✓ Solved in ${formatTime(first.millis)}`),
          attempt && html("span", { class: "begun" }, first ? "Playing again" : "In progress"),
          best && html("span", { class: "best" }, "Best ", bestLine(best)),
          best === null && html("span", { class: "no-best" }, "No public best"),
        ]),
      );
    }
    for (const [tally, cards] of this.tallies) {
      tally.textContent = `${cards.filter((card) => charts[card.chart.code]?.first).length} of ${cards.length} solved`;
    }
  }

  focus() {
    const link = this.parts.get(this.cameFrom)?.link;
    (link ?? this.heading).focus({ preventScroll: true });
    link?.scrollIntoView({ block: "center" });
  }
}
