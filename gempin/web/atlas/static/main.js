// @ts-nocheck
// Start-up, the top bar, and the way from an address to a screen: #gyoku, #today, #<day>, #<id> or #<code>.

import { ui as gyoku } from "../../common/static/games/gyoku.js";
import { ui as marker } from "../../common/static/games/marker.js";
import { byId, notify, tool } from "../../common/static/page.js";
import { newScene, panel } from "../../common/static/panels.js";
import { html, present, targetOf } from "../../npm/board/dom.js";
import { paints } from "../../npm/board/paints.js";
import { cluesFromCode } from "../../npm/engine/codes.js";
import { pyodideHints } from "../../npm/hints.js";
import { adoptStyles } from "../../npm/styles/index.js";
import * as api from "./api.js";
import { Atlas } from "./atlas.js";
import { otherTabs } from "./attempt.js";
import { Cover } from "./cover.js";
import { DayChoice } from "./day-links.js";
import { cardsOfDay, formatDay, isDay, todayIn } from "./days.js";
import { isEmbedded, isFramed, takeSeen, uncovered } from "./embedding.js";
import { GRADES, gradeBadge } from "./grades.js";
import { openHelp } from "./help.js";
import { watchOutbox } from "./outbox.js";
import { verdictText } from "./result.js";
import { loadScores, nextCard } from "./selection.js";
import { openSettings } from "./settings.js";
import { canSign } from "./signing.js";
import * as storage from "./storage.js";
import { Table } from "./table.js";

const GAME_UIS = new Map([gyoku, marker].map((ui) => [ui.name, ui]));
const ASK_EVERY = 60_000;

let site;
let siteText;
let screen;
let choice;
const told = new Set();

function cardOf(entry, order) {
  const chart = cluesFromCode(entry.code);
  const number = entry.id ? Number(entry.id.split("-").at(-1)) : order + 1;
  const numbered = number ? `No. ${number}` : `Unpublished chart ${entry.code.slice(-4)}`;
  const name = entry.title ?? (entry.release ? formatDay(entry.release) : numbered);
  const proved = GRADES.includes(entry.grade);
  return { ...entry, chart, name, proved, size: `${chart.rows}×${chart.cols}`, link: `#${entry.id ?? entry.code}` };
}

/** A published chart's code leads to its id, so that it cannot be practised off the record. */
function findCard(name) {
  const listed = site.cards.find((card) => [card.id, card.code].includes(name.toLowerCase()));
  return listed ?? (cluesFromCode(name) && cardOf({ code: name.toLowerCase() }, -1));
}

/** The chart that has taken a retired one's place, through any number of corrections. */
function correctionOf(card) {
  const next = card.replacedBy && findCard(card.replacedBy);
  return next?.retired ? correctionOf(next) : next;
}

/** The cards of charts that have progress but no place on a shelf. */
function otherCards(game) {
  const cards = Object.keys(storage.progress(game).charts).map(findCard);
  return cards.filter((card) => card && (card.retired || !site.cards.includes(card)));
}

/** Whether the site has changed since the page was loaded, as after midnight. */
const isStale = async () => (await loadSite().catch(() => siteText)) !== siteText;

const loadSite = async () => {
  const reply = await fetch("charts.json", { cache: "no-cache" });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.text();
};

