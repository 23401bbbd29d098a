// The mouse, and a finger on the picture: a tap clicks, and a drag up or down turns the wheel.
import type { Send } from "./program";
import type { Screen } from "./screen";

const pixelsPerNotch = { finger: 32, wheel: 100 };

/** Gives out whole numbers, and saves up the fractions. */
export function accumulator(): (amount: number) => number {
  let rest = 0;
  return (amount) => {
    const whole = Math.trunc(rest + amount);
    rest += amount - whole;
    return whole;
  };
}

function listenToMouse(screen: Screen, send: Send): void {
  const { canvas } = screen;
  const [pixels, notches] = [accumulator(), accumulator()];
  const sendButton = (kind: "keyDown" | "keyUp", event: MouseEvent): void => {
    const key = ["Click", undefined, "Right Click"][event.button];
    if (key) send({ kind, time: event.timeStamp, key, ...screen.pixelAt(event) });
  };
  canvas.addEventListener("mousedown", (event) => {
    sendButton("keyDown", event);
  });
  addEventListener("mouseup", (event) => {
    sendButton("keyUp", event);
  });
  canvas.addEventListener("mousemove", (event) => {
    const amount = pixels(event.movementX);
    send({ kind: "motion", time: event.timeStamp, key: "Mouse", amount, ...screen.pixelAt(event) });
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      const byPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      const amount = notches(byPixels ? event.deltaY / pixelsPerNotch.wheel : Math.sign(event.deltaY));
      if (amount !== 0) send({ kind: "motion", time: event.timeStamp, key: "Wheel", amount, ...screen.pixelAt(event) });
    },
    { passive: true },
  );
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}

function listenToFinger(screen: Screen, send: Send): void {
  const { canvas } = screen;
  let finger: { down: PointerEvent; notches: number; dragged: boolean } | undefined;
  canvas.addEventListener("pointerdown", (down) => {
    if (down.pointerType === "mouse") return;
    down.preventDefault(); // Or mouse events would follow.
    finger = { down, notches: 0, dragged: false };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== finger?.down.pointerId) return;
    const amount = Math.trunc((finger.down.clientY - event.clientY) / pixelsPerNotch.finger) - finger.notches;
    if (amount === 0) return;
    finger.notches += amount;
    finger.dragged = true;
    send({ kind: "motion", time: event.timeStamp, key: "Wheel", amount, ...screen.pixelAt(finger.down) });
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId !== finger?.down.pointerId || finger.dragged) return;
    const at = screen.pixelAt(finger.down);
    send({ kind: "motion", time: finger.down.timeStamp, key: "Mouse", ...at });
    send({ kind: "keyDown", time: finger.down.timeStamp, key: "Click", ...at });
    send({ kind: "keyUp", time: event.timeStamp, key: "Click", ...at });
  });
}

export function listenToPointers(screen: Screen, send: Send): void {
  listenToMouse(screen, send);
  listenToFinger(screen, send);
}
