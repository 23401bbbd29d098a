import type { Picture, Send } from "./program";

/** Shows pictures as large as they fit, and follows their options. */
export class Screen {
  private readonly context: CanvasRenderingContext2D;
  private last?: Picture;

  constructor(
    readonly canvas: HTMLCanvasElement,
    room: HTMLElement,
    send: Send,
  ) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
    const measure = (): void => {
      // A phone claims few pixels, so that a picture made to fit them has rows that a finger can hit.
      const phone = matchMedia("(pointer: coarse)").matches && room.clientHeight < 500;
      const scale = phone ? Math.max(0.75, 320 / room.clientWidth) : devicePixelRatio;
      const [width, height] = [room.clientWidth * scale, room.clientHeight * scale];
      send({ kind: "resize", time: performance.now(), width: Math.round(width), height: Math.round(height) });
    };
    measure();
    new ResizeObserver(measure).observe(room);

    // The browser keeps the Esc that ends either of these for itself.
    document.addEventListener("fullscreenchange", ({ timeStamp: time }) => {
      if (!document.fullscreenElement) send({ kind: "focusLost", time });
    });
    document.addEventListener("pointerlockchange", ({ timeStamp: time }) => {
      if (!document.pointerLockElement && this.last?.wantsMouse) send({ kind: "focusLost", time });
    });
    canvas.addEventListener("click", () => {
      this.followMouseWish();
    });
  }

  get wantsText(): boolean {
    return this.last?.wantsText ?? false;
  }

  show(picture: Picture): void {
    const { canvas, last } = this;
    this.last = picture;
    if (canvas.width !== picture.width) canvas.width = picture.width;
    if (canvas.height !== picture.height) canvas.height = picture.height;
    const { buffer, byteOffset, byteLength } = picture.rgba;
    const bytes = new Uint8ClampedArray(buffer as ArrayBuffer, byteOffset, byteLength);
    this.context.putImageData(new ImageData(bytes, picture.width), 0, 0);

    if (picture.shownWidth !== last?.shownWidth || picture.shownHeight !== last.shownHeight) {
      canvas.style.setProperty("--shape", String(picture.shownWidth / picture.shownHeight));
    }
    if (picture.caption !== last?.caption) canvas.setAttribute("aria-label", picture.caption);
    if (picture.title !== last?.title) document.title = picture.title;
    if (picture.wantsMouse !== last?.wantsMouse) this.followMouseWish();
    if (picture.fullScreen !== (last?.fullScreen ?? false)) this.setFullScreen(picture.fullScreen);
  }

  /** A browser refuses unless the player has just acted, and then nothing changes. */
  setFullScreen(full: boolean): void {
    if (!document.fullscreenEnabled || full === (document.fullscreenElement !== null)) return;
    (full ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => undefined);
  }

  /** In the last picture's pixels. */
  pixelAt({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - left) * this.canvas.width) / width),
      y: Math.floor(((clientY - top) * this.canvas.height) / height),
    };
  }

  private followMouseWish(): void {
    const wanted = (this.last?.wantsMouse ?? false) && matchMedia("(pointer: fine)").matches;
    if (wanted === (document.pointerLockElement === this.canvas)) return;
    // If it is refused, the next click asks again.
    if (wanted) Promise.resolve(this.canvas.requestPointerLock()).catch(() => undefined);
    else document.exitPointerLock();
  }
}
