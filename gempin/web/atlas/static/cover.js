// What a frame shows in place of the table: a chart's cover, or that there is no such chart.

import { button, html } from "../../npm/board/dom.js";
import { linkAway } from "./embedding.js";
import { gradeBadge } from "./grades.js";

/** No clock runs and no attempt is spent until the reader starts. */
export class Cover {
  /**
   * @param {{name: string, about: {title: string, rules: string[]},
   *   thumbnail: (chart: object, isOpened: boolean) => SVGElement}} ui
   * @param {{name: string, size: string, grade?: string, chart: object} | undefined} card
   * @param {() => void} start
   * @param {string} [choice] The link to the choice of a day's games, if the reader has come from that.
   */
  constructor(ui, card, start, choice) {
    const { title, rules } = ui.about;
    Object.assign(this, { ui, title: card?.name });
    this.action = card
      ? button("Start", start, { class: "primary" })
      : html("a", { class: "button", ...linkAway(`#${ui.name}`) }, "More charts");
    const content = card
      ? [
          html("h1", {}, `${title} ${card.size}`),
          html("p", {}, html("bdi", {}, card.name), " ", gradeBadge(card.grade)),
          html("span", { class: "thumbnail" }, ui.thumbnail(card.chart, false)),
          html(
            "div",
            { class: "row" },
            choice && html("a", { class: "button", href: choice }, "Other game"),
            this.action,
          ),
          html("p", { class: "small" }, rules.join(" ")),
        ]
      : [
          html("h1", {}, "No chart here"),
          html("p", {}, "Its link may be mistyped, or it is not out yet."),
          this.action,
        ];
    this.element = html("div", { class: "cover" }, content);
  }

  focus() {
    this.action.focus({ preventScroll: true });
  }
}
