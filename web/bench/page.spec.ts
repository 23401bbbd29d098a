// Prints how soon the page starts, how much it fetches, and how long its frames take.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build, test } from "../tests/site";
import { bundled } from "../tests/songs";

declare global {
  /** How long each call of the page's frame function took, in milliseconds. */
  var frameTimes: number[];
}

function timeFrames(): void {
  const request = requestAnimationFrame;
  globalThis.frameTimes = [];
  globalThis.requestAnimationFrame = (frame) =>
    request((now) => {
      const start = performance.now();
      frame(now);
      globalThis.frameTimes.push(performance.now() - start);
    });
}

async function timed(name: string, work: () => Promise<void>): Promise<void> {
  const start = performance.now();
  await work();
  console.log(`${name}: ${(performance.now() - start).toFixed(0)} ms`);
}

test("sizes", () => {
  for (const name of fs.readdirSync(path.join(build, "web"))) {
    console.log(`${name}: ${(gzipSync(fs.readFileSync(path.join(build, "web", name))).length / 1024).toFixed(0)} KiB`);
  }
});

test("loading", async ({ site }) => {
  await timed("to the first frame", () => site.open());
  for (const name of ["copper-run.mod", "night-ferry.mid"]) {
    await timed(`${name}, from the picker to playing`, async () => {
      await site.pick(name, bundled(name));
      await site.shows(/: ride, normal/);
      await site.press("Enter");
      await site.shows(/^Playing/);
    });
  }
});

for (const mode of ["ride", "bounce", "raid", "hop"]) {
  test(`frames of ${mode}`, async ({ site, page }) => {
    await page.addInitScript(timeFrames);
    await site.open("?song=../web-cli/assets/songs/copper-run.mod");
    await site.start(mode);
    await page.waitForTimeout(4000);
    const times = (await page.evaluate(() => globalThis.frameTimes.slice(-120))).sort((one, other) => one - other);
    console.log(`${mode}: median ${times[60]?.toFixed(1) ?? ""} ms, worst ${times.at(-1)?.toFixed(1) ?? ""} ms`);
  });
}
