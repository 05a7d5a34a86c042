// @ts-nocheck
// What the mouse and the keys do to the drawing.

import { announce } from "../../common/static/page.js";
import { ARROWS } from "../../npm/engine/play.js";
import { beneath, edited, penOf, signAt } from "./drawing.js";

const SECOND_DIGIT_MILLIS = 900;

export class Input {
  /** One is made for each game and size. A brush is a sign, or null to select without drawing. */
  constructor(bench, last) {
    this.bench = bench;
    this.pen = penOf(bench.drawing);
    const isSameGame = last?.pen === this.pen;
    this.brush = isSameGame ? last.brush : this.pen.brushes[0];
    this.selected = isSameGame && this.isPlace(last.selected) ? last.selected : this.pen.firstPoint;
    this.hovered = null;
  }

  isPlace(point) {
    return this.pen.choices(this.bench.drawing, point).length > 0;
  }

  pointAt(place, brush = this.brush) {
    const point = place && this.pen.pointAt(place, this.bench.drawing, brush);
    return point && this.isPlace(point) ? point : null;
  }

  with(points, sign) {
    return edited(this.bench.drawing, this.bench.symmetry, points, sign);
  }

  put(point, sign, run) {
    this.selected = point;
    this.bench.change(this.with([point], sign), run);
    this.tell();
  }

  /** A sign that is there already is taken away. */
  toggle(point, sign) {
    const { drawing } = this.bench;
    if (this.pen.choices(drawing, point).includes(sign)) {
      this.put(point, sign && signAt(drawing, point) === sign ? beneath(drawing, point) : sign);
    } else this.select(point);
  }

  takeAway(point) {
    if (signAt(this.bench.drawing, point)) this.put(point, beneath(this.bench.drawing, point));
  }

  select(point) {
    this.selected = point;
    this.bench.showPointers();
    this.tell();
  }

  tell() {
    const { drawing } = this.bench;
    const { pen, selected } = this;
    announce(`${pen.label(signAt(drawing, selected), drawing, selected)} ${pen.nameOf(drawing, selected)}`);
  }

  gestures() {
    const { bench } = this;
    const atPlace = (act, brush) => (place) => {
      const point = this.pointAt(place, brush);
      bench.canvas.focus();
      if (point) act(point);
    };
    return {
      tap: atPlace((point) => this.toggle(point, this.brush)),
      rightClick: atPlace((point) => this.takeAway(point), null),
      menuKey: () => this.takeAway(this.selected),
      hover: (place) => {
        const point = this.pointAt(place);
        if (String(point) === String(this.hovered)) return;
        this.hovered = point;
        bench.showPointers();
      },
      stroke: (points) => {
        if (points.length > 1 && this.brush !== null) bench.preview(this.with(points, this.brush));
      },
      strokeEnd: (points) => {
        if (this.brush !== null) bench.change(this.with(points, this.brush));
        return this.brush !== null;
      },
      cancel: () => bench.show(),
    };
  }

  /** Returns true if the key is one of the board's. */
  key(key) {
    const sign = this.pen.signOfKey(key.toLowerCase());
    this.hovered = null;
    if (ARROWS.has(key)) this.move(ARROWS.get(key));
    else if (key === "Backspace" || key === "Delete") this.takeAway(this.selected);
    else if (key === " " || key === "Enter") this.toggle(this.selected, this.brush);
    else if (/^\d$/.test(key)) this.typeDigit(key);
    else if (sign !== undefined) this.toggle(this.selected, sign);
    else return false;
    return true;
  }

  /** Where the way is no place, as at a corner, it goes one further, or else round the corner. */
  move([down, across]) {
    const { stride } = this.pen;
    const [row, col] = this.selected;
    const ways = [[down, across], [2 * down, 2 * across], ...[1, -1].map((side) => [down || side, across || side])];
    const points = ways.map((way) => [row + stride * way[0], col + stride * way[1]]);
    this.select(points.find((point) => this.isPlace(point)) ?? this.selected);
  }

  typeDigit(digit) {
    const { selected, typed } = this;
    const fitting = this.pen.choices(this.bench.drawing, selected);
    const follows = typed?.point === selected && performance.now() - typed.at < SECOND_DIGIT_MILLIS;
    const isSecond = follows && fitting.includes(typed.number + digit);
    const number = isSecond ? typed.number + digit : digit;
    if (!fitting.includes(number)) return;
    this.typed = { point: selected, number, at: performance.now(), run: isSecond ? typed.run : {} };
    this.put(selected, number, this.typed.run);
  }
}