async function route() {
  // A link that was pasted into a sentence often takes some of it along.
  const name = location.hash.slice(1).replace(/^(%[0-9a-f]{2})+|(%[0-9a-f]{2}|[^a-z0-9])+$/gi, "");
  const { hash } = location;
  const isLesson = /^learn(-|$)/.test(name) && !findCard(name);
  const mayBeNew = screen && !isLesson && name && !GAME_UIS.has(name) && !findCard(name);
  if (mayBeNew && (await isStale())) return location.reload();
  const lesson = isLesson && (await lessonNamed(name.slice("learn-".length)));
  if (hash !== location.hash) return;
  const ofDay = cardsOfDay(name.toLowerCase(), site.cards);
  const card = ofDay.length === 1 ? ofDay[0] : findCard(name);
  // Tomorrow, a reload must still bring back this board.
  if (ofDay.length === 1) history.replaceState(null, "", card.link);
  const corrected = card && correctionOf(card);
  const isKnown = !name || card || ofDay.length || lesson || GAME_UIS.has(name);
  if (corrected)
    notify("lost", "This chart has been replaced. ", html("a", { href: corrected.link }, "Play the new one"));
  else notify("lost", isKnown || isEmbedded ? "" : whyNoChart(name));
  const ui = GAME_UIS.get(card?.chart.game ?? name) ?? firstUi();
  const cameFrom = screen?.card;
  // The last screen saves its time before the next one reads it.
  screen?.leave?.();
  if (card) loadScores(ui.name);
  if (ofDay.length > 1) choice = location.hash;
  // A frame has no bar, and no Back button of its own.
  const back = isEmbedded && choice && html("a", { class: "button", href: choice, "aria-label": "Other game" }, "‹");
  const ways = { next: () => nextCard(card, site.cards), playAgain: route, help, back };
  const start = () => {
    uncovered.add(card.code);
    route();
  };
  const isCovered = card ? isFramed && !uncovered.has(card.code) : isEmbedded;
  if (lesson) show(lesson);
  else if (ofDay.length > 1) show(new DayChoice(ui, site, ofDay));
  else if (isCovered) show(new Cover(ui, card, start, choice));
  else show(card ? new Table(card, ui, site, ways) : new Atlas(ui, site, () => otherCards(ui.name), cameFrom));
}

/** The site knows nothing of charts that are not out, so this cannot tell whether there will be one. */
function whyNoChart(name) {
  if (!site.day) return "That link leads to no chart. It may be mistyped or cut short.";
  if (!isDay(name)) return "That chart is not out yet, or its link is mistyped or cut short.";
  return name > site.day ? `The chart of ${formatDay(name)} is not out yet.` : `${formatDay(name)} has no chart.`;
}

/** A tab may stay open past midnight. It then asks for the new day's charts until the site has them. */
function watchTheDay() {
  let today = todayIn(site.timezone);
  let lastAsked = 0;
  const reloadIfStale = async () => {
    lastAsked = Date.now();
    const isIdle = () => (screen instanceof Atlas || screen instanceof DayChoice) && !panel.isOpen;
    if (isIdle() && (await isStale()) && isIdle()) location.reload();
  };
  document.addEventListener("visibilitychange", () => document.hidden || reloadIfStale());
  setInterval(() => {
    const before = today;
    today = todayIn(site.timezone);
    if (today !== before) refresh();
    if (today > site.day && !document.hidden && Date.now() - lastAsked > ASK_EVERY) reloadIfStale();
  }, 1000);
}

const firstUi = () => GAME_UIS.get(site.cards[0]?.chart.game) ?? gyoku;

async function lessonNamed(name) {
  try {
    const { lessonScreen } = await import("./lessons.js");
    return await lessonScreen(name, GAME_UIS, screen?.ui ?? firstUi(), site, (next) => {
      screen.leave?.();
      show(next);
    });
  } catch {
    notify("notice", "The lessons could not be loaded. Try reloading.");
    return null;
  }
}

function show(next) {
  screen = next;
  const { ui, card } = screen;
  panel.close();
  newScene();
  document.documentElement.dataset.game = ui.name;
  document.body.classList.toggle("playing", Boolean(screen.game));
  document.body.classList.toggle(
    "embedded",
    isEmbedded && (Boolean(card) || screen instanceof Cover || screen instanceof DayChoice),
  );
  const { title } = ui.about;
  const names = card ? [card.name, `${title} ${card.size}`, site.title] : [screen.title, title, site.title ?? "Gempin"];
  document.title = names.filter(Boolean).join(" · ");
  showBar(ui, card);
  byId("screen").replaceChildren(screen.element);
  // A frame must not take the keys from the page around it.
  if (!isFramed || document.hasFocus()) screen.focus();
}

const help = () => openHelp(screen.ui, site, screen.card ? [screen.card] : site.cards, Boolean(screen.lesson));

