// The command line, under Node.
import { fileURLToPath } from "node:url";
import { openGzip, openZip } from "./archives";
import { loadProgram } from "./program";
import { fold, urlFileName } from "./text";

const assets = fileURLToPath(new URL("assets", import.meta.url));
const module = await loadProgram({ RASTERBEAT_ASSETS: assets, ...process.env });
const nothing = (): undefined => undefined;
module.host = { openGzip, openZip, fold, urlFileName, keycap: String, sound: nothing, keep: nothing, discard: nothing };
// Emscripten takes it for a terminal in any case.
Object.assign(module.FS.streams[2] ?? {}, { tty: process.stderr.isTTY });
process.exitCode = module.callMain(process.argv.slice(2));
