import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build, root, test } from "./site";
import { bundled, fluteSong } from "./songs";

const desktop = (...words: string[]) => execFileSync(path.join(build, "rasterbeat"), words, { encoding: "utf8" });

const keysOf = {
  // Staying in one lane meets its gems, where mashing would only lose health.
  ride: ["f", ...Array<string>(12).fill("z")],
  bounce: ["ArrowLeft", "ArrowRight"],
  raid: ["Space"],
  hop: ["ArrowUp", "x", "ArrowDown"],
};

for (const [mode, keys] of Object.entries(keysOf)) {
  test(`${mode} is played by keys, with sound, from a picked file`, async ({ site }) => {
    await site.open();
    const song = bundled("copper-run.mod");
    song.write("Picked\0");
    await site.pick("picked.mod", song);
    await site.shows(/^Picked/);
    await site.start(mode);
    await site.scoreBy(() => site.press(...keys));
    await site.sounds();
  });
}

test("a bundled MOD plays after at most 2 MiB, and no instruments", async ({ site }) => {
  await site.open();
  await site.press("Escape", "Enter");
  await site.shows(/^Songs/);
  await site.press("Enter");
  await site.start("ride");
  await site.sounds();
  const names = new Set(site.requested.map((url) => url.replace(`${site.origin}/web/`, "") || "index.html"));
  expect(names).not.toContain("instruments.sf2");
  // A worklet's script is not reported.
  const sizes = [...names.add("worklet.js")].map((name) => gzipSync(fs.readFileSync(path.join(build, "web", name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(2 << 20);
});

test("MIDI sounds at its pitch, and a song, its score and the settings outlast a reload", async ({ site, page }) => {
  await site.open();
  await site.pick("flute.mid", fluteSong("Flute study", 10));
  await site.start("hop");
  await expect.poll(async () => Math.abs((await site.hertz()) - 440), { intervals: [100] }).toBeLessThan(6);
  await site.scoreBy(() => site.press("x"));
  await site.shows(/^(?!Playing)/);
  const score = await site.score();

  const download = page.waitForEvent("download");
  await expect(async () => {
    await site.press("v");
    await Promise.race([download, page.waitForTimeout(300).then(() => Promise.reject(new Error("not yet")))]);
  }).toPass();
  expect(desktop("replay", "--verify", await (await download).path())).toMatch(new RegExp(`score ${String(score)},.*verified`, "s"));

  await site.open();
  await site.shows(/^Title/);
  await site.press("Enter");
  await site.shows(/^Songs/);
  await page.keyboard.type("FLUTE");
  await site.shows("1 found: Flute study");
  await site.press("Enter");
  await site.shows(`Flute study: hop, normal, best ${String(score)}`);
});

test("a replay from the desktop plays", async ({ site }, { outputDir }) => {
  fs.mkdirSync(outputDir, { recursive: true });
  const replay = path.join(outputDir, "bot.rbr");
  desktop("check", path.join(root, "assets/songs/night-ferry.mid"), "--mode", "bounce", "--save-replay", replay);
  await site.open();
  await site.pick("bot.rbr", fs.readFileSync(replay));
  // A replay that parts from its record would add a notice.
  await site.shows(/^Playing: bounce, score [1-9]\d*$/);
});

test("sound starts on the first click, and a hidden tab pauses", async ({ site, page }) => {
  await site.open("?song=../web-cli/assets/songs/copper-run.mod");
  await site.shows(/: ride, /);
  await page.locator("#picture").click({ position: { x: 5, y: 5 } });
  await site.sounds();
  await expect(page.locator("#sound-hint")).toBeHidden();
  await site.start("ride");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await site.shows(/^Paused/);
  await expect.poll(() => page.evaluate(() => globalThis.ear?.context.state)).toBe("suspended");
});

test("a gamepad works the menus and the game", async ({ site, page }) => {
  await site.open("?song=../web-cli/assets/songs/copper-run.mod");
  await site.shows(/: ride, /);
  const pad = await page.evaluateHandle(() => {
    const fake = { buttons: Array.from({ length: 16 }, () => ({ value: 0 })), axes: [0, 0, 0, 0], timestamp: 0 };
    navigator.getGamepads = () => [null, fake as unknown as Gamepad];
    dispatchEvent(new Event("gamepadconnected"));
    return fake;
  });
  const push = async (...buttons: number[]) => {
    for (const change of buttons.flatMap((button) => [[button, 1], [button, 0]] as const)) {
      await pad.evaluate((fake, [button, value]) => (fake.buttons[button] = { value }), change);
      await page.waitForTimeout(30);
    }
  };
  await push(0);
  await site.shows(/^Playing: ride/);
  await site.scoreBy(() => push(4).then(() => page.waitForTimeout(500)));
  await push(9);
  await site.shows(/^Paused/);
});

test("the toolbar goes to full screen", async ({ site, page }) => {
  await site.open();
  await page.getByRole("button", { name: "Full screen" }).click();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.tagName)).toBe("HTML");
});

for (const [way, width, height] of [["upright", 390, 844], ["on its side", 844, 390]] as const) {
  test.describe(`a phone held ${way}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true });

    test("plays by touch", async ({ site, page }) => {
      const button = (name: string) => page.getByRole("button", { name, exact: true });
      await site.open();
      // In Hop all of its notes are strikes, so nothing else can score.
      await site.pick("flute.mid", fluteSong("Flute study", 100));
      await site.shows(/: ride, /);
      await site.press("ArrowDown", "ArrowLeft", "ArrowUp");
      await button("Enter").tap();
      await site.shows(/^Playing: hop/);
      for (const name of ["Jump", "Duck", "Strike"]) {
        const box = await button(name).boundingBox();
        expect(Math.min(box?.width ?? 0, box?.height ?? 0)).toBeGreaterThanOrEqual(44);
      }
      await site.scoreBy(() => button("Strike").tap({ force: true }));
      await site.sounds();
      await button("Pause or back").tap();
      await site.shows(/^Paused/);
    });
  });
}

test("the first example runs with the same host", async ({ site, page }) => {
  await page.goto(`${site.origin}/web-first/`);
  await site.shows(/./);
  await page.locator("#picture").click();
  await site.sounds();
  const middle = await page.locator("#picture").evaluate((canvas: HTMLCanvasElement) => [
    ...(canvas.getContext("2d")?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data ?? []),
  ]);
  // Its disc is 0xFFD166, as nearly as RGB565 has it.
  for (const [channel, value] of [0xff, 0xd1, 0x66].entries()) expect(Math.abs((middle[channel] ?? 0) - value)).toBeLessThan(8);
});