function showBar(ui, card) {
  const tab = (name) =>
    html("a", { class: "tab", href: `#${name}`, "aria-current": name === ui.name && "page" }, site.games[name].title);
  const heading = card && [
    html("a", { class: "button", href: `#${ui.name}` }, html("span", { "aria-hidden": "true" }, "‹ "), "Atlas"),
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
  byId("place").replaceChildren(...present(heading || [...GAME_UIS.keys()].map(tab)));
  showMotion();
}

function showMotion() {
  document.documentElement.classList.toggle("still", Boolean(screen) && storage.reducedMotion(screen.ui.name));
}

function refresh() {
  screen?.refresh?.();
  showMotion();
}

function onKey(event) {
  const isPlaying = !panel.isOpen && screen?.game;
  if (isPlaying) screen.key(event);
  if (event.key !== "Escape" || event.defaultPrevented) return;
  // The same press, or its repeats, must not also close the panel that it has just opened.
  if (event.repeat || !panel.isOpen) event.preventDefault();
  if (isPlaying && !event.repeat) screen.escape();
}

/** Leaving a chart may cost its record, so the table has a say in every link that would. */
function onClick(event) {
  const link = targetOf(event).closest('a[href^="#"]');
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensElsewhere || !screen?.leaveFor) return;
  event.preventDefault();
  screen.leaveFor(link.hash);
}

/** A frame's link has said which charts the player saw there. The server is told as of any other opening. */
function noteSeen(codes) {
  for (const card of codes.map(findCard).filter(Boolean)) {
    if (storage.entryOf(card.chart).first) continue;
    storage.changeEntry(card.chart, (entry) => ({ ...entry, seen: true }));
    if (site.served && card.id) api.start(card.id).catch(() => {});
  }
}

/** The server has been tried, or has answered. `answered` holds the cards whose finish has its verdict now. */
function heard(answered) {
  for (const card of answered.filter((each) => screen?.card !== each || !screen.result)) {
    const advice = canSign(card) && screen.card !== card ? " Open the chart to sign it." : "";
    const verdict = verdictText(storage.entryOf(card.chart));
    notify("news", `Your solve of ${card.name} (${card.size}) has reached the server. ${verdict}${advice}`);
  }
  refresh();
}

async function start() {
  adoptStyles(document);
  document.body.append(paints());
  storage.onTrouble((text) => {
    // Once is enough for each, or a dismissed one would come back with every move.
    // Many browsers deny a frame its storage. The table says so, with no notice to cover its buttons.
    if (!told.has(text) && !isEmbedded) notify("notice", text);
    told.add(text);
  });
  try {
    siteText = await loadSite();
    site = JSON.parse(siteText);
  } catch {
    byId("screen").replaceChildren(html("p", { class: "plain" }, "The charts could not be loaded. Try reloading."));
    return;
  }
  site.games = { gyoku: gyoku.about, marker: marker.about };
  site.cards = site.charts.map(cardOf);
  if (site.ownHints) site.hintProvider = pyodideHints("hints");
  // The panel hands the focus back to whatever had it.
  const board = { focus: () => screen.game && screen.focus() };
  const opener = (label, sign, open) => {
    const content = [html("span", { class: "sign" }, sign), html("span", { class: "word" }, label)];
    return tool(board, content, open, { "aria-label": label });
  };
  byId("help").replaceChildren(
    opener("Help", "?", help),
    opener("Settings", "⚙\ufe0e", () => openSettings(screen.ui, refresh)),
  );
  history.scrollRestoration = "manual";
  addEventListener("hashchange", route);
  addEventListener("click", onClick);
  noteSeen(takeSeen());
  await route();
  if (site.served) watchOutbox(site.cards, heard);
  addEventListener("keydown", onKey);
  addEventListener("storage", refresh);
  otherTabs?.addEventListener("message", ({ data }) => screen.solvedElsewhere?.(data));
  const remember = () => (screen.card ? screen.attempt.saveTime() : screen.remember?.());
  addEventListener("pagehide", () => {
    remember();
    // The browser may keep the page for its Back button, and the time until then is no time of play.
    screen.attempt?.stopClock();
  });
  document.addEventListener("visibilitychange", () => document.hidden && remember());
  if (site.day) watchTheDay();
  // A page that comes back from the browser's history was left, so its attempt is resumed.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", showMotion);
}

start();
