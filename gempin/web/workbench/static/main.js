// @ts-nocheck
// Start-up, the top bar, the help, and the keys that work anywhere on the page.

import { byId, notify } from "../../common/static/page.js";
import { panel } from "../../common/static/panels.js";
import { button, html } from "../../npm/board/dom.js";
import { keyOf } from "../../npm/board/keys.js";
import { paints } from "../../npm/board/paints.js";
import { adoptStyles } from "../../npm/styles/index.js";
import { blank, penOf } from "./drawing.js";
import { offerNamed, openOpen } from "./open-panel.js";
import { ask } from "./server.js";
import { addToCatalog, openShare, save, testPlay } from "./sharing.js";
import { isUnsaved, Keeper, recordFor } from "./storage.js";
import { refill } from "./widgets.js";
import { Workbench } from "./workbench.js";

const LOOK_EVERY = 2000;

const CONTROLS = [
  ["Click, Space", "Use the tool that is chosen above the board. Do it again to take the sign away."],
  ["Drag", "Use it on every cell that you cross."],
  ["Right click, Delete", "Take a clue away. In a sketch, a ? comes back in its place."],
  ["Arrows", "Move the selection."],
  ["Z, Shift+Z", "Undo and redo."],
  ["Page Up, Page Down", "Go back and on through the steps."],
  ["Ctrl+S", "Save. A chart from the file goes back in its place, and Save as new adds it at the end."],
];

function openHelp({ drawing }) {
  const rows = [...penOf(drawing).controls, ...CONTROLS].map(([input, effect]) =>
    html("tr", {}, html("th", { scope: "row" }, input), html("td", {}, effect)),
  );
  const { title, rules } = penOf(drawing).ui.about;
  const paragraphs = [
    "Place a few clues, see what they force, and build on. A drawing with a ? in it is a sketch: more clues may " +
      "come there. Make final turns each ? into a blank, and Finish for me has the generator fill them.",
    "The facts on the board are the marks that hold in every solution. A solver can reason to the plain ones. " +
      "The blue, dashed ones are true too, but only a search finds them.",
  ];
  panel.open(
    "help",
    "The workbench",
    paragraphs.map((text) => html("p", {}, text)),
    html("h3", {}, `The rules of ${title}`),
    html("p", {}, rules.join(" ")),
    html("h3", {}, "Controls"),
    html("table", {}, rows),
  );
}

function showBar(bench) {
  const { drawing, setup } = bench;
  const { title } = penOf(drawing).ui.about;
  const state = setup.output && `${bench.isInFile ? "Saved in" : "Not yet saved to"} ${setup.output}`;
  document.documentElement.dataset.game = drawing.game;
  document.title = `${drawing.title || title} · Gempin workbench`;
  refill(byId("place"), html("h1", {}, `${title} workbench`, html("small", { id: "saved" }, state)));
}

function onKey(bench, event) {
  // A sign such as # or * is itself, though it lies on a digit's key.
  const isSign = bench.hand.pen.signOfKey(event.key) !== undefined;
  const name = isSign ? event.key : keyOf(event);
  const key = name.toLowerCase();
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  const isBrowsers = event.altKey && /^(Arrow|Page|[a-z]$)/i.test(name);
  const onBoard = bench.stage.contains(event.target) || event.target === document.body;
  if (isCommand && key === "s") save(bench);
  else if (panel.isOpen || isBrowsers || event.target.closest("input, select, textarea")) return;
  else if (key === "z" || key === "y") bench[key === "y" || event.shiftKey ? "redo" : "undo"]();
  else if (key.startsWith("page") && bench.view.kind === "steps") bench.walk.turn(key === "pageup" ? -1 : 1);
  else if (isCommand || (!onBoard && [" ", "enter"].includes(key)) || !bench.hand.key(name)) return;
  else bench.canvas.focus();
  event.preventDefault();
}

function firstState(setup) {
  return setup.drawings.length === 1 ? recordFor(setup.drawings[0], 0, setup) : { drawing: blank("gyoku", 6, 6) };
}

function greet(bench) {
  const { drawings } = bench.setup;
  if (!drawings.length) openOpen(bench);
  else if (drawings.length > 1) offerNamed(bench);
  else if (bench.keeper.others().some((record) => isUnsaved(record, bench.setup)))
    notify("news", "A drawing that was not saved is kept under Open.");
}

/** Another program or tab may have written to the file meanwhile. */
async function lookAtFile(bench) {
  const { setup } = bench;
  const { stamp } = setup.file;
  const { file } = await ask("file", { stamp }).catch(() => ({}));
  // A save of this page's own may have come between.
  if (!file || setup.file.stamp !== stamp || bench.isSaving) return;
  setup.file = file;
  notify("lost", `${setup.output} has changed on disk. Open lists the charts that it holds now.`);
  showBar(bench);
}

async function start() {
  adoptStyles(document);
  document.body.append(paints());
  const setup = await ask("setup");
  const keeper = new Keeper();
  const bench = new Workbench(setup, keeper, showBar);
  // These act on the drawing, so the board must show that and not a preview. Save asks instead.
  const act = (action) => {
    if (bench.previewed && action !== save && action !== saveAsNew) bench.setView({ kind: "facts" });
    action(bench);
  };
  const saveAsNew = () => save(bench, "add");
  const actions = {
    Open: openOpen,
    "Test-play": testPlay,
    Share: openShare,
    Save: save,
    ...(setup.output && { "Save as new": saveAsNew }),
    "Add to catalog": addToCatalog,
    Help: openHelp,
  };
  refill(
    byId("help"),
    Object.entries(actions).map(([label, action]) => button(label, () => act(action))),
  );
  byId("place").removeAttribute("aria-label");
  document.body.classList.add("workbench");
  refill(byId("screen"), bench.element);
  bench.open(keeper.last ?? firstState(setup));
  if (!keeper.last) greet(bench);
  if (setup.file) {
    addEventListener("focus", () => lookAtFile(bench));
    setInterval(() => document.hidden || lookAtFile(bench), LOOK_EVERY);
  }
  addEventListener("keydown", (event) => onKey(bench, event));
  addEventListener("beforeunload", (event) => !bench.isKept && isUnsaved(bench, setup) && event.preventDefault());
}

start().catch((error) => refill(byId("screen"), html("p", { class: "plain" }, error.message)));
