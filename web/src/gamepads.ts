import type { Send } from "./program";

// Both lists are in the order of the Gamepad standard's layout. An axis has a key for each way.
const buttons = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "", "", "Up", "Down", "Left", "Right"];
const axes = [["Left", "Right"], ["Up", "Down"], ["Look Left", "Look Right"]] as const;

/** A browser has no events for a pad's buttons, so they are read this often, in milliseconds. */
const pollInterval = 4;
// The gap between the two keeps a trembling thumb from pressing again and again.
const [pressTravel, releaseTravel] = [0.5, 0.35];

function travels(pad: Gamepad): [name: string, travel: number][] {
  return [
    ...buttons.map((name, index): [string, number] => [name, pad.buttons[index]?.value ?? 0]),
    ...axes.flatMap(([less, more], index): [string, number][] => {
      const position = pad.axes[index] ?? 0;
      return [[less, -position], [more, position]];
    }),
  ];
}

export function listenToGamepads(send: Send): void {
  let held = new Set<string>();
  let timer: ReturnType<typeof setInterval> | undefined;
  let lastPoll = 0;

  const poll = (): void => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const down = new Set<string>();
    for (const [name, travel] of pads.flatMap(travels)) {
      if (name && travel > (held.has(name) ? releaseTravel : pressTravel)) down.add(name);
    }
    const time = Math.max(lastPoll, ...pads.map((pad) => pad.timestamp));
    for (const name of held) if (!down.has(name)) send({ kind: "keyUp", time, key: `Pad ${name}` });
    for (const name of down) if (!held.has(name)) send({ kind: "keyDown", time, key: `Pad ${name}` });
    held = down;
    lastPoll = performance.now();
    if (pads.length > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
  addEventListener("gamepadconnected", () => {
    timer ??= setInterval(poll, pollInterval);
  });
}
