// Panels: one modal dialog at a time. The browser keeps the focus inside it, and Escape closes it.

import { button, byId, html } from "./dom.js";
import { newScene } from "./double-clicks.js";

export const panelIsOpen = () => byId("panel").open;

export function closePanel() {
  if (panelIsOpen()) newScene();
  byId("panel").close();
}

export function openPanel(kind, title, ...content) {
  const panel = byId("panel");
  panel.className = kind;
  panel.replaceChildren(
    html(
      "header",
      {},
      html("h2", { id: "panel-title", tabindex: -1 }, title),
      button("×", closePanel, { class: "close", "aria-label": "Close" }),
    ),
    html("div", { class: "panel-body" }, content),
  );
  newScene();
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  (panel.querySelector("[autofocus]") ?? byId("panel-title")).focus();
}

/** Each choice is [label, action]. The first is the one that Enter takes. */
export function choicePanel(title, text, ...choices) {
  const buttons = choices.map(([label, action], order) => {
    const choose = () => {
      closePanel();
      action?.();
    };
    return button(label, choose, { class: !order && "primary", autofocus: !order });
  });
  openPanel("confirm", title, html("p", {}, text), html("div", { class: "actions" }, buttons));
}
