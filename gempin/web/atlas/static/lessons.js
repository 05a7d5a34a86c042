// @ts-nocheck
// The lessons: their list, and the page that shows one idea. This file and its data are loaded only when asked for.

import { Board } from "../../npm/board/board.js";
import { button, html } from "../../npm/board/dom.js";
import { paragraphs, workedPicture } from "../../npm/board/help.js";
import { StagedHint } from "../../npm/board/hint.js";
import { hintLegend } from "../../npm/board/legend.js";
import { Exercise, gameAt } from "./exercise.js";
import { finishLesson, keepLessonPlace, lessonPlace, lessonsDone } from "./storage.js";

let courses;

/** `wanted` is what follows `learn-` in the link: a lesson's name, perhaps after its game's. Null if it is none. */
export async function lessonScreen(wanted, uis, lastUi, site, show) {
  courses ??= await (await fetch(new URL("lessons.json", import.meta.url))).json();
  if (!wanted || uis.has(wanted)) return new Courses(uis.get(wanted) ?? lastUi, site);
  for (const ui of [lastUi, ...uis.values()]) {
    const lesson = courses[ui.name].find(({ name }) => wanted === name || wanted === `${ui.name}-${name}`);
    if (!lesson) continue;
    const idea = new Idea(ui, lesson, show);
    return history.state?.isTrying ? idea.exercise() : idea;
  }
  return null;
}

const linkTo = (ui, lesson) => `#learn-${ui.name}-${lesson.name}`;

/** A page to read, with the few things that every screen has. */
class Reading {
  constructor(ui, title, ...content) {
    Object.assign(this, { ui, title });
    this.heading = html("h1", { tabindex: -1 }, title);
    this.element = html("div", { class: "reading" }, this.heading, content);
  }

  focus() {
    this.heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

class Courses extends Reading {
  constructor(ui, site) {
    const course = (game) => {
      const item = (lesson) =>
        html(
          "li",
          {},
          html("a", { href: linkTo({ name: game }, lesson) }, lesson.title),
          lessonsDone().includes(`${game}-${lesson.name}`) && html("span", { class: "first" }, " ✓ done"),
        );
      return [html("h2", {}, site.games[game].title), html("ol", {}, courses[game].map(item))];
    };
    const games = new Set([ui.name, ...Object.keys(courses)]);
    const lead = "Each shows one idea, and lets you try it. There is no clock, and they cost no record.";
    super(ui, "Lessons", html("p", {}, lead), [...games].map(course));
  }
}

class Idea extends Reading {
  /** `show` puts another screen in this one's place. */
  constructor(ui, lesson, show) {
    super(
      ui,
      lesson.title,
      paragraphs(lesson.idea),
      lesson.example && example(ui, lesson.example),
      lesson.name === "rules" && workedPicture(ui),
      lesson.example && html("details", {}, html("summary", {}, "What the signs mean"), hintLegend(ui)),
      html(
        "div",
        { class: "actions" },
        button("Try it", () => this.tryIt(), { class: "primary" }),
        html("a", { class: "button", href: `#learn-${ui.name}` }, "All lessons"),
      ),
    );
    Object.assign(this, { lesson, show, key: `${ui.name}-${lesson.name}` });
  }

  tryIt() {
    // So that a reload comes back to the board.
    history.replaceState({ isTrying: true }, "");
    this.show(this.exercise());
  }

  /** The one that the player has come to, with their board. */
  exercise() {
    const { ui, lesson, key } = this;
    const place = lessonPlace(key);
    const { positions } = lesson;
    // A newer site may have other positions.
    const isKept = positions[place?.order] && positions[place.order].code === place.code;
    const order = isKept ? place.order : 0;
    const isLast = order === positions.length - 1;
    const next = courses[ui.name][courses[ui.name].indexOf(lesson) + 1];
    const finish = () => {
      location.hash = next ? linkTo(ui, next) : ui.name;
    };
    const keep = (at, log) => keepLessonPlace(key, positions[at] && { order: at, code: positions[at].code, log });
    return new Exercise(ui, lesson, order, {
      log: isKept && Array.isArray(place.log) ? place.log : [],
      moved: (log) => keep(order, log),
      solved() {
        keep(order + 1, []);
        if (isLast) finishLesson(key);
      },
      onward: isLast ? [next ? "Next lesson" : "To the charts", finish] : ["Next", () => this.tryIt()],
      reread: () => {
        history.replaceState(null, "");
        this.show(this);
      },
    });
  }
}

/** A what-if is pictured at the moment that it fails, and told from its start. */
function example(ui, position) {
  const game = gameAt(ui, position);
  const [, ...stages] = StagedHint.ofStep(position.steps[0], game, ui).stages;
  const board = new Board(ui, game.chart);
  board.show(Object.assign(game, { focus: null }), { hint: stages.at(-2) ?? stages[0] });
  board.element.inert = true;
  const texts = stages.map(({ text }) => html("p", {}, text));
  const stage = html("div", { class: "stage" }, board.element);
  const picture = html("div", { role: "img", "aria-label": "An example" }, stage);
  return html("figure", {}, picture, html("figcaption", {}, texts));
}
