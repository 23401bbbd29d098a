import { joined } from "./archives";

/** For src/io/web/download.cpp, which watches the fields until `bytes` or `failure` is set. */
export class Download {
  received = 0;
  expected = 0;
  bytes?: Uint8Array;
  failure?: string;
  private readonly control = new AbortController();
  private silenceTimer?: ReturnType<typeof setTimeout>;

  /** The last two are in milliseconds. */
  constructor(
    url: string,
    private readonly mostBytes: number,
    private readonly silence: number,
    duration: number,
  ) {
    const timer = setTimeout(this.fail.bind(this), duration, "the download takes too long");
    void this.fetch(url).finally(() => {
      clearTimeout(timer);
      clearTimeout(this.silenceTimer);
    });
  }

  cancel(): void {
    this.control.abort();
  }

  /** The first cause is the true one. */
  private fail(cause: string): void {
    this.failure ??= cause;
    this.cancel();
  }

  private awaitMore(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(this.fail.bind(this), this.silence, "the server does not answer");
    if (Math.max(this.received, this.expected) > this.mostBytes) {
      this.fail(`the download is larger than the limit of ${String(this.mostBytes >> 20)} MiB`);
    }
  }

  private async fetch(url: string): Promise<void> {
    if (!/^https?:/i.test(url)) this.fail("only http and https addresses are fetched");
    // A browser does not tell a page which of the two it was.
    let cause = "the browser may not read it from this page, or cannot reach it: save the file, and open that";
    try {
      this.awaitMore();
      const response = await fetch(url, { signal: this.control.signal, credentials: "omit" });
      if (!response.ok) this.fail(`the server answered with status ${String(response.status)}`);
      cause = "the download was cut short";
      this.expected = Number(response.headers.get("Content-Length")) || 0;
      const pieces: Uint8Array[] = [];
      for (const reader = response.body?.getReader(); reader; ) {
        this.awaitMore();
        const { value } = await reader.read();
        if (!value) break;
        pieces.push(value);
        this.received += value.length;
      }
      this.bytes = joined(pieces, this.received);
    } catch {
      this.fail(cause);
    }
  }
}
