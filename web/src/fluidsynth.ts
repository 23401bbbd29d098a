// FluidSynth's own WebAssembly build, fetched when it is first wanted. The engine's synthesiser calls it as it would
// the C library. The two have separate memories, so text and arrays are copied across.
import { fetchBytes } from "./assets";
import { type FileSystem, messageOf, type Module, writeFile } from "./program";

type CFunction = (...values: number[]) => unknown;
export type FluidSynth = Record<string, CFunction>;

interface Library {
  FS: FileSystem;
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
  UTF8ToString(address: number): string;
  _fluid_settings_setint: CFunction;
  _fluid_settings_setnum: CFunction;
  _fluid_synth_sfload: CFunction;
  _fluid_synth_get_voicelist: CFunction;
  _fluid_synth_write_float: CFunction;
}

const soundFont = "instruments.sf2";

async function loadLibrary(): Promise<Library> {
  const script = new URL("fluidsynth.js", import.meta.url).href;
  const { default: start } = (await import(script)) as { default: (library: object) => void };
  return new Promise((resolve, reject) => {
    const library = {
      onRuntimeInitialized: () => {
        resolve(library as unknown as Library);
      },
      onAbort: reject,
      printErr: () => undefined,
    };
    start(library);
  });
}

function bridge(library: Library, program: Module): FluidSynth {
  let scratch = { address: 0, size: 0 };
  const borrow = (size: number): number => {
    if (size > scratch.size) {
      library._free(scratch.address);
      scratch = { address: library._malloc(size), size };
    }
    return scratch.address;
  };
  const text = (address: number): number => {
    const bytes = program.HEAPU8.subarray(address, program.HEAPU8.indexOf(0, address) + 1);
    const copy = borrow(bytes.length);
    library.HEAPU8.set(bytes, copy);
    return copy;
  };
  const ownPath = program._malloc(soundFont.length + 2);
  program.HEAPU8.set(new TextEncoder().encode(`/${soundFont}\0`), ownPath);

  const plain = Object.entries(library).filter(([name]) => /^_(new_|delete_)?fluid_/.test(name)) as [string, CFunction][];
  return {
    ...Object.fromEntries(plain.map(([name, call]) => [name.slice(1), call])),
    // Loaders are callbacks, which cannot cross. They serve only to quieten a bad SoundFont.
    new_fluid_sfloader: () => 1,
    new_fluid_defsfloader: () => 1,
    fluid_synth_add_sfloader: () => 0,
    // So the synthesiser leaves the effects to FluidSynth, and never calls fluid_synth_process.
    fluid_synth_get_ladspa_fx: () => 0,
    // Only the default SoundFont is asked for.
    fluid_settings_getstr_default: (_settings, _name, result) => (program.HEAPU32[result / 4] = ownPath),
    fluid_settings_setint: (settings, name, value) => library._fluid_settings_setint(settings, text(name), value),
    fluid_settings_setnum: (settings, name, value) => library._fluid_settings_setnum(settings, text(name), value),
    fluid_synth_sfload: (synth, path, reset) => {
      const name = library.UTF8ToString(text(path));
      if (!library.FS.analyzePath(name).exists) writeFile(library.FS, name, program.FS.readFile(name));
      return library._fluid_synth_sfload(synth, text(path), reset);
    },
    fluid_synth_get_voicelist: (synth, list, size, id) => {
      const copy = borrow(4 * size);
      library._fluid_synth_get_voicelist(synth, copy, size, id);
      program.HEAPU32.set(library.HEAPU32.subarray(copy / 4, copy / 4 + size), list / 4);
    },
    // Only interleaved stereo is asked for.
    fluid_synth_write_float: (synth, frames, stereo) => {
      const copy = borrow(8 * frames);
      library._fluid_synth_write_float(synth, frames, copy, 0, 2, copy, 1, 2);
      program.HEAPF32.set(library.HEAPF32.subarray(copy / 4, copy / 4 + 2 * frames), stereo / 4);
    },
  };
}

export class Instruments {
  private loading = false;
  private failure?: string;

  constructor(private readonly program: Module) {}

  async load(): Promise<void> {
    const [library, font] = await Promise.all([loadLibrary(), fetchBytes(soundFont)]);
    writeFile(this.program.FS, `/${soundFont}`, font);
    this.program.fluidsynth = bridge(library, this.program);
  }

  /** Whether MIDI can sound yet, or, once, why it could not. `wanted` starts the download. */
  poll(wanted: boolean): boolean | string {
    if (this.program.fluidsynth) return true;
    if (!wanted) return false;
    const failure = this.failure;
    this.failure = undefined;
    if (failure !== undefined) return `the MIDI instruments cannot be loaded: ${failure}`;
    if (!this.loading) {
      this.loading = true;
      this.load().catch((error: unknown) => {
        this.failure = messageOf(error);
        this.loading = false;
      });
    }
    return false;
  }
}
