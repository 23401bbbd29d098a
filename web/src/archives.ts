// For src/io/web/archive.cpp. A string in place of a result says why there is none.
import { Gunzip, unzipSync } from "fflate";

interface Archive {
  names: string[];
  read(member: number): Uint8Array | string;
}

class PastLimit extends Error {}

function tooLarge(limit: number): PastLimit {
  return new PastLimit(`it unpacks to more than the limit of ${String(limit >> 20)} MiB`);
}

function attempt<Result>(damage: string, work: () => Result): Result | string {
  try {
    return work();
  } catch (error) {
    return error instanceof PastLimit ? error.message : damage;
  }
}

export function joined(pieces: Uint8Array[], size: number): Uint8Array {
  const whole = new Uint8Array(size);
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

export function openGzip(borrowed: Uint8Array, memberBytes: number): Archive {
  const bytes = borrowed.slice();
  const gunzip = (): Uint8Array => {
    const pieces: Uint8Array[] = [];
    let size = 0;
    const stream = new Gunzip((piece) => {
      size += piece.length;
      if (size > memberBytes) throw tooLarge(memberBytes);
      pieces.push(piece);
    });
    // Small steps, so that the limit is noticed in time.
    const step = 1 << 14;
    for (let at = 0; at < bytes.length; at += step) stream.push(bytes.subarray(at, at + step), at + step >= bytes.length);
    return joined(pieces, size);
  };
  return { names: [""], read: () => attempt("the gzip file is damaged or cut short", gunzip) };
}

export function openZip(borrowed: Uint8Array, memberBytes: number, totalBytes: number, most: number): Archive | string {
  const bytes = borrowed.slice();
  const members: { name: string; size: number; entry: number }[] = [];
  let [entries, total] = [0, 0];
  const list = ({ name, originalSize: size }: { name: string; originalSize: number }): boolean => {
    if (++entries > most) throw new PastLimit(`it holds more than the limit of ${String(most)} files`);
    if (size <= memberBytes) total += size;
    if (total > totalBytes) throw tooLarge(totalBytes);
    if (!name.endsWith("/")) members.push({ name, size, entry: entries });
    return false;
  };
  const unzip = (index: number): Uint8Array => {
    const member = members[index];
    if (member && member.size > memberBytes) throw tooLarge(memberBytes);
    let entry = 0;
    const [unpacked] = Object.values(unzipSync(bytes, { filter: () => ++entry === member?.entry }));
    if (!unpacked || unpacked.length !== member?.size) throw new Error("wrong size");
    return unpacked;
  };
  return attempt("the zip file is damaged or cut short", () => {
    unzipSync(bytes, { filter: list });
    return {
      names: members.map(({ name }) => name),
      read: (index) => attempt("it is damaged or encrypted, or is not packed with Deflate", () => unzip(index)),
    };
  });
}
