// Start-up, the top bar, and the way from an address to a screen: #gyoku, #marker, #<id> or #<code>.

import { Atlas, gradeBadge } from "./atlas.js";
import { sendFinish } from "./attempt.js";
import { button, byId, html, present } from "./dom.js";
import { chartFromCode } from "./engine/codes.js";
import { look as gyoku } from "./games/gyoku.js";
import { look as marker } from "./games/marker.js";
import { openHelp } from "./help.js";
import { closePanel, panelIsOpen } from "./panels.js";
import * as storage from "./storage.js";
import { Table } from "./table.js";

const LOOKS = new Map([gyoku, marker].map((look) => [look.name, look]));
// Only a chart that is proved unique has one of these. Any other has its verdict in that place, or nothing.
const GRADES = ["easy", "medium", "hard", "unfair"];

let site;
let screen;

function cardOf(entry, order) {
  const chart = chartFromCode(entry.code);
  const number = entry.id ? Number(entry.id.split("-").at(-1)) : order + 1;
  const name = entry.title ?? (number ? `No. ${number}` : "Unpublished chart");
  const proved = GRADES.includes(entry.grade);
  return { ...entry, chart, name, proved, size: `${chart.rows}×${chart.cols}`, link: `#${entry.id ?? entry.code}` };
}

/** A published chart's code leads to its id, so that it cannot be practised off the record. */
function findCard(name) {
  const listed = site.cards.find((card) => [card.id, card.code].includes(name.toLowerCase()));
  return listed ?? (chartFromCode(name) && cardOf({ code: name.toLowerCase() }, -1));
}

function nextCard(card) {
  const { charts } = storage.progress(card.chart.game);
  const later = site.cards.includes(card) ? site.cards.slice(site.cards.indexOf(card) + 1) : [];
  return later.find((other) => other.chart.game === card.chart.game && !other.retired && !charts[other.code]?.first);
}

function route() {
  const name = location.hash.slice(1);
  const cameFrom = screen?.card;
  screen?.leave?.();
  closePanel();
  const card = findCard(name);
  const look = LOOKS.get(card?.chart.game ?? name) ?? LOOKS.get(site.cards[0]?.chart.game) ?? gyoku;
  byId("lost").hidden = Boolean(!name || card || LOOKS.has(name));
  document.documentElement.dataset.game = look.name;
  screen = card
    ? new Table(card, look, site, { next: nextCard(card), playAgain: route })
    : new Atlas(look, site, cameFrom);
  const { title } = site.games[look.name];
  document.title = card ? `${card.name} · ${title} ${card.size}` : `${title} · Gempin`;
  showBar(look, card);
  byId("screen").replaceChildren(screen.element);
  scrollTo(0, 0);
  screen.focus();
}

function showBar(look, card) {
  const tab = (name) =>
    html("a", { class: "tab", href: `#${name}`, "aria-current": name === look.name && "page" }, site.games[name].title);
  const heading = card && [
    html("a", { class: "button", href: `#${look.name}` }, html("span", { "aria-hidden": "true" }, "‹ "), "Atlas"),
    html(
      "h1",
      {},
      html("bdi", {}, card.name),
      " ",
      html(
        "small",
        {},
        card.size,
        " ",
        gradeBadge(card.grade),
        card.author && [" · by ", html("bdi", {}, card.author)],
      ),
    ),
  ];
  byId("place").replaceChildren(...present(heading || [...LOOKS.keys()].map(tab)));
  showSettings();
}

const toggle = (label, change) =>
  button(label, (event) => {
    change(event.currentTarget.getAttribute("aria-pressed") !== "true");
    showSettings();
    if (event.detail && screen.card) screen.focus();
  });
const soundToggle = toggle("Sound", storage.setSound);
const motionToggle = toggle("Reduce motion", (on) => storage.setReducedMotion(screen.look.name, on));

function showSettings() {
  const reduced = storage.reducedMotion(screen.look.name);
  document.documentElement.classList.toggle("still", reduced);
  motionToggle.setAttribute("aria-pressed", reduced);
  soundToggle.setAttribute("aria-pressed", storage.soundIsOn());
}

function onKey(event) {
  if (panelIsOpen() || !screen.card) return;
  if (event.key === "Escape" && !event.repeat) screen.escape();
  else screen.key(event);
}

/** Finishes that the server never answered. One that fails again waits for the next visit. */
function sendUnsent() {
  const charts = Object.assign({}, ...[...LOOKS.keys()].map((game) => storage.progress(game).charts));
  for (const card of site.cards.filter(({ id, code }) => id && charts[code]?.unsent)) {
    sendFinish(card, charts[card.code].unsent).then(
      () => screen.refresh(),
      () => {},
    );
  }
}

async function start() {
  storage.onTrouble((text) => {
    if (byId("notice").textContent !== text) byId("notice").textContent = text;
  });
  try {
    site = await (await fetch("charts.json", { cache: "no-cache" })).json();
  } catch {
    byId("screen").replaceChildren(html("p", { class: "plain" }, "The charts could not be loaded. Try reloading."));
    return;
  }
  site.cards = site.charts.map(cardOf);
  const help = (event) => {
    // The panel hands the focus back to whatever had it.
    if (event.detail && screen.card) screen.focus();
    openHelp(screen.look, site, screen.card ? [screen.card] : site.cards);
  };
  byId("help").replaceChildren(button("Help", help));
  byId("settings").replaceChildren(soundToggle, motionToggle);
  route();
  if (site.served) sendUnsent();
  addEventListener("hashchange", route);
  addEventListener("keydown", onKey);
  addEventListener("storage", () => {
    screen.refresh();
    showSettings();
  });
  addEventListener("pagehide", () => screen.attempt?.saveTime());
  // A page that comes back from the browser's history was left, so its attempt is resumed.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  document.addEventListener("visibilitychange", () => screen.attempt?.saveTime());
  matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", showSettings);
}

start();
