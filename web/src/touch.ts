// Buttons for thumbs. The program says which it wants.
import { accumulator } from "./pointer";
import type { Send } from "./program";

export interface TouchButton {
  name: string;
  label: string;
  /** "Mouse" makes a pad to drag on. */
  key: string;
}

/** Rows of buttons' names, as in CSS's grid-template-areas. */
export type TouchLayout = string;

/** For a program that asks for nothing else. */
export const usualLayout: [TouchLayout, TouchButton[]] = [
  `". up . . . ." "left down right . space space"`,
  [
    { name: "up", label: "▲", key: "Up" },
    { name: "down", label: "▼", key: "Down" },
    { name: "left", label: "◀", key: "Left" },
    { name: "right", label: "▶", key: "Right" },
    { name: "space", label: "Space", key: "Space" },
  ],
];

/** A thumb has less room than a mouse. */
const dragGain = 2;

export class TouchButtons {
  /** What each finger is on. */
  private readonly fingers = new Map<number, { button?: HTMLElement; x: number }>();
  private readonly dragged = accumulator();

  constructor(
    private readonly deck: HTMLElement,
    private readonly send: Send,
  ) {
    deck.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      this.fingers.set(event.pointerId, { x: event.clientX });
      this.move(event);
    });
    addEventListener("pointermove", (event) => {
      this.move(event);
    });
    for (const end of ["pointerup", "pointercancel"] as const) {
      addEventListener(end, ({ pointerId, timeStamp }) => {
        this.hold(pointerId, undefined, timeStamp);
        this.fingers.delete(pointerId);
      });
    }
  }

  /** `spare` buttons are shown only where they cover none of the picture. */
  show(layout: TouchLayout, buttons: TouchButton[], spare = false): void {
    this.deck.classList.toggle("spare", spare);
    for (const finger of this.fingers.keys()) this.hold(finger, undefined, performance.now());
    this.deck.style.gridTemplateAreas = layout;
    this.deck.replaceChildren(
      ...buttons.map(({ name, label, key }) => {
        const button = Object.assign(document.createElement("div"), { textContent: label, role: "button" });
        button.dataset.key = key;
        button.style.gridArea = name;
        return button;
      }),
    );
  }

  /** A finger may slide from one button to the next, but stays with a pad. */
  private move({ pointerId, clientX, clientY, timeStamp: time }: PointerEvent): void {
    const finger = this.fingers.get(pointerId);
    if (!finger) return;
    if (finger.button?.dataset.key === "Mouse") {
      this.send({ kind: "motion", time, key: "Mouse", amount: this.dragged(dragGain * (clientX - finger.x)) });
    } else {
      const under = document.elementFromPoint(clientX, clientY);
      this.hold(pointerId, under instanceof HTMLElement && under.parentNode === this.deck ? under : undefined, time);
    }
    finger.x = clientX;
  }

  private hold(pointerId: number, button: HTMLElement | undefined, time: number): void {
    const finger = this.fingers.get(pointerId);
    if (!finger || finger.button === button) return;
    for (const [kind, changed] of [["keyUp", finger.button], ["keyDown", button]] as const) {
      changed?.classList.toggle("held", kind === "keyDown");
      if (changed && changed.dataset.key !== "Mouse") this.send({ kind, time, key: changed.dataset.key });
    }
    finger.button = button;
  }
}
