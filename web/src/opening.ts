// Files on their way in and out. What is opened is copied to the program's memory, and goes nowhere else.
import { type FileSystem, messageOf, type Send, writeFile } from "./program";

/** More than any reader takes, and little enough to hold in memory. */
const mostMiB = 256;

function same(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/** Another file of the same name goes in a numbered folder. */
function store(files: FileSystem, name: string, bytes: Uint8Array): string {
  for (let copy = 1; ; ++copy) {
    const path = `/files${copy === 1 ? "" : String(copy)}/${name}`;
    if (!files.analyzePath(path).exists) writeFile(files, path, bytes);
    else if (!same(files.readFile(path), bytes)) continue;
    return path;
  }
}

export function listenForFiles(picker: HTMLInputElement, files: FileSystem, send: Send): void {
  const open = async (chosen: File[]): Promise<void> => {
    for (const file of chosen) {
      try {
        if (file.size > mostMiB << 20) throw new Error(`the file is larger than the limit of ${String(mostMiB)} MiB`);
        const text = store(files, file.name, new Uint8Array(await file.arrayBuffer()));
        send({ kind: "drop", time: performance.now(), text });
      } catch (error) {
        const cause = error instanceof DOMException ? "it cannot be read; for a folder, drop its files" : messageOf(error);
        send({ kind: "notice", time: performance.now(), text: `${file.name}: ${cause}` });
      }
    }
  };
  const openLink = (link: string | null | undefined): void => {
    if (!link) return;
    // A link element resolves it against the page, and never throws.
    const { href, protocol } = Object.assign(document.createElement("a"), { href: link });
    if (/^https?:$/.test(protocol)) send({ kind: "drop", time: performance.now(), text: href });
    else send({ kind: "notice", time: performance.now(), text: `${link}: this is not an http or https URL` });
  };

  picker.addEventListener("change", () => {
    void open([...(picker.files ?? [])]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length > 0) void open(dropped);
    else openLink(event.dataTransfer?.getData("url"));
  });
  openLink(new URLSearchParams(location.search).get("song"));
}

/** Hands a file to the player, as a download. */
export function saveFile(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
