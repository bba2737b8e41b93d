const LOUDEST = 0.12;
const FADE_S = 0.004;

/** One voice, as on the phone: a new tone cuts the last one short. */
export class Speaker {
  #audio: AudioContext | undefined;
  #playing: OscillatorNode | undefined;
  #muted = false;

  constructor() {
    // Browsers allow sound only once the user has touched the page.
    const wake = () => {
      this.#audio ??= new AudioContext();
      if (this.#audio.state !== "running") this.#audio.resume().catch(() => {});
    };
    for (const type of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(type, wake, true);
  }

  mute(muted: boolean): void {
    this.#muted = muted;
    if (muted) this.silence();
  }

  silence(): void {
    this.#playing?.stop();
    this.#playing = undefined;
  }

  /** `note` is a MIDI number, and `volume` runs from 0 to 100. */
  play(note: number, ms: number, volume: number): void {
    const audio = this.#audio;
    if (this.#muted || !audio || navigator.userActivation?.hasBeenActive === false) return;
    this.silence();
    const [start, level] = [audio.currentTime, (LOUDEST * volume) / 100];
    const end = start + Math.max(ms / 1000, 2 * FADE_S);
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(level, start + FADE_S)
      .setValueAtTime(level, end - FADE_S)
      .linearRampToValueAtTime(0, end);
    this.#playing = new OscillatorNode(audio, { type: "square", frequency: 440 * 2 ** ((note - 69) / 12) });
    this.#playing.connect(envelope).connect(audio.destination);
    this.#playing.start(start);
    this.#playing.stop(end);
  }
}
