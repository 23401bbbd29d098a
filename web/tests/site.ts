// What the tests share: a plain file server, and a page of the game seen as a player sees and hears it.
import { test as base, expect, type Page } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

export const root = path.join(import.meta.dirname, "../..");
export const build = path.join(root, "build");

/** Serves `folder` on loopback, with no special headers, for as long as `use` runs. */
export async function serving(folder: string, use: (origin: string) => Promise<void>): Promise<void> {
  const words = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, "0"];
  const server = spawn("python3", words, { stdio: ["ignore", "pipe", "ignore"] });
  try {
    const port = /port (\d+)/.exec(String(await once(server.stdout, "data")))?.[1] ?? "";
    await use(`http://127.0.0.1:${port}`);
  } finally {
    server.kill();
  }
}

declare global {
  /** On whatever is connected to the speakers. */
  var ear: AnalyserNode | undefined;
}

function attachEar(): void {
  const connect = Reflect.get(AudioNode.prototype, "connect") as (this: AudioNode, to: AudioNode) => AudioNode;
  Reflect.set(AudioNode.prototype, "connect", function (this: AudioNode, to: AudioNode) {
    if (to instanceof AudioDestinationNode) {
      globalThis.ear = new AnalyserNode(this.context, { fftSize: 16384, smoothingTimeConstant: 0 });
      connect.call(this, globalThis.ear);
    }
    return connect.call(this, to);
  });
}

export class Site {
  readonly requested: string[] = [];
  readonly errors: string[] = [];

  constructor(
    readonly page: Page,
    readonly origin: string,
  ) {
    page.on("request", (request) => this.requested.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  /** The screen in words. */
  async caption(): Promise<string> {
    return (await this.page.locator("#picture").getAttribute("aria-label")) ?? "";
  }

  async shows(words: RegExp | string): Promise<void> {
    await expect.poll(() => this.caption(), { intervals: [50] }).toMatch(words);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key, { delay: 30 });
  }

  /** The site is in a sub-folder of the server. */
  async open(query = ""): Promise<void> {
    await this.page.goto(`${this.origin}/web/${query}`);
    await this.shows(/./);
  }

  async pick(name: string, bytes: Uint8Array): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: "Open a file" }).click();
    await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
  }

  /** From a song's setup screen, which opens on Ride. */
  async start(mode: string): Promise<void> {
    await this.shows(/: ride, /);
    const steps = Array<string>(["ride", "bounce", "raid", "hop"].indexOf(mode)).fill("ArrowRight");
    await this.press("ArrowDown", ...steps, "ArrowUp", "Enter");
    await this.shows(`Playing: ${mode}, score 0`);
  }

  async score(): Promise<number> {
    return Number(/score (\d+)/.exec(await this.caption())?.[1]);
  }

  /** Does `play` again and again until the score has risen. A failed game is retried. */
  async scoreBy(play: () => Promise<void>): Promise<void> {
    while (!((await this.score()) > 0)) {
      if (!(await this.caption()).startsWith("Playing")) await this.press("r");
      await play();
    }
  }

  /** The peak of the last third of a second, where 1 is full scale. */
  peak(): Promise<number> {
    return this.page.evaluate(() => {
      const samples = new Float32Array(16384);
      globalThis.ear?.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });
  }

  /** The strongest frequency in that time. */
  hertz(): Promise<number> {
    return this.page.evaluate(() => {
      const levels = new Float32Array(8192);
      globalThis.ear?.getFloatFrequencyData(levels);
      return (levels.indexOf(Math.max(...levels)) * 48_000) / 16384;
    });
  }

  async sounds(): Promise<void> {
    await expect.poll(() => this.peak(), { intervals: [100] }).toBeGreaterThan(0.05);
  }
}

export const test = base.extend<{ site: Site }>({
  site: async ({ page }, use) => {
    await page.addInitScript(attachEar);
    await serving(build, async (origin) => {
      const site = new Site(page, origin);
      await use(site);
      expect(site.errors).toEqual([]);
      await expect(page.getByRole("alert")).toHaveCount(0);
    });
  },
});
