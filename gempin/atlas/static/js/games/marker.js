// Unique Marker's front end: its words, tools and sounds.

import { html } from "../dom.js";
import { countedPins, Game, relicAt, relicFault } from "../engine/marker.js";
import { plural } from "../engine/play.js";
import { confirmPanel } from "../panels.js";
import { draw, MARGIN, thumbnail } from "./marker-art.js";

function status({ chart, position: { relics, draft } }) {
  if (!draft.length) {
    return `${relics.length} of ${Math.floor(chart.open.length / 4)} relics placed. Drag across four panes, or tap them.`;
  }
  if (draft.length === 4) return relicFault(chart, draft) ?? "The draft is a valid relic. Enter places it.";
  return `Draft: ${draft.length} of 4 panes, ${plural(countedPins(chart, draft).length, "counted pin")}.`;
}

function describe({ chart, position, selected }, pane) {
  if (chart.sealed.includes(pane)) return "sealed";
  const relic = relicAt(position, pane);
  const group = relic ?? (position.draft.includes(pane) ? position.draft : null);
  const lit = countedPins(chart, group ?? []);
  const sides = { [-chart.cols]: "top", [chart.cols]: "bottom", [-1]: "left", 1: "right" };
  const pins = chart.pins
    .filter((pin) => pin.includes(pane))
    .map((pin) => {
      const where = pin.length === 1 ? "" : ` on the ${sides[pin[0] + pin[1] - 2 * pane]} seam`;
      return `${lit.includes(pin) ? "lit " : ""}pin${where}`;
    });
  const place = relic ? `relic ${position.relics.indexOf(relic) + 1}` : group ? "in the draft" : "free";
  return [place, ...(selected?.includes(pane) ? ["selected"] : []), ...pins].join(", ");
}

function tools(table) {
  const { game } = table;
  const lift = () => table.play(["lift"]);
  const restart = () => {
    if (game.solved) return;
    confirmPanel("Empty the window?", "The clock runs on, and Undo brings your relics back.", "Restart", () =>
      table.play(["restart"]),
    );
  };
  const liftButton = table.tool("Lift relic", lift, { "aria-keyshortcuts": "L" });
  // On a touch screen there is no Enter or Backspace.
  const place = table.tool("Place", () => table.play(["press", "Enter", false]), { "aria-keyshortcuts": "Enter" });
  const drop = table.tool("Drop draft", () => table.play(["press", "Delete", false]), {
    "aria-keyshortcuts": "Delete",
  });
  return {
    main: html("div", { class: "row" }, liftButton, drop, place),
    extra: table.tool("Restart", restart, { "aria-keyshortcuts": "R" }),
    keys: { r: restart, l: lift },
    show() {
      liftButton.setAttribute("aria-disabled", !game.selected || game.solved);
      drop.setAttribute("aria-disabled", !game.position.draft.length);
      const cannotPlace = relicFault(game.chart, game.position.draft) !== null;
      if (cannotPlace && document.activeElement === place) table.focus();
      place.hidden = cannotPlace;
    },
  };
}

function example(chart, partition) {
  const labels = partition.flat();
  const relics = [...new Set(chart.open.map((pane) => labels[pane]))].map((label) =>
    chart.open.filter((pane) => labels[pane] === label),
  );
  return draw(chart, { relics, draft: [] });
}

export const look = {
  name: "marker",
  Game,
  margin: MARGIN,
  hasNotes: false,
  aids: "Hint",
  describeTools: () => "Relic selected. L lifts it.",
  keys: /^(Arrow\w+|Enter|Backspace|Delete|[ yzYZ])$/,
  draw,
  thumbnail,
  tools,
  status,
  describe,
  example,
  endsStroke: (before, after) => after.relics.length > before.relics.length,
  soundOf: (before, after) =>
    after.relics.length > before.relics.length ? "relic" : after.draft.length > before.draft.length ? "pane" : "erase",
  exampleNote: "A counted pin lights up, and a boundary pin stays dark.",
  solvedTitle: "The window is restored",
  tagline: "A glazier's workshop by lamplight. Lead each enchanted window back into relics of four panes and one pin.",
  ending:
    "A chart is solved the moment that every open pane is in a valid relic. A valid relic can still be in the " +
    "wrong place: if you are stuck, lift it.",
  story:
    "Every enchanted window was first leaded from relics, each bound by a single pin. Careless menders have since " +
    "driven stray pins into the seams, and nothing on the glass tells the true from the false. Only the right " +
    "relics make the true pins shine.",
  controls: [
    ["Tap a free pane", "Add it to the draft. The fourth pane places the relic, if it has exactly one counted pin."],
    ["Drag", "Add each pane that you pass, until a relic is placed."],
    ["Tap a draft pane", "Take it out of the draft."],
    ["Tap a relic", "Select it."],
    ["Lift relic, L", "Free the panes of the selected relic."],
    ["Right click", "Take a pane out of the draft, or lift a relic."],
    ["Arrows", "Move the focus through the open panes."],
    ["Space", "Add or remove the focused pane, or select its relic."],
    ["Enter", "Place the draft."],
    ["Backspace, Delete", "Drop the draft."],
    ["Restart, R", "Empty the window. The clock runs on."],
  ],
};
