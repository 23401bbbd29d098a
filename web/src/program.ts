// A program that was built against the engine, as its host sees it. src/host/web/window.cpp is the other side.
import type { FluidSynth } from "./fluidsynth";

export type EventKind = "keyDown" | "keyUp" | "motion" | "focusLost" | "text" | "drop" | "resize" | "notice";

/** An rb::HostEvent. All times are those of `performance.now()`. */
export interface HostEvent {
  kind: EventKind;
  time: number;
  /** As rb::name_of gives it. */
  key?: string;
  amount?: number;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  text?: string;
}

export type Send = (event: HostEvent) => void;

/** An rb::Picture with its WindowOptions. Like `mix`'s result, `rgba` lasts only until the next call. */
export interface Picture {
  rgba: Uint32Array;
  width: number;
  height: number;
  shownWidth: number;
  shownHeight: number;
  wantsMouse: boolean;
  wantsText: boolean;
  caption: string;
  title: string;
  audioBuffer: number;
  frameCap: number;
  fullScreen: boolean;
}

export interface RunningProgram {
  frame(now: number, events: (Omit<HostEvent, "kind"> & { kind: unknown })[]): Picture | undefined;
  mix(frames: number, heard: number): Int16Array;
}

/** The part of Emscripten's file system that is used here. */
export interface FileSystem {
  streams: { tty?: boolean }[];
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
  readFile(path: string): Uint8Array;
  analyzePath(path: string): { exists: boolean };
  stat(path: string): { mtime: Date };
  utime(path: string, accessed: number, modified: number): void;
  rename: (from: string, to: string) => void;
  unlink: (path: string) => void;
}

export interface Module {
  FS: FileSystem;
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  EventKind: Record<EventKind, unknown>;
  /** What the C++ back ends call. */
  host: object;
  fluidsynth?: FluidSynth;
  _malloc(bytes: number): number;
  callMain(words: string[]): number;
  getExceptionMessage(exception: unknown): [type: string, message: string];
}

interface Factory {
  default: (options: object) => Promise<Module>;
}

/** Loads the program that is beside this script, without starting it. */
export async function loadProgram(environment: Record<string, string | undefined>): Promise<Module> {
  const factory = (await import(new URL("program.js", import.meta.url).href)) as Factory;
  return factory.default({
    locateFile: () => new URL("program.wasm", import.meta.url).href,
    preRun: [(module: { ENV: object }) => Object.assign(module.ENV, environment)],
  });
}

export function writeFile(files: FileSystem, path: string, bytes: Uint8Array): void {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, bytes);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
