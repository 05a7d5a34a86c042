// @ts-nocheck
// Progress as a file, to keep it safe or take it to another browser. The player's token stays out of it.

import { html } from "../../npm/board/dom.js";
import { cluesFromCode } from "../../npm/engine/codes.js";
import { plural, same } from "../../npm/engine/helpers.js";
import { changeEntry, entryOf, finishLesson, GAMES, lessonsDone, mendEntry, movesOf, progress } from "./storage.js";

const FORMAT = "gempin-progress";
const VERSION = 1;

export function saveProgress() {
  const entries = GAMES.flatMap((game) => Object.entries(progress(game).charts));
  const charts = Object.fromEntries(
    entries.map(([code, { first, attempt, spares, seen }]) => [code, { first, attempt, spares, seen }]),
  );
  const data = { format: FORMAT, version: VERSION, charts, lessons: lessonsDone() };
  const file = new Blob([JSON.stringify(data)], { type: "application/json" });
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
  const entries = Object.entries(data.charts).map(([code, entry]) => [cluesFromCode(code), entry]);
  const sound = entries.filter(([chart, entry]) => chart && mendEntry(entry) === entry);
  const changes = sound.map(([chart, entry]) => {
    const before = entryOf(chart);
    changeEntry(chart, (own) => merged(own, entry));
    return changesOf(before, entryOf(chart));
  });
  const told = Object.entries(CHANGES).map(([kind, words]) => {
    const count = changes.filter((each) => each[kind]).length;
    return count > 0 && words(plural(count, "chart"));
  });
  const lessons = new Set(Array.isArray(data.lessons) ? data.lessons : []);
  const learnt = [...lessons].filter((name) => typeof name === "string" && !lessonsDone().includes(name));
  for (const name of learnt) finishLesson(name);
  told.push(learnt.length > 0 && `Now done: ${plural(learnt.length, "lesson")}.`);
  const damaged = entries.length - sound.length;
  const news = told.filter(Boolean).join(" ") || "The file had nothing that is not here already.";
  return damaged ? `${news} Left out as damaged: ${plural(damaged, "chart")}.` : news;
}

const CHANGES = {
  solved: (charts) => `Now solved: ${charts}.`,
  earlier: (charts) => `An earlier first solve now stands on ${charts}.`,
  board: (charts) => `Further on than here: ${charts}.`,
  spare: (charts) => `A second board is kept for ${charts}; open it and choose Other board.`,
};

const changesOf = (before, after) => ({
  solved: after.first && !before.first,
  earlier: before.first && !same(before.first, after.first),
  board: after.attempt && !same(before.attempt, after.attempt),
  spare: sparesOf(after).length > sparesOf(before).length,
});

const sparesOf = (entry) => (Array.isArray(entry.spares) ? entry.spares : []);
const isBoard = (board) => board && mendEntry({ attempt: board }).attempt;

const startsWith = (log, start) => same(start, log.slice(0, start.length));
const leadsTo = (earlier, later) => startsWith(movesOf(later), movesOf(earlier));

/** One board for two of which one continues the other, with the longer time. Null if they have parted. */
function joined(kept, other) {
  const further = leadsTo(other, kept) ? kept : leadsTo(kept, other) ? other : null;
  // A board that was only left open says nothing of the time that the other has taken.
  const isBlank = [kept, other].some((board) => !movesOf(board).length);
  const millis = isBlank && further ? further.millis : Math.max(kept.millis, other.millis);
  // A board that has changed belongs to no tab, so an open one takes it up as resumed.
  return further && (further === kept && millis === kept.millis ? kept : { log: movesOf(further), millis });
}

/** The earlier first solve stands. A board that no other one continues is kept as a spare. */
function merged(own, other) {
  const offered = [other.attempt, ...sparesOf(other)].filter(isBoard);
  const brought = offered
    .filter((board) => !own.first || board.log.length)
    .map((board) => ({ ...board, tab: undefined }));
  const boards = [];
  for (const board of [own.attempt, ...brought, ...sparesOf(own)].filter(isBoard)) {
    const related = boards.findIndex((kept) => joined(kept, board));
    if (related < 0) boards.push(board);
    else boards[related] = joined(boards[related], board);
  }
  // A solve with no date is from before dates were kept.
  const isEarlier = other.first && (!own.first || (other.first.at ?? 0) < (own.first.at ?? 0));
  const first = isEarlier ? other.first : own.first;
  // A solved chart is being played again only if that was begun here, or the chart is new here.
  const isPlaying = own.first ? Boolean(own.attempt) : !other.first || Boolean(other.attempt);
  const [attempt, ...spares] = isPlaying ? boards : [undefined, ...boards];
  return { ...own, first, attempt, spares: spares.length ? spares : undefined, seen: own.seen ?? other.seen };
}
