// @ts-nocheck
// The atlas: one game's cards, month by month or size by size.

import { bestLine, byId, firstTime, rewrite } from "../../common/static/page.js";
import { button, html, present } from "../../npm/board/dom.js";
import { bests, loadBests } from "./api.js";
import { dayLinks } from "./day-links.js";
import { formatDay, formatMonth, newestCards } from "./days.js";
import { GRADE_PIPS, gradeBadge } from "./grades.js";
import { bySize, chosen, inOrder, loadScores, newestFirst, view } from "./selection.js";
import { progress } from "./storage.js";

const RETRY = 5000;
const UNFILTERED = { grade: null, unsolved: false, tag: null };

/** The cards by their shelves' titles: first the months, newest first, and then the sizes of the others. */
function shelved(cards, byMonth) {
  const shelves = new Map();
  for (const card of [...cards].sort((one, other) => (byMonth && newestFirst(one, other)) || bySize(one, other))) {
    const title = byMonth && card.release ? formatMonth(card.release) : card.size;
    if (!shelves.has(title)) shelves.set(title, []);
    shelves.get(title).push(card);
  }
  return shelves;
}

export class Atlas {
  /** `others` gives the cards of charts that were opened by their codes. `cameFrom` is the card that was just left. */
  constructor(ui, site, others, cameFrom) {
    Object.assign(this, { ui, site, others, cameFrom, parts: new Map(), tallies: [] });
    this.cards = site.cards.filter((card) => card.chart.game === ui.name && !card.retired);
    const newest = newestCards(this.cards).filter((card) => card.release);
    this.today = dayLinks(newest, site, "The newest chart,");
    const jumps = html("nav", { class: "row", "aria-label": "Shelves" });
    Object.assign(this, { jumps, shelves: html("div"), isDaily: newest.length > 0 });
    const filter = (label, key, on, off) => {
      const isOn = () => view(ui.name)[key] === on;
      return [button(label, () => this.choose({ [key]: isOn() ? off : on })), isOn];
    };
    const showsAll = () => !Object.keys(UNFILTERED).some((key) => view(ui.name)[key]);
    this.filters = [
      [button("All", () => this.choose(UNFILTERED)), showsAll],
      filter("Unsolved", "unsolved", true, false),
      ...Object.keys(GRADE_PIPS).map((grade) => filter(grade[0].toUpperCase() + grade.slice(1), "grade", grade, null)),
    ];
    this.sorting = filter("Easiest first", "sorted", true, false);
    this.tags = this.tagChoice();
    this.ownShelf = html("div");
    this.note = html("p", { class: "small", role: "status" });
    this.noMatch = html("p", { class: "no-match", role: "status" });
    this.heading = html("h1", { tabindex: -1 }, html("bdi", {}, site.title ?? ui.about.title));
    this.element = html(
      "div",
      { class: "atlas" },
      html(
        "header",
        {},
        this.heading,
        site.intro?.split(/\n\s*\n/).map((text) => html("p", { class: "intro", dir: "auto" }, text)),
        this.today.links,
        html("p", { class: "tagline" }, site.title && `${ui.about.title}. `, ui.tagline),
        html("p", {}, html("a", { class: "learn", href: `#learn-${ui.name}` }, "New to it? Take the lessons")),
        newest.length ? html("details", {}, html("summary", {}, "Archive"), jumps) : jumps,
        html(
          "div",
          { class: "row filters", role: "group", "aria-label": "Show" },
          this.filters.map(([control]) => control),
        ),
        html("div", { class: "row filters" }, this.tags, this.sorting[0]),
        this.note,
        this.noMatch,
      ),
      this.ownShelf,
      this.cards.length
        ? this.shelves
        : html("p", {}, `There are no charts of this game here${site.day ? " yet" : ""}.`),
    );
    this.choose({});
    if (site.served) this.askForBests();
  }

  /** Shows the cards after this change to what the player has chosen to see. */
  choose(change) {
    view(this.ui.name, change);
    this.refresh();
    loadScores(this.ui.name).then(() => this.left || this.refresh());
  }

  tagChoice() {
    const { name } = this.ui;
    const tags = [...new Set(this.cards.flatMap((card) => card.tags ?? []))];
    if (!tags.includes(view(name).tag)) view(name, { tag: null });
    const change = ({ target }) => this.choose({ tag: target.value });
    const options = [html("option", { value: "" }, "Any tag"), tags.map((tag) => html("option", { value: tag }, tag))];
    return tags.length > 0 && html("select", { "aria-label": "Tag", change }, options);
  }

  async askForBests() {
    try {
      await loadBests(this.cards.map((card) => card.id).filter(Boolean));
      this.note.textContent = "";
      this.refresh();
    } catch {
      const shown = this.cards.some((card) => bests.has(card.id)) ? "may be out of date" : "are not shown";
      this.note.textContent = `The server cannot be reached, so public bests ${shown} and times are local.`;
      if (!this.left) this.retry = setTimeout(() => this.askForBests(), RETRY);
    }
  }

