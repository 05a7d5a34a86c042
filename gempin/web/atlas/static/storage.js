// @ts-nocheck
// What the browser keeps. Every change reads the store afresh, so that two tabs do not undo each other.
// If storage fails, play goes on from memory.

import { local } from "../../common/static/store.js";
import { randomToken } from "../../common/static/tokens.js";
import { isObject } from "../../npm/engine/helpers.js";

const VERSION = 1;
const PROGRESS_KEYS = { gyoku: "morass.gyokuseki.v1", marker: "morass.unique-marker.v1" };
const SOUND_KEY = "morass.sound.v1";
const CLOCK_KEY = "morass.hidden-clock.v1";
const TIMES_KEY = "morass.running-times.v1";
const LESSONS_KEY = "morass.lessons.v1";
const LESSON_PLACES_KEY = "morass.lesson-places.v1";
const PLAYER_KEY = "morass.player.v1";

const UNSAVED = "Your browser is not saving, so progress lasts only until this page closes.";
const SET_ASIDE = "Some saved progress was damaged. It has been set aside, and play goes on without it.";
const NEWER = "Your saved progress comes from a newer version of this site. It is left as it is, and nothing is saved.";

/** Values that storage could not take, by key. */
const memory = new Map();
/** Keys whose stored value must not be written over. */
const frozen = new Set();

let report = () => {};
export function onTrouble(listener) {
  report = listener;
}

const isTime = (value) => Number.isFinite(value) && value >= 0;

/** `mend` returns what is sound of a stored value: the value itself if all of it is. */
function read(key, mend) {
  if (memory.has(key)) return mend(JSON.parse(memory.get(key)));
  const text = local.text(key);
  if (text === undefined) report(UNSAVED);
  if (typeof text !== "string") return mend(undefined);
  const value = local.value(key);
  const sound = mend(value);
  if (sound === value) return value;
  if (value?.version > VERSION) freeze(key, NEWER);
  else setAside(key);
  write(key, sound);
  return sound;
}

function write(key, value) {
  memory.set(key, JSON.stringify(value));
  if (frozen.has(key)) return;
  if (local.set(key, memory.get(key))) memory.delete(key);
  else report(UNSAVED);
}

function freeze(key, message) {
  frozen.add(key);
  report(message);
}

function setAside(key) {
  let number = 1;
  while (typeof local.text(`${key}.damaged.${number}`) === "string") number++;
  if (local.set(`${key}.damaged.${number}`, local.text(key))) report(SET_ASIDE);
  else freeze(key, UNSAVED);
}

export const isSaving = () => player().kept && !memory.size;

export const GAMES = Object.keys(PROGRESS_KEYS);

export function mendEntry(entry) {
  if (!isObject(entry)) return {};
  const { first, attempt } = entry;
  const firstIsSound = first === undefined || isTime(first?.millis);
  const attemptIsSound = attempt === undefined || (Array.isArray(attempt?.log) && isTime(attempt.millis));
  if (firstIsSound && attemptIsSound) return entry;
  return { ...entry, first: firstIsSound ? first : undefined, attempt: attemptIsSound ? attempt : undefined };
}

function mendProgress(value) {
  if (value?.version !== VERSION || !isObject(value.charts)) return { version: VERSION, charts: {} };
  const entries = Object.entries(value.charts);
  if (entries.every(([, entry]) => mendEntry(entry) === entry)) return value;
  return { ...value, charts: Object.fromEntries(entries.map(([code, entry]) => [code, mendEntry(entry)])) };
}

const runningTimes = () => read(TIMES_KEY, (value) => (isObject(value) ? value : {}));

/**
 * The time of the board that `tab` stored. It has a key of its own because idle tabs write it too. A tab sees
 * another's moves a moment late, so if it wrote the boards it could undo one.
 */
export const keepTime = (chart, tab, millis) => write(TIMES_KEY, { ...runningTimes(), [chart.code]: { tab, millis } });

/** {version, reducedMotion, charts}. `charts` maps a code to its entry, which docs/atlas.md describes. */
export function progress(game) {
  const all = read(PROGRESS_KEYS[game], mendProgress);
  for (const [code, time] of Object.entries(runningTimes())) {
    const attempt = all.charts[code]?.attempt;
    if (attempt && isTime(time?.millis) && attempt.tab === time.tab) {
      attempt.millis = Math.max(attempt.millis, time.millis);
    }
  }
  return all;
}

export const entryOf = (chart) => progress(chart.game).charts[chart.code] ?? {};

export function changeEntry(chart, change) {
  const all = progress(chart.game);
  all.charts[chart.code] = change(all.charts[chart.code] ?? {});
  write(PROGRESS_KEYS[chart.game], all);
}

/** A saved board's moves. Version 1.2 kept its dimmed numbers beside the log, as in `done: ["top2"]`. */
export function movesOf({ log, done }) {
  const places = (Array.isArray(done) ? done : []).map((key) => /^(top|right|bottom|left)(\d+)$/.exec(key));
  return [...log, ...places.filter(Boolean).map(([, side, index]) => ["dim", side, Number(index)])];
}

/** For a saved attempt that turns out not to replay. */
export function dropDamagedAttempt(chart) {
  setAside(PROGRESS_KEYS[chart.game]);
  changeEntry(chart, (entry) => ({ ...entry, attempt: undefined }));
}

export function reducedMotion(game) {
  const chosen = progress(game).reducedMotion;
  return typeof chosen === "boolean" ? chosen : matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export const setReducedMotion = (game, reducedMotion) =>
  write(PROGRESS_KEYS[game], { ...progress(game), reducedMotion });

export const soundIsOn = () => read(SOUND_KEY, (value) => (typeof value === "boolean" ? value : true));
export const setSound = (on) => write(SOUND_KEY, on);

export const clockIsHidden = () => read(CLOCK_KEY, (value) => value === true);
export const hideClock = (hidden) => write(CLOCK_KEY, hidden);

export const lessonsDone = () => read(LESSONS_KEY, (value) => (Array.isArray(value) ? value : []));
export const finishLesson = (name) => write(LESSONS_KEY, [...new Set([...lessonsDone(), name])]);

const lessonPlaces = () => read(LESSON_PLACES_KEY, (value) => (isObject(value) ? value : {}));

/** {order, code, log}: the exercise that a lesson has come to, and the player's moves in it. */
export const lessonPlace = (name) => lessonPlaces()[name];
export const keepLessonPlace = (name, place) => write(LESSON_PLACES_KEY, { ...lessonPlaces(), [name]: place });

const isPlayer = (value) => typeof value?.token === "string" && /^[\w-]{16,64}$/.test(value.token);

/** {token, name, kept}. A token that is not `kept` is new on every visit. */
export function player() {
  const stored = read(PLAYER_KEY, (value) => (isPlayer(value) ? value : null));
  const known = stored ?? { token: randomToken() };
  if (!stored) write(PLAYER_KEY, known);
  return { token: known.token, name: typeof known.name === "string" ? known.name : "", kept: !memory.has(PLAYER_KEY) };
}

export const setNickname = (name) => write(PLAYER_KEY, { token: player().token, name });
