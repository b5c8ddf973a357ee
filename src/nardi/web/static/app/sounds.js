// The board's sounds. They are synthesised here, so there are no audio files to load.
import { settings } from "./settings.js";

const VOLUME = 0.25;
const SILENT = 0.0001;
/** A sound is not repeated within so many milliseconds, or instant moves would add up to a bang. */
const MIN_GAP = 60;

/** @type {AudioContext | undefined} */
let context;
/** @type {Record<string, number>} */
const lastPlayed = {};

/**
 * Each sound starts its parts in an audio context, at a time on that context's clock.
 * @satisfies {Record<string, (audio: BaseAudioContext, start: number) => void>}
 */
export const SOUNDS = {
  checker(audio, start) {
    knock(audio, start, 1400, 0.9);
    tone(audio, start, 210, 0.5, 0.06);
  },
  dice(audio, start) {
    [0, 0.05, 0.12, 0.16, 0.24].forEach((delay, bounce) =>
      knock(audio, start + delay, bounce % 2 ? 3300 : 2500, 0.8 - 0.12 * bounce),
    );
  },
  turn(audio, start) {
    tone(audio, start, 587, 0.35, 0.35);
    tone(audio, start + 0.13, 880, 0.3, 0.5);
  },
};

/**
 * Play a sound, unless sounds are switched off. Browsers allow none before the first press.
 * @param {keyof typeof SOUNDS} name
 */
export function playSound(name) {
  if (!settings.sounds || !navigator.userActivation?.hasBeenActive) return;
  if (performance.now() - (lastPlayed[name] ?? -Infinity) < MIN_GAP) return;
  lastPlayed[name] = performance.now();
  context ??= new AudioContext();
  SOUNDS[name](context, context.currentTime);
}

// Safari starts a context suspended, and resumes it only while a press is being handled.
for (const press of ["pointerup", "keydown"])
  addEventListener(press, () => context?.state !== "running" && context?.resume().catch(() => {}));

/**
 * Wood on wood: a burst of noise around one frequency.
 * @param {BaseAudioContext} audio
 * @param {number} start
 * @param {number} frequency
 * @param {number} loudness
 */
function knock(audio, start, frequency, loudness) {
  const seconds = 0.05;
  const buffer = audio.createBuffer(1, Math.round(audio.sampleRate * seconds), audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = 2 * Math.random() - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  noise
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2 }))
    .connect(fadingOutput(audio, start, 2 * loudness, seconds));
  noise.start(start);
}

/**
 * @param {BaseAudioContext} audio
 * @param {number} start
 * @param {number} frequency
 * @param {number} loudness
 * @param {number} seconds
 */
function tone(audio, start, frequency, loudness, seconds) {
  const wave = new OscillatorNode(audio, { frequency });
  wave.connect(fadingOutput(audio, start, loudness, seconds));
  wave.start(start);
  wave.stop(start + seconds);
}

/**
 * @param {BaseAudioContext} audio
 * @param {number} start
 * @param {number} loudness
 * @param {number} seconds
 */
function fadingOutput(audio, start, loudness, seconds) {
  const output = new GainNode(audio, { gain: 0 });
  output.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(VOLUME * loudness, start + 0.002)
    .exponentialRampToValueAtTime(SILENT, start + seconds);
  output.connect(audio.destination);
  return output;
}
