// The program's files are in memory. Those under its home folder, and any that it asks to keep, are copied to
// IndexedDB one by one, so two tabs do not undo each other's work.
import { createStore, del, entries, set } from "idb-keyval";
import { type FileSystem, messageOf, writeFile } from "./program";

export const home = "/home";

interface StoredFile {
  bytes: Uint8Array;
  modified: number;
}

export class Storage {
  // Each folder of a site is another program.
  private readonly store = createStore(`rasterbeat ${new URL(".", import.meta.url).pathname}`, "files");

  constructor(
    private readonly files: FileSystem,
    private readonly notify: (text: string) => void,
  ) {}

  /** Brings back what was kept, and keeps what is written from then on. */
  async open(): Promise<void> {
    await this.attempt(async () => {
      for (const [path, { bytes, modified }] of await entries<string, StoredFile>(this.store)) {
        writeFile(this.files, path, bytes);
        this.files.utime(path, modified, modified);
      }
    });
    // rb::write_file finishes every file by renaming it.
    const { rename, unlink } = this.files;
    this.files.rename = (from, to) => {
      rename(from, to);
      if (to.startsWith(`${home}/`)) this.keep(to);
    };
    this.files.unlink = (path) => {
      unlink(path);
      this.discard(path);
    };
  }

  keep(path: string): void {
    const file: StoredFile = { bytes: this.files.readFile(path), modified: this.files.stat(path).mtime.getTime() };
    void this.attempt(() => set(path, file, this.store));
  }

  discard(path: string): void {
    void this.attempt(() => del(path, this.store));
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.notify(`This browser will not store settings, songs or scores: ${messageOf(error)}`);
    }
  }
}
