// @ts-nocheck
// The Open panel: a blank board, something pasted, a file, or a drawing that was kept.

import { newScene, panel } from "../../common/static/panels.js";
import { button, html } from "../../npm/board/dom.js";
import { blank, fromServer, PENS } from "./drawing.js";
import { ask } from "./server.js";
import { SIDES } from "./settings.js";
import { discard, isUnsaved, recordFor, wasWorkedOn } from "./storage.js";
import { card, field, refill, select, sentence } from "./widgets.js";

const USUAL_SIDE = "6";

function take(bench, record) {
  panel.close();
  bench.open(record);
}

/** `found` holds charts and sketches as the server sends them. */
function cards(bench, found, recordOf) {
  const caption = (each, order) => each.title ?? each.id ?? `No. ${order + 1}`;
  const pick = (each, order) => card(fromServer(each), caption(each, order), () => take(bench, recordOf(each, order)));
  return html("div", { class: "offers" }, found.map(pick));
}

const namedCards = (bench, found) => cards(bench, found, (each, order) => recordFor(each, order, bench.setup));

/** The charts that the command line named. */
export const offerNamed = (bench) => panel.open("wide", "Choose a chart", namedCards(bench, bench.setup.drawings));

/** Such a drawing may exist nowhere else. */
function offerPasted(bench, found) {
  const recordOf = (each) => ({ drawing: fromServer(each), openedText: null });
  if (found.length === 1) take(bench, recordOf(found[0]));
  else panel.open("wide", "Choose a chart", cards(bench, found, recordOf));
}

function lists(bench) {
  const { output, file, drawings, followsOutput } = bench.setup;
  const list = (title, found) => [html("h3", {}, title), namedCards(bench, found)];
  return [
    file?.faults.map((fault) => html("p", { class: "trouble" }, `Not shown from ${output}: ${fault}.`)),
    file?.drawings.length > 0 && list(`The charts in ${output}`, file.drawings),
    !followsOutput && drawings.length > 1 && list("The charts that you started with", drawings),
  ];
}

function blanks(bench) {
  return Object.entries(PENS).map(([game, { isSquare, ui }]) => {
    const [rows, cols] = [0, 1].map(() => select(SIDES, {}, USUAL_SIDE));
    const { shapes } = bench.setup.games[game];
    const shape = select(["rectangle", ...shapes], {}, "rectangle");
    const refusal = html("p", { class: "refusal", role: "alert" });
    const start = async () => {
      const size = [rows, isSquare ? rows : cols].map((side) => Number(side.value));
      if (shape.value === "rectangle") return take(bench, { drawing: blank(game, ...size) });
      const reply = await ask("shaped", { theme: { game, size, shape: shape.value } }).catch((error) => error);
      if (reply.drawings) take(bench, { drawing: fromServer(reply.drawings[0]) });
      else refill(refusal, sentence(reply.message));
    };
    const sides = isSquare ? field("Size", rows) : [field("Rows", rows), field("Columns", cols)];
    return html(
      "div",
      { class: "row blank" },
      sides,
      shapes.length > 0 && field("Shape", shape),
      button(`New ${ui.about.title}`, start, { class: "primary" }),
      refusal,
    );
  });
}

function pasting(bench) {
  const text = html("textarea", { rows: 3, spellcheck: "false" });
  const trouble = html("p", { class: "trouble", role: "alert" });
  const read = async (body) => {
    try {
      offerPasted(bench, (await ask("read", body)).drawings);
    } catch (error) {
      refill(trouble, sentence(error.message));
    }
  };
  const file = html("input", {
    type: "file",
    hidden: true,
    change: async () => file.files[0] && read({ bytes: await bytesOf(file.files[0]) }),
  });
  return [
    field("Paste a chart's text, a code, a catalog id or a Penpa+ link", text),
    trouble,
    html(
      "div",
      { class: "row" },
      button("Read it", () => read({ text: text.value })),
      button("Choose a file…", () => file.click()),
      file,
    ),
  ];
}

const bytesOf = async (file) =>
  Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");

function kept(bench, title, areUnsaved) {
  const items = bench.keeper
    .others()
    .filter((record) => wasWorkedOn(record) && isUnsaved(record, bench.setup) === areUnsaved)
    .map((record) => {
      const { drawing, at, key } = record;
      const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      // It takes a second click, since nothing brings it back. The safe choice is where the first click was.
      const drop = html("div", { class: "discarding" });
      const offerToDiscard = () => refill(drop, button("Discard", confirm, { "data-key": "discard" }));
      const forGood = () => {
        discard(key);
        item.remove();
        newScene();
      };
      const confirm = () =>
        refill(drop, button("Keep it", offerToDiscard, { "data-key": "discard" }), button("Discard for good", forGood));
      offerToDiscard();
      const item = html(
        "div",
        {},
        card(drawing, `${drawing.title || when}${areUnsaved ? " (not saved)" : ""}`, () => take(bench, record)),
        drop,
      );
      return item;
    });
  return items.length > 0 && [html("h3", {}, title), html("div", { class: "offers" }, items)];
}

export function openOpen(bench) {
  panel.open(
    "wide",
    "Open",
    kept(bench, "Drawings that only this browser has", true),
    lists(bench),
    html("h3", {}, "A blank board"),
    html("div", { class: "row blanks" }, blanks(bench)),
    html("h3", {}, "A chart that you have"),
    pasting(bench),
    kept(bench, "Other drawings kept in this browser", false),
  );
}
