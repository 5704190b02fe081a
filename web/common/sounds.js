import { preferences } from "./preferences.js";

/** Each note is a pitch in hertz, a start and a length in seconds. */
const tunes = {
  move: [[210, 0, 0.07]],
  capture: [
    [300, 0, 0.05],
    [170, 0.045, 0.1],
  ],
  offer: [
    [660, 0, 0.15],
    [880, 0.12, 0.25],
  ],
  end: [
    [392, 0, 0.4],
    [494, 0.13, 0.4],
    [587, 0.26, 0.6],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers keep a page silent until it has been touched.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => preferences.sounds && (audio ??= new AudioContext()).resume());
}

/** @param {keyof typeof tunes} name */
export function playSound(name) {
  if (!preferences.sounds || audio?.state !== "running") return;
  for (const [frequency, delay, length] of tunes[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** @param {string} san */
export const playMoveSound = (san) => playSound(san.includes("x") ? "capture" : "move");