  remember() {
    view(this.ui.name, { scroll: scrollY });
  }

  leave() {
    this.left = true;
    this.remember();
    clearTimeout(this.retry);
  }

  /** Months would hold an order by score apart, so with that the shelves are sizes. */
  fillShelves() {
    const byMonth = this.isDaily && !view(this.ui.name).sorted;
    if (byMonth === this.byMonth) return;
    this.byMonth = byMonth;
    const shelves = [...shelved(this.cards, byMonth)].map(([title, cards]) => {
      const jump = button(title, () => shelf.querySelector("h2").focus() ?? shelf.scrollIntoView());
      const shelf = this.shelf(title, cards, jump);
      return { jump, shelf };
    });
    this.shelves.replaceChildren(...shelves.map(({ shelf }) => shelf));
    this.jumps.replaceChildren(...(shelves.length > 1 || this.isDaily ? shelves.map(({ jump }) => jump) : []));
  }

  shelf(title, cards, jump) {
    const tally = html("span", { class: "tally" });
    this.tallies.push([tally, cards, jump]);
    const list = html(
      "ul",
      { class: "cards" },
      cards.map((card) => html("li", {}, this.cardLink(card))),
    );
    return html("section", {}, html("h2", { tabindex: -1 }, title, " ", tally), list);
  }

  cardLink(card) {
    const thumbnail = html("span", { class: "thumbnail" });
    const facts = html("span", { class: "facts" });
    const name = html(
      "span",
      { class: "name" },
      html("bdi", {}, card.name),
      html("span", { class: "unseen" }, card.release ? ", " : `, ${card.size}, `),
      html("span", { class: "grade" }, card.release && `${card.size} `, gradeBadge(card.grade)),
    );
    const link = html("a", { class: "card", href: card.link }, thumbnail, name, facts);
    this.parts.set(card, { link, facts, thumbnail });
    return link;
  }

  refresh() {
    this.today.refresh();
    this.fillShelves();
    const others = this.others();
    if (others.length > this.ownShelf.querySelectorAll(".card").length) {
      this.ownShelf.replaceChildren(this.shelf("Opened by link", others));
    }
    const { charts } = progress(this.ui.name);
    const shown = new Set(chosen(this.ui.name, [...this.parts.keys()]));
    rewrite(
      this.noMatch,
      this.parts.size > 0 && !shown.size && "No chart matches these filters. All shows every chart.",
    );
    for (const [control, isOn] of [...this.filters, this.sorting])
      control.setAttribute("aria-pressed", isOn(view(this.ui.name)));
    if (this.tags) this.tags.value = view(this.ui.name).tag ?? "";
    this.putInOrder();
    for (const [card, { link, facts, thumbnail }] of this.parts) {
      const { first, attempt, unsent, seen } = charts[card.chart.code] ?? {};
      const isOpened = Boolean(first || attempt);
      if (thumbnail.dataset.opened !== String(isOpened))
        thumbnail.replaceChildren(this.ui.thumbnail(card.chart, isOpened));
      thumbnail.dataset.opened = isOpened;
      link.parentElement.hidden = !shown.has(card);
      const best = bests.get(card.id);
      link.dataset.state = first ? "solved" : attempt ? "begun" : "new";
      facts.replaceChildren(
        ...present([
          card.release && card.title && html("span", { class: "no-best" }, formatDay(card.release)),
          first && html("span", { class: "first" }, `✓ Solved in ${firstTime(charts[card.chart.code])}`),
          attempt && html("span", { class: "begun" }, first ? "Playing again" : "In progress"),
          seen && !isOpened && html("span", { class: "no-best" }, "Seen in another page"),
          unsent && html("span", { class: "waiting" }, "Waiting for the server. Its public time runs on."),
          best && html("span", { class: "best" }, "Best ", bestLine(best)),
          best === null && html("span", { class: "no-best" }, "No public best"),
        ]),
      );
    }
    for (const [tally, cards, jump] of this.tallies) {
      tally.textContent = `${cards.filter((card) => charts[card.chart.code]?.first).length} of ${cards.length} solved`;
      tally.closest("section").hidden = !cards.some((card) => shown.has(card));
      if (jump) jump.disabled = tally.closest("section").hidden;
    }
  }

  /** Moving a card would take the focus from it, so a shelf that is in order is left alone. */
  putInOrder() {
    const items = inOrder(this.ui.name, this.cards).map((card) => this.parts.get(card).link.parentElement);
    for (const list of new Set(items.map((item) => item.parentElement))) {
      const own = items.filter((item) => item.parentElement === list);
      if (own.some((item, order) => item !== list.children[order])) list.append(...own);
    }
  }

  focus() {
    const link = this.parts.get(this.cameFrom)?.link;
    (link ?? this.heading).focus({ preventScroll: true });
    if (link && !link.parentElement.hidden) link.scrollIntoView({ block: "center" });
    else scrollTo(0, byId("lost").firstChild ? 0 : (view(this.ui.name).scroll ?? 0));
  }
}
