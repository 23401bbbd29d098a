import { expect } from "@playwright/test";
import { gzipSync, zipSync } from "fflate";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build, root, serving, test } from "./site";
import { bundled, fluteSong } from "./songs";

test("a bad file gets the desktop's message, and the page goes on", async ({ site }, { outputDir }) => {
  fs.mkdirSync(outputDir, { recursive: true });
  await site.open();
  const files = {
    "empty.mid": Buffer.from(""),
    "words.mod": Buffer.from("These are words."),
    "short.mid": fluteSong("Short", 4).subarray(0, 12),
    "recorded.mp3": Buffer.from("ID3\x03\0\0\0\0\0\0"),
  };
  for (const [name, bytes] of Object.entries(files)) {
    fs.writeFileSync(path.join(outputDir, name), bytes);
    const { stderr } = spawnSync(path.join(build, "rasterbeat"), ["info", name], { cwd: outputDir, encoding: "utf8" });
    expect(stderr).toContain(`${name}: `);
    await site.pick(name, bytes);
    await site.shows(stderr.replace("rasterbeat: ", "").trim());
  }
  await site.pick("song.xm", Buffer.from("Extended Module: ".padEnd(400)));
  await site.shows("song.xm: XM modules need the desktop game");
  await site.pick("good.mid", fluteSong("Good", 8));
  await site.shows(/^Good: ride/);
});

test("zip and gzip files open, within limits", async ({ site }) => {
  await site.open();
  const zip = zipSync({ "a/one.mid": fluteSong("One", 8), "a/two.mid": fluteSong("Two", 9), "notes.txt": Buffer.from("x") });
  await site.pick("cut.zip", zip.subarray(0, 100));
  await site.shows("cut.zip: the zip file is damaged or cut short");
  await site.pick("huge.mid.gz", gzipSync(new Uint8Array(65 << 20), { level: 1 }));
  await site.shows("huge.mid.gz: it unpacks to more than the limit of 64 MiB");
  await site.pick("songs.zip", zip);
  await site.shows("Found 2 songs");
  await site.pick("three.mid.gz", gzipSync(fluteSong("Three", 10)));
  await site.shows(/^Three: ride/);
});

test("a dropped song opens, its names stay text, and it is sent nowhere", async ({ site, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await site.open();
  const elements = await page.locator("*:not(#deck *)").count();
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [`${markup}.mid`, [...fluteSong(markup, 8)]] as const,
  );
  await site.shows(`${markup}: ride`);
  await expect(page).toHaveTitle(new RegExp("^<img src=x"));
  await site.sounds();
  expect(await page.locator("*:not(#deck *)").count()).toBe(elements);
  const own = fs.readdirSync(path.join(build, "web")).map((name) => `${site.origin}/web/${name}`);
  expect(site.requested.filter((url) => !own.includes(url))).toEqual([`${site.origin}/web/`]);
});

test("a link that cannot be read says why", async ({ site }) => {
  await serving(path.join(root, "assets"), async (other) => {
    await site.open(`?song=${other}/songs/copper-run.mod`);
    await site.shows("copper-run.mod: the browser may not read it from this page");
  });
  await site.open("?song=missing.mid");
  await site.shows("missing.mid: the server answered with status 404");
  await site.open("?song=file:///assets/songs/copper-run.mod");
  await site.shows("this is not an http or https URL");
});

test("instruments that cannot be fetched are reported, and tried again", async ({ site, page }) => {
  await page.route("**/instruments.sf2", (route) => route.fulfill({ status: 503 }));
  await site.open();
  await site.pick("ferry.mid", bundled("night-ferry.mid"));
  await site.shows("the MIDI instruments cannot be loaded");
  await page.unrouteAll();
  await site.start("ride");
});

test("a browser that stores nothing says so, and plays", async ({ site, page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("it is switched off");
    };
  });
  await site.open();
  await site.shows("will not store settings, songs or scores: it is switched off");
  await site.pick("run.mod", bundled("copper-run.mod"));
  await site.start("ride");
});
