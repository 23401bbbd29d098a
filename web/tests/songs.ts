import fs from "node:fs";
import path from "node:path";
import { root } from "./site";

export function bundled(name: string): Buffer {
  return fs.readFileSync(path.join(root, "assets/songs", name));
}

/** A MIDI file in which a flute plays A440 on each of `beats` beats, two a second. */
export function fluteSong(title: string, beats: number): Buffer {
  const name = Buffer.from(title);
  const note = [0, 0x90, 69, 100, 90, 0x80, 69, 0, 6, 0xb0, 7, 100];
  const notes = Array<number[]>(beats).fill(note).flat();
  const track = [0, 0xff, 3, name.length, ...name, 0, 0xc0, 73, ...notes, 0, 0xff, 0x2f, 0];
  const header = [...Buffer.from("MThd"), 0, 0, 0, 6, 0, 0, 0, 1, 0, 96];
  return Buffer.from([...header, ...Buffer.from("MTrk"), 0, 0, track.length >> 8, track.length & 255, ...track]);
}
