// @ts-nocheck
// Under the board: each thing that could go in the place that is pointed at, and what it would do.

import { tool } from "../../common/static/page.js";
import { html } from "../../npm/board/dom.js";
import { plural } from "../../npm/engine/helpers.js";
import { bareText, signAt } from "./drawing.js";
import { Question } from "./server.js";
import { refill } from "./widgets.js";

// A pointer that only passes over a place asks nothing.
const REST_MILLIS = 90;

const ROOMY = 12;

const OUTCOMES = {
  impossible: ["breaks", "leaves no solution"],
  "no-help": ["no help", "still leaves no solution"],
  mends: ["mends", "gives the chart a solution again"],
  unique: ["unique", "makes the chart unique"],
  slow: ["slow", "takes too long to work out here; place it to see"],
};

/** In short, and in full. */
function words({ outcome, gained, lost }) {
  if (outcome in OUTCOMES) return OUTCOMES[outcome];
  const short = [gained && `+${gained}`, lost && `−${lost}`].filter(Boolean).join(" ") || "same";
  return [short, `forces ${plural(gained, "more mark")}${lost ? `, but ${lost} would no longer be forced` : ""}`];
}

export class Choices {
  constructor(bench) {
    this.bench = bench;
    this.question = new Question("probes", () => this.fill());
    this.element = html("div", { class: "choices", role: "group", "aria-labelledby": "choices-title" });
  }

  show() {
    const { drawing, hand, symmetry } = this.bench;
    const point = hand.hovered ?? hand.selected;
    const asked = [bareText(drawing), point, symmetry].join();
    if (asked === this.asked) return;
    Object.assign(this, { asked, point });
    this.others = hand.pen.choices(drawing, point).filter((sign) => sign !== signAt(drawing, point));
    this.question.drop();
    clearTimeout(this.timer);
    const trials = () => this.others.map((sign) => bareText(hand.with([point], sign)));
    this.timer = setTimeout(() => this.question.ask({ text: bareText(drawing), trials: trials() }), REST_MILLIS);
    this.fill();
  }

  fill() {
    const { drawing, hand, canvas } = this.bench;
    const { point, others } = this;
    const { answer } = this.question;
    const place = hand.pen.nameOf(drawing, point);
    const chips = hand.pen.choices(drawing, point).map((sign) => {
      const found = answer[others.indexOf(sign)];
      const waiting = others.includes(sign) ? [answer.done ? "" : "…", ""] : ["as now", "is there now"];
      const [short, full] = found ? words(found) : waiting;
      const label = hand.pen.label(sign, drawing, point);
      const content = [html("b", {}, label), " ", html("small", {}, short)];
      return tool(canvas, content, () => hand.put(point, sign), {
        class: `choice ${found?.outcome ?? ""}`,
        "data-key": sign,
        "aria-pressed": String(!others.includes(sign)),
        title: full && `${label} ${place} ${full}`,
      });
    });
    refill(
      this.element,
      html(
        "p",
        { id: "choices-title" },
        html("b", {}, `What could go ${place}. `),
        html("span", { class: "key" }, "Each shows the forced marks gained (+) or lost (−)."),
      ),
      html("div", { class: chips.length > ROOMY ? "row crowded" : "row" }, chips),
    );
  }
}
