import { amount, flag } from "../settings/setting.ts";
import { withSpeaker } from "./speaker.ts";

export const soundOn = flag("sound.on", true);
/** In percent. */
export const volume = amount("sound.volume", 0, 100, 60);

/** A knock is filtered noise over a falling thump, like wood on wood. A chime is a soft bell. */
interface Note {
  voice: "knock" | "chime";
  hertz: number;
  /** These two are in seconds. */
  delay: number;
  length: number;
  gain: number;
}

function knock(hertz: number, delay = 0, gain = 1): Note {
  return { voice: "knock", hertz, delay, length: 0.09, gain };
}

function chimes(pitches: number[], gap: number, length: number, gain = 0.25): Note[] {
  return pitches.map((hertz, at) => ({ voice: "chime", hertz, delay: at * gap, length, gain }));
}

const SCORES = {
  move: [knock(240)],
  capture: [knock(420, 0, 0.8), knock(210, 0.055)],
  check: [knock(260), ...chimes([932], 0, 0.3, 0.16)],
  turn: [knock(240), ...chimes([659, 880], 0.1, 0.3, 0.18)],
  mate: [knock(180), knock(120, 0.12), ...chimes([466, 370, 311], 0.14, 0.5, 0.3)],
  "last-round": chimes([784, 784, 1047], 0.22, 0.9, 0.3),
  refused: chimes([196, 165], 0.07, 0.12, 0.35),
  "low-time": chimes([1175, 1175, 1175], 0.14, 0.1),
  win: chimes([523, 659, 784, 1047], 0.11, 0.6),
  end: chimes([587, 494, 392], 0.15, 0.6),
} satisfies Record<string, Note[]>;

export type Sound = keyof typeof SCORES;

/** An exponential ramp cannot reach zero. */
const SILENCE = 0.0001;
const ATTACK_S = 0.003;

function envelope(audio: BaseAudioContext, start: number, length: number, peak: number): GainNode {
  const node = new GainNode(audio, { gain: 0 });
  node.gain.setValueAtTime(0, start);
  node.gain.linearRampToValueAtTime(peak, start + ATTACK_S);
  node.gain.exponentialRampToValueAtTime(SILENCE, start + length);
  node.connect(audio.destination);
  return node;
}

function noise(audio: BaseAudioContext, length: number): AudioBufferSourceNode {
  const buffer = audio.createBuffer(1, Math.ceil(length * audio.sampleRate), audio.sampleRate);
  const samples = Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1);
  buffer.copyToChannel(samples, 0);
  return new AudioBufferSourceNode(audio, { buffer });
}

function playNote(audio: BaseAudioContext, note: Note, loudness: number): void {
  const { hertz, length } = note;
  const start = audio.currentTime + note.delay;
  const peak = note.gain * loudness;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  tone.connect(envelope(audio, start, length, peak));
  tone.start(start);
  tone.stop(start + length);
  if (note.voice === "chime") return;

  tone.frequency.setValueAtTime(hertz, start);
  tone.frequency.exponentialRampToValueAtTime(hertz / 2, start + length);
  const click = noise(audio, length);
  const body = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz * 5, Q: 2 });
  click.connect(body).connect(envelope(audio, start, length / 2, peak * 1.5));
  click.start(start);
}

export function playSound(sound: Sound): void {
  if (!soundOn.peek() || volume.peek() === 0) return;
  // The ear hears loudness on a curve.
  const loudness = (volume.peek() / 100) ** 2;
  void withSpeaker((speaker) => {
    for (const note of SCORES[sound]) playNote(speaker, note, loudness);
  });
}
