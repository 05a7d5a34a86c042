// @ts-nocheck
// Small synthesized sounds: each is a few notes, as [pitch in Hz, start, length] in seconds.

import { soundIsOn } from "./storage.js";

const TUNES = {
  gem: [
    [1319, 0, 0.25],
    [1976, 0.03, 0.2],
  ],
  stone: [[330, 0, 0.09]],
  pane: [[880, 0, 0.08]],
  erase: [[220, 0, 0.06]],
  relic: [
    [784, 0, 0.3],
    [1175, 0.07, 0.4],
  ],
  refused: [[130, 0, 0.14]],
  solved: [523, 659, 784, 1047, 1319].map((pitch, order) => [pitch, order * 0.1, 0.7]),
};
const VOLUME = 0.07;

let context;

export function sound(name) {
  if (!name || !soundIsOn() || !window.AudioContext) return;
  context ??= new AudioContext();
  // iOS has a state of its own, "interrupted", after a call or a locked screen.
  if (context.state !== "running") context.resume();
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { frequency, type: frequency < 400 ? "triangle" : "sine" });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
    level.gain.exponentialRampToValueAtTime(0.0001, start + length);
    tone.connect(level).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
