// Sharing memory with the audio thread would take special headers. So the page's thread mixes a little ahead, and
// sends blocks to src/worklet.ts.
export const sampleRate = 48_000;

export interface Block {
  /** On the context's clock. */
  frame: number;
  stereo: Int16Array;
}

export type Mix = (frames: number, heard: number) => Int16Array;

const framesPerMs = sampleRate / 1000;
const blockFrames = 256;
/** A frame of the picture may stand between two blocks. */
const leastLead = 1024;
const mostExtraLead = 2048;
/** A shorter gap is dropped from the song, which keeps the beat. After a longer one the song goes on where it was. */
const longestDrop = 100 * framesPerMs;

export class Speaker {
  /** Frames to mix ahead. */
  lead = 0;
  /** Grows with each gap, and wears off. */
  private extraLead = 0;
  private nextFrame = -Infinity;
  private nextSilentTime = -Infinity;
  private readonly context = new AudioContext({ sampleRate, latencyHint: "interactive" });
  private port?: MessagePort;

  constructor(private readonly mix: Mix) {}

  async connect(): Promise<void> {
    if (!isSecureContext) throw new Error("the page must come over https");
    // Without this an iPhone's ring switch silences the page.
    Object.assign((navigator as { audioSession?: object }).audioSession ?? {}, { type: "playback" });
    await this.context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    const node = new AudioWorkletNode(this.context, "speaker", { numberOfInputs: 0, outputChannelCount: [2] });
    node.connect(this.context.destination);
    this.port = node.port;
    this.port.onmessage = () => {
      this.fill();
    };
  }

  get sounding(): boolean {
    return this.port !== undefined && this.context.state === "running";
  }

  /** A browser allows this only once the player has clicked or pressed a key. */
  resume(): void {
    void this.context.resume();
  }

  suspend(): void {
    void this.context.suspend();
  }

  /** Samples are the song's clock, so until there is sound they are mixed and thrown away. */
  keepTime(now: number): void {
    if (this.sounding) {
      this.fill();
      return;
    }
    if (now - this.nextSilentTime > 500) this.nextSilentTime = now;
    for (; this.nextSilentTime <= now; this.nextSilentTime += blockFrames / framesPerMs) {
      this.mix(blockFrames, this.nextSilentTime);
    }
  }

  private fill(): void {
    if (!this.sounding) return;
    const { currentTime, baseLatency } = this.context;
    const outputLatency = (this.context.outputLatency as number | undefined) ?? 0;
    // `currentTime` moves in jumps, so this is late by up to one jump. rb::SongClock trusts the earliest reports.
    const frameZeroHeard = performance.now() + 1000 * (baseLatency + outputLatency - currentTime);
    const rendered = Math.round(currentTime * sampleRate);

    const gap = rendered - this.nextFrame;
    if (gap > longestDrop) this.nextFrame = rendered + leastLead;
    else if (gap > 0) this.extraLead = Math.min(mostExtraLead, this.extraLead + gap + blockFrames);

    // The device takes `baseLatency` of sound at a time.
    const until = rendered + baseLatency * sampleRate + Math.max(leastLead, this.lead) + this.extraLead;
    for (; this.nextFrame + blockFrames <= until; this.nextFrame += blockFrames) {
      const stereo = this.mix(blockFrames, frameZeroHeard + this.nextFrame / framesPerMs).slice();
      this.port?.postMessage({ frame: this.nextFrame, stereo } satisfies Block, [stereo.buffer]);
      this.extraLead = Math.max(0, this.extraLead - 0.25);
    }
  }
}
