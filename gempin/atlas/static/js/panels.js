// Panels: one modal dialog at a time. The browser keeps the focus inside it, and Escape closes it.

import { button, byId, html } from "./dom.js";

export const panelIsOpen = () => byId("panel").open;
export const closePanel = () => byId("panel").close();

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
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  (panel.querySelector("[autofocus]") ?? byId("panel-title")).focus();
}

export function confirmPanel(title, text, yes, action) {
  const agree = () => {
    closePanel();
    action();
  };
  const choices = [button(yes, agree, { class: "primary", autofocus: true }), button("Cancel", closePanel)];
  openPanel("confirm", title, html("p", {}, text), html("div", { class: "actions" }, choices));
}
