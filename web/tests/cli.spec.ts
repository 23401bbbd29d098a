// The same C++ must give the same results, though its words are shorter and its compiler and libraries differ.
import { expect, test } from "@playwright/test";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build, root } from "./site";

function run(program: string, ...words: string[]): string[] {
  const { stdout } = spawnSync(program, words, { encoding: "utf8", maxBuffer: 64 << 20 });
  return stdout.split("\n").filter((line) => line !== "");
}

const desktop = (...words: string[]) => run(path.join(build, "rasterbeat"), ...words);
const web = (...words: string[]) => run(process.execPath, path.join(build, "web-cli/rasterbeat.js"), ...words);

for (const [which, folder] of [["bundled", path.join(root, "assets/songs")], ["packaged", process.env.RASTERBEAT_SONGS]]) {
  test(`check gives the desktop's hashes for the ${which ?? ""} songs`, () => {
    test.skip(!folder, "RASTERBEAT_SONGS is not set");
    const files = fs.readdirSync(folder ?? "", { recursive: true, encoding: "utf8" });
    const songs = files
      .filter((name) => /\.(midi?|mod)$/i.test(name))
      .map((name) => path.join(folder ?? "", name))
      // An XM may be named as a MOD.
      .filter((file) => !fs.readFileSync(file, "latin1").startsWith("Extended Module"));
    const words = ["check", "--json", "--mode", "all", "--bot", "human", ...songs];
    const lines = web(...words);
    expect(lines).toHaveLength(4 * songs.length);
    expect(lines).toEqual(desktop(...words));
  });
}

test("each mode draws the desktop's picture", () => {
  const { outputDir } = test.info();
  fs.mkdirSync(outputDir, { recursive: true });
  const picture = path.join(outputDir, "frame.png");
  for (const mode of ["ride", "bounce", "raid", "hop"]) {
    const [ours, theirs] = [web, desktop].map((program) => {
      fs.rmSync(picture, { force: true });
      program("record", path.join(root, "assets/songs/copper-run.mod"), "--mode", mode, "--at", "20", "-o", picture);
      const words = ["-v", "error", "-i", picture, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
      return spawnSync("ffmpeg", words, { maxBuffer: 64 << 20 }).stdout;
    });
    expect(ours?.length).toBeGreaterThan(0);
    // Views use the C library's sines, which may differ in the last bit.
    const differing = ours?.filter((value, at) => value !== theirs?.[at]).length;
    expect(differing, mode).toBeLessThan((ours?.length ?? 0) / 1000);
  }
});
