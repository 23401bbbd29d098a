// game::Typesetter: text that the pixel fonts lack, set in the browser's own.
let pen: CanvasRenderingContext2D | null | undefined;

/** Breaks anywhere, as Chinese and Japanese allow. */
function broken(text: string, fits: (line: string) => boolean, lines: number): string[] {
  const done: string[] = [];
  let line = "";
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    const last = done.length + 1 >= lines;
    if (line === "" || fits(line + segment + (last ? "…" : ""))) {
      line += segment;
    } else if (last) {
      return [...done, `${line}…`];
    } else {
      done.push(line);
      line = segment.trimStart();
    }
  }
  return [...done, line];
}

export function typeset(text: string, lineHeight: number, width: number, lines: number): ImageData {
  const context = (pen ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true }));
  if (!context) return new ImageData(1, lineHeight);
  const font = `${String(Math.round(0.9 * lineHeight))}px sans-serif`;
  context.font = font;
  const widthOf = (line: string): number => Math.ceil(context.measureText(line).width);
  const rows = widthOf(text) <= width ? [text] : broken(text, (line) => widthOf(line) <= width, lines);
  // Sizing a canvas clears it, and its font.
  const size = { width: Math.max(1, Math.min(width, Math.max(...rows.map(widthOf)))), height: rows.length * lineHeight };
  Object.assign(context.canvas, size);
  Object.assign(context, { font, textBaseline: "middle" });
  for (const [index, row] of rows.entries()) context.fillText(row, 0, (index + 0.55) * lineHeight);
  return context.getImageData(0, 0, size.width, size.height);
}
