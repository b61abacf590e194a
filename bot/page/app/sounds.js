// Quiet sounds, which the page makes itself.

import { Preference } from "./memory.js";
import { isVisible } from "./telegram.js";

/** @typedef {[start: number, length: number, hertz: number, endHertz?: number]} Note Times are in seconds. */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  card: [[0, 0.05, 900, 180]],
  chop: [
    [0, 0.08, 1400, 200],
    [0.05, 0.35, 260, 70],
  ],
  turn: [
    [0.1, 0.18, 659],
    [0.22, 0.3, 880],
  ],
  win: [
    [0, 0.2, 523],
    [0.11, 0.2, 659],
    [0.22, 0.2, 784],
    [0.33, 0.6, 1047],
  ],
};
const VOLUME = 0.09;
const SILENCE = 0.0001;

export const sounds = new Preference("sounds", true);
/** @type {AudioContext | null} */
let audio = null;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!sounds.isOn || audio?.state !== "running" || !isVisible()) return;
  for (const [start, length, hertz, endHertz = hertz] of /** @type {Note[]} */ (SOUNDS[name])) {
    const [from, to] = [audio.currentTime + start, audio.currentTime + start + length];
    const [tone, level] = [audio.createOscillator(), audio.createGain()];
    tone.type = "triangle";
    tone.frequency.setValueAtTime(hertz, from).exponentialRampToValueAtTime(endHertz, to);
    level.gain.setValueAtTime(VOLUME, from).exponentialRampToValueAtTime(SILENCE, to);
    tone.connect(level).connect(audio.destination);
    tone.start(from);
    tone.stop(to);
  }
}

// A browser lets a page make sounds only from a tap onwards.
addEventListener("click", () => {
  if (!sounds.isOn || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => null);
});
