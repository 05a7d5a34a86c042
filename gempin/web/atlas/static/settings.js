// @ts-nocheck
// The settings panel.

import { panel } from "../../common/static/panels.js";
import { button, html } from "../../npm/board/dom.js";
import { loadProgress, saveProgress } from "./progress-file.js";
import * as storage from "./storage.js";

/** `changed` is called after each change, and after progress was loaded. */
export function openSettings({ name: game, about }, changed) {
  const toggle = (label, isOn, set) => {
    const click = ({ currentTarget }) => {
      set(!isOn());
      currentTarget.setAttribute("aria-pressed", isOn());
      changed();
    };
    return button(label, click, { class: "switch", "aria-pressed": String(isOn()) });
  };
  const reply = html(
    "p",
    { class: "small", role: "status" },
    "Progress lives only in this browser, which may clear it.",
  );
  const change = async () => {
    if (picker.files.length) reply.textContent = await loadProgress(picker.files[0]);
    picker.value = "";
    changed();
  };
  const picker = html("input", { type: "file", accept: ".json,application/json", hidden: true, change });
  panel.open(
    "settings",
    "Settings",
    toggle("Sound", storage.soundIsOn, storage.setSound),
    toggle(
      "Reduce motion",
      () => storage.reducedMotion(game),
      (on) => storage.setReducedMotion(game, on),
    ),
    html("p", { class: "small" }, `That is for ${about.title} only. The other settings are for both games.`),
    toggle("Hide the clock", storage.clockIsHidden, storage.hideClock),
    html(
      "div",
      { class: "actions" },
      button("Save progress", saveProgress),
      button("Load progress", () => picker.click()),
    ),
    picker,
    reply,
  );
}
