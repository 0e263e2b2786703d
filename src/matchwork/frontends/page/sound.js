// The sound of a win, synthesised: a match is struck, and a note rings for each star.

const NOTES_HZ = [523.25, 659.25, 783.99, 1046.5];
const STRIKE_SECONDS = 0.18;
const NOTE_STEP_SECONDS = 0.14;
const RING_SECONDS = 0.7;

let audio = null;

function play(source, output, start, seconds, loudness) {
  const fading = new GainNode(audio, { gain: 0 });
  fading.gain.setValueAtTime(0, start);
  fading.gain.linearRampToValueAtTime(loudness, start + 0.01);
  fading.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(fading).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function strike(start) {
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: Math.ceil(sampleRate * STRIKE_SECONDS), sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const rasp = new BiquadFilterNode(audio, { type: "bandpass", frequency: 3200 });
  play(noise, noise.connect(rasp), start, STRIKE_SECONDS, 0.3);
}

/** Safari lets sound start only during a gesture, and a win is known a moment after one. */
export function wake() {
  audio ??= new AudioContext();
  audio.resume();
}

export function chime(stars) {
  wake();
  const now = audio.currentTime;
  strike(now);
  NOTES_HZ.slice(0, stars + 1).forEach((frequency, at) => {
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    play(note, note, now + (at + 1) * NOTE_STEP_SECONDS, RING_SECONDS, 0.18);
  });
}
