import { unzipSync } from "fflate";
import { sampleRate } from "./speaker";

/** One of the site's own files. */
export async function fetchBytes(name: string): Promise<Uint8Array> {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: the server answered ${String(response.status)}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** By path. Sounds are interleaved stereo, as in rb::Sound. */
export interface Assets {
  files: Map<string, Uint8Array>;
  sounds: Map<string, Float32Array>;
}

function interleaved(sound: AudioBuffer): Float32Array {
  const sides = [sound.getChannelData(0), sound.getChannelData(Math.min(1, sound.numberOfChannels - 1))];
  return new Float32Array(2 * sound.length).map((_, at) => sides[at % 2]?.[at >> 1] ?? 0);
}

/** tools/make-site.js packs NAME.wav as NAME.wav.flac. */
export async function loadAssets(): Promise<Assets> {
  const assets: Assets = { files: new Map(), sounds: new Map() };
  // Decoding resamples to its context's rate.
  const decoder = new OfflineAudioContext({ length: 1, sampleRate });
  const members = Object.entries(unzipSync(await fetchBytes("assets.zip")));
  await Promise.all(
    members.map(async ([name, bytes]) => {
      const path = `/assets/${name.replace(/(?<=\.wav)\.flac$/i, "")}`;
      assets.files.set(path, bytes);
      if (!/\.wav$/i.test(path)) return;
      assets.sounds.set(path, interleaved(await decoder.decodeAudioData(bytes.slice().buffer)));
    }),
  );
  return assets;
}
