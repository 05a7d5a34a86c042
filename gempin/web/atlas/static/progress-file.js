// Progress as a file, to keep it safe or take it to another browser. The player's token stays out of it.

import { html } from "../../common/static/dom.js";
import { chartFromCode } from "../../common/static/engine/codes.js";
import { same } from "../../common/static/engine/play.js";
import { changeEntry, GAMES, mendEntry, progress } from "./storage.js";

const FORMAT = "gempin-progress";
const VERSION = 1;

export function saveProgress() {
  const entries = GAMES.flatMap((game) => Object.entries(progress(game).charts));
  const charts = Object.fromEntries(
    entries.map(([code, { first, attempt, spares }]) => [code, { first, attempt, spares }]),
  );
  const file = new Blob([JSON.stringify({ format: FORMAT, version: VERSION, charts })], { type: "application/json" });
  html("a", { href: URL.createObjectURL(file), download: "gempin-progress.json" }).click();
}

/** Adds a file's progress to what is here. Returns what to tell the player. */
export async function loadProgress(file) {
  const data = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  if (data?.format !== FORMAT || typeof data.charts !== "object" || !data.charts) {
    return "That is no whole file of Gempin progress. Nothing was changed.";
  }
  if (data.version !== VERSION) return "That file comes from a newer version of this site. Nothing was changed.";
  const entries = Object.entries(data.charts).map(([code, entry]) => [chartFromCode(code), entry]);
  const sound = entries.filter(([chart, entry]) => chart && mendEntry(entry) === entry);
  for (const [chart, entry] of sound) changeEntry(chart, (own) => merged(own, entry));
  const damaged = entries.length - sound.length;
  return `Progress on ${sound.length} of the file's charts was added to yours.${damaged ? ` ${damaged} were damaged.` : ""}`;
}

const leadsTo = (earlier, later) => same(earlier.log, later.log.slice(0, earlier.log.length));

/** The earlier first solve stands. A board that no other one continues is kept as a spare. */
function merged(own, other) {
  const spares = (entry) => (Array.isArray(entry.spares) ? entry.spares : []);
  let boards = [];
  for (const board of [own.attempt, other.attempt, ...spares(own), ...spares(other)]) {
    if (!board || !mendEntry({ attempt: board }).attempt || boards.some((kept) => leadsTo(board, kept))) continue;
    const continued = boards.findIndex((kept) => leadsTo(kept, board));
    boards = continued < 0 ? [...boards, board] : boards.with(continued, board);
  }
  // A solve with no date is from before dates were kept.
  const isEarlier = other.first && (!own.first || (other.first.at ?? 0) < (own.first.at ?? 0));
  const first = isEarlier ? other.first : own.first;
  return { ...own, first, attempt: boards[0], spares: boards.length > 1 ? boards.slice(1) : undefined };
}
