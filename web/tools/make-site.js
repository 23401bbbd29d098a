// Makes a static site, or a command line for Node, of a program that rasterbeat_web_program linked.
//   node make-site.js PROGRAM.js OUTPUT [--assets FOLDER] [--midi first|later] [--node]
import { buildSync } from "esbuild";
import { zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

const web = path.join(import.meta.dirname, "..");
const synthesiser = path.join(web, "node_modules/js-synthesizer/externals");
const soundFont = "/usr/share/sounds/sf2/TimGM6mb.sf2";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { assets: { type: "string" }, midi: { type: "string" }, node: { type: "boolean" } },
});
const [program = "", output = ""] = positionals;
if (positionals.length !== 2 || ![undefined, "first", "later"].includes(options.midi)) {
  console.error("usage: make-site.js PROGRAM.js OUTPUT [--assets FOLDER] [--midi first|later] [--node]");
  process.exit(2);
}

/** @type {(name: string, content: string | Uint8Array) => void} */
const write = (name, content) => {
  fs.writeFileSync(path.join(output, name), content);
};

/** @type {(entryPoints: Record<string, string>, platform: "browser" | "node") => void} */
const bundle = (entryPoints, platform) => {
  const outdir = path.resolve(output);
  buildSync({ absWorkingDir: web, entryPoints, outdir, platform, bundle: true, format: "esm", minify: true });
};

/** Half the size, and no sample changes. ffmpeg must seek to finish the header, so a pipe will not do.
 * @type {(wav: string) => Uint8Array} */
const flacOf = (wav) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rasterbeat-"));
  const flac = path.join(folder, "sound.flac");
  try {
    const plain = ["-bitexact", "-map_metadata", "-1", "-metadata_header_padding", "0"];
    execFileSync("ffmpeg", ["-v", "error", "-i", path.resolve(wav), "-compression_level", "8", ...plain, flac]);
    return fs.readFileSync(flac);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
};

/** A host need not compress what is compressed already.
 * @type {(folder: string | undefined) => Uint8Array} */
const packAssets = (folder = "") => {
  /** @type {Record<string, Uint8Array>} */
  const members = {};
  for (const name of folder ? fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort() : []) {
    const file = path.join(folder, name);
    if (!fs.statSync(file).isFile()) continue;
    if (/\.wav$/i.test(name)) members[`${name}.flac`] = flacOf(file);
    else members[name] = fs.readFileSync(file);
  }
  return zipSync(members, { level: 9, mtime: new Date(2000, 0) });
};

const licences = () => {
  const debian = (/** @type {string} */ name) => `/usr/share/doc/${name}/copyright`;
  const emscripten = execFileSync("em-config", ["EMSCRIPTEN_ROOT"], { encoding: "utf8" }).trim();
  const midi = {
    "FluidSynth (fluidsynth.js), from https://github.com/jet2jet/fluidsynth-emscripten": `${synthesiser}/LICENSE.fluidsynth.txt`,
    "TimGM6mb (instruments.sf2)": debian("timgm6mb-soundfont"),
  };
  const files = {
    Rasterbeat: `${web}/../LICENSE`,
    ...(options.midi ? midi : {}),
    Emscripten: `${emscripten}/LICENSE`,
    musl: `${emscripten}/system/lib/libc/musl/COPYRIGHT`,
    fflate: `${web}/node_modules/fflate/LICENSE`,
    "idb-keyval": `${web}/node_modules/idb-keyval/LICENCE`,
    fmt: debian("libfmt-dev"),
    Highway: debian("libhwy-dev"),
    "JSON for Modern C++": debian("nlohmann-json3-dev"),
    stb: debian("libstb-dev"),
    "toml++": debian("libtomlplusplus-dev"),
    "UTF8-CPP": debian("libutfcpp-dev"),
    xxHash: debian("libxxhash-dev"),
    "Apache License 2.0": "/usr/share/common-licenses/Apache-2.0",
    ...(options.midi ? { "GNU General Public License 2": "/usr/share/common-licenses/GPL-2" } : {}),
  };
  const sections = Object.entries(files).map(([name, file]) => `==== ${name} ====\n\n${fs.readFileSync(file, "utf8")}`);
  // The mark tells a browser that this is UTF-8.
  return `\uFEFF${sections.join("\n\n")}`;
};

fs.mkdirSync(output, { recursive: true });
write("program.js", fs.readFileSync(program));
write("program.wasm", fs.readFileSync(program.replace(/\.js$/, ".wasm")));
if (options.node) {
  bundle({ rasterbeat: "src/cli.ts" }, "node");
  write("package.json", '{ "type": "module" }\n');
  if (options.assets) fs.cpSync(options.assets, path.join(output, "assets"), { recursive: true });
} else {
  bundle({ page: "src/page.ts", worklet: "src/worklet.ts" }, "browser");
  const page = fs.readFileSync(`${web}/index.html`, "utf8");
  write("index.html", page.replace("<body>", `<body data-instruments="${options.midi ?? "none"}">`));
  write("page.css", fs.readFileSync(`${web}/page.css`));
  write("assets.zip", packAssets(options.assets));
  write("licences.txt", licences());
}
if (options.midi) {
  // It is a plain script that fills in a global `Module`.
  const script = fs.readFileSync(`${synthesiser}/libfluidsynth-2.4.6.js`, "utf8");
  write("fluidsynth.js", `export default function (Module) {\n${script}\n}\n`);
  write("instruments.sf2", fs.readFileSync(soundFont));
}
