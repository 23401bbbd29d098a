// The audio thread. It plays the blocks that src/speaker.ts sends, each at the frame that it names.
import type { Block } from "./speaker";

declare const currentFrame: number;
declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

const ringFrames = 1 << 16;

class Speaker extends AudioWorkletProcessor {
  private readonly ring = new Int16Array(2 * ringFrames);
  private next = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data: { frame, stereo } }: MessageEvent<Block>) => {
      const late = Math.max(0, this.next - frame);
      for (let at = 2 * late; at < stereo.length; ++at) this.ring[(2 * frame + at) % this.ring.length] = stereo[at] ?? 0;
    };
  }

  process(_inputs: unknown, [output]: [[Float32Array, Float32Array]]): boolean {
    // A `currentFrame` that is a quantum behind must not play that quantum again.
    const first = Math.max(this.next, currentFrame);
    const frames = output[0].length;
    for (let at = 0; at < 2 * frames; ++at) {
      const place = (2 * first + at) % this.ring.length;
      output[at % 2 === 0 ? 0 : 1][at >> 1] = (this.ring[place] ?? 0) / 32768;
      this.ring[place] = 0;
    }
    this.next = first + frames;
    this.port.postMessage(null);
    return true;
  }
}

registerProcessor("speaker", Speaker);
