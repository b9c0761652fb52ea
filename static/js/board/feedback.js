// Sound and vibration, each only if the player wants it. The sounds are made here, not loaded.

import { option } from "../options.js";

const CUES = {
  lift: { tones: [], pulses: [8] },
  place: { tones: [330], pulses: [] },
  draw: { tones: [440], pulses: [] },
  played: { tones: [392, 330], pulses: [] },
  turn: { tones: [523, 784], pulses: [60, 60, 60] },
  won: { tones: [523, 659, 784, 1047], pulses: [60, 40, 60, 40, 160] },
  refused: { tones: [196, 165], pulses: [120] },
};
const TONE_SECONDS = 0.11;
const TOO_LATE_MS = 1000;

let audio;

function startAudio() {
  audio ??= new AudioContext();
  // iOS refuses during a phone call.
  return audio.resume().catch(() => {});
}

// iOS starts audio only during a tap, and stops it when the page is hidden. A turn comes with no tap.
for (const type of ["touchend", "click", "keydown", "change"]) {
  window.addEventListener(type, () => option("sound") && startAudio());
}

export async function cue(name) {
  // Browsers allow neither before the first touch.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const { tones, pulses } = CUES[name];
  if (option("vibration") && pulses.length) navigator.vibrate?.(pulses);
  if (!option("sound")) return;
  const asked = Date.now();
  await startAudio();
  if (Date.now() - asked < TOO_LATE_MS) tones.forEach(sound);
}

function sound(frequency, place) {
  const start = audio.currentTime + place * TONE_SECONDS;
  const end = start + 2 * TONE_SECONDS;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.2, start);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}
