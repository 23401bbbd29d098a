import type { Send } from "./program";

const renamed: Record<string, string> = {
  Escape: "Esc", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";",
  Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/", IntlBackslash: "<", ContextMenu: "Menu",
  NumpadDivide: "Num /", NumpadMultiply: "Num *", NumpadSubtract: "Num -", NumpadAdd: "Num +", NumpadDecimal: "Num .",
  ControlLeft: "Left Ctrl", ControlRight: "Right Ctrl",
};

/** From a KeyboardEvent's code, such as "KeyA" or "ShiftLeft", to the engine's name: "A" or "Left Shift". */
export function keyName(code: string): string {
  return (
    renamed[code] ??
    code
      .replace(/^(Key|Digit|Arrow)/, "")
      .replace(/^Numpad/, "Num ")
      .replace(/^(Shift|Alt|Meta)(Left|Right)$/, "$2 $1")
      .replace(/([a-z])([A-Z])/, "$1 $2")
  );
}

/** What is printed on each key, by its name, if the browser will say. */
export async function readKeycaps(): Promise<Map<string, string>> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  return new Map([...(layout ?? [])].map(([code, cap]) => [keyName(code), cap.toUpperCase()]));
}

export function listenToKeyboard(send: Send, wantsText: () => boolean): void {
  const held = new Set<string>();
  const release = (code: string, time: number): void => {
    if (held.delete(code)) send({ kind: "keyUp", time, key: keyName(code) });
  };

  addEventListener("keydown", (event) => {
    const { code, key, timeStamp: time } = event;
    // The page's own buttons keep their keys, and the browser its shortcuts.
    if (event.target instanceof Element && event.target.closest("nav") && /^(Enter|Space|Tab)$/.test(code)) return;
    const shortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    if (/^F(5|11|12)$/.test(code) || (code === "Tab" && event.shiftKey)) return;
    if (!shortcut) event.preventDefault();
    if (!held.has(code)) send({ kind: "keyDown", time, key: keyName(code) });
    held.add(code);
    if (wantsText() && !shortcut && /^.$/u.test(key)) send({ kind: "text", time, text: key });
  });
  addEventListener("keyup", ({ code, timeStamp }) => {
    // macOS reports no release of a key that is let go under Command.
    for (const released of code.startsWith("Meta") ? [...held] : [code]) release(released, timeStamp);
  });
  addEventListener("blur", ({ timeStamp: time }) => {
    for (const code of [...held]) release(code, time);
    send({ kind: "focusLost", time });
  });
  addEventListener("paste", ({ clipboardData, timeStamp: time }) => {
    const text = clipboardData?.getData("text").trim();
    if (text && wantsText()) send({ kind: "text", time, text });
  });
}
