// Joins a program to the page, and runs its frames.
import { openGzip, openZip } from "./archives";
import { loadAssets } from "./assets";
import { Download } from "./download";
import { Instruments } from "./fluidsynth";
import { listenToGamepads } from "./gamepads";
import { listenToKeyboard, readKeycaps } from "./keyboard";
import { typeset } from "./lettering";
import { listenForFiles, saveFile } from "./opening";
import { listenToPointers } from "./pointer";
import { type HostEvent, loadProgram, messageOf, type Module, type RunningProgram, writeFile } from "./program";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import { home, Storage } from "./storage";
import { fold, urlFileName } from "./text";
import { TouchButtons, usualLayout } from "./touch";

function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

const message = element("message", HTMLElement);
const picker = element("picker", HTMLInputElement);
const soundHint = element("sound-hint", HTMLElement);

const events: HostEvent[] = [];
const send = (event: HostEvent): void => void events.push(event);
const notify = (text: string): void => {
  send({ kind: "notice", time: performance.now(), text });
};

function explain(module: Module, error: unknown): string {
  return error instanceof Error ? error.message : module.getExceptionMessage(error)[1];
}

function connectToolbar(screen: Screen): void {
  element("open", HTMLElement).onclick = () => {
    picker.click();
  };
  const fullScreen = element("full-screen", HTMLElement);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => {
    screen.setFullScreen(!document.fullscreenElement);
  };
  for (const button of document.querySelectorAll<HTMLElement>("nav button")) {
    button.addEventListener("click", ({ timeStamp: time }) => {
      const { key } = button.dataset;
      if (key) for (const kind of ["keyDown", "keyUp"] as const) send({ kind, time, key });
      screen.canvas.focus();
    });
  }
  addEventListener("touchstart", () => {
    document.body.classList.add("touch");
  });
  document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
}

function runFrames(module: Module, program: RunningProgram, screen: Screen): void {
  const speaker = new Speaker((frames, heard) => program.mix(frames, heard));
  speaker.connect().catch((error: unknown) => {
    soundHint.remove();
    notify(`There is no sound: ${messageOf(error)}`);
  });
  let [now, due, ended] = [0, 0, false];

  const end = (text: string): void => {
    ended = true;
    speaker.suspend();
    message.textContent = `${text} Reload the page to start again.`;
  };
  const frame = (time: number): void => {
    now = Math.max(now, time);
    try {
      speaker.keepTime(now);
      const batch = events.splice(0).map((event) => ({ ...event, kind: module.EventKind[event.kind] }));
      const picture = program.frame(now, batch.sort((one, other) => one.time - other.time));
      if (!picture) {
        end("That is the end.");
        return;
      }
      screen.show(picture);
      speaker.lead = picture.audioBuffer;
      due = picture.frameCap > 0 ? Math.max(now, due + 1000 / picture.frameCap) : 0;
      if (soundHint.hidden !== speaker.sounding) soundHint.hidden = speaker.sounding;
    } catch (error) {
      end(`The program stopped: ${explain(module, error)}.`);
    }
  };
  const onRefresh = (time: number): void => {
    if (ended) return;
    // Refreshes come a little early or late.
    if (time + 1 >= due) frame(time);
    requestAnimationFrame(onRefresh);
  };
  requestAnimationFrame(onRefresh);

  const wake = (): void => {
    if (!ended && !document.hidden) speaker.resume();
  };
  for (const gesture of ["keydown", "mousedown", "pointerup", "gamepadconnected"]) addEventListener(gesture, wake);
  document.addEventListener("visibilitychange", ({ timeStamp: time }) => {
    wake();
    if (ended || !document.hidden) return;
    // A hidden page gets no more frames, so the program hears of it now.
    send({ kind: "focusLost", time });
    frame(time);
    speaker.suspend();
  });
}

/** Runs `main` as far as rb::run_in_window. Gives nothing if it ends first. */
function startMain(module: Module): RunningProgram | undefined {
  const started: RunningProgram[] = [];
  Object.assign(module.host, { run: (program: RunningProgram) => started.push(program) });
  try {
    module.callMain([]);
  } catch (error) {
    if (started.length === 0) throw new Error(explain(module, error), { cause: error });
  }
  return started[0];
}

async function start(): Promise<void> {
  const [module, assets, keycaps] = await Promise.all([loadProgram({ HOME: home }), loadAssets(), readKeycaps()]);
  for (const [path, bytes] of assets.files) writeFile(module.FS, path, bytes);
  const storage = new Storage(module.FS, notify);
  await storage.open();
  const instruments = new Instruments(module);
  if (document.body.dataset.instruments === "first") await instruments.load();

  const touch = new TouchButtons(element("deck", HTMLElement), send);
  touch.show(...usualLayout);
  module.host = {
    openGzip,
    openZip,
    fold,
    urlFileName,
    sound: (path: string) => assets.sounds.get(path),
    download: (...request: ConstructorParameters<typeof Download>) => new Download(...request),
    keycap: (name: string) => keycaps.get(name) ?? name,
    keep: storage.keep.bind(storage),
    discard: storage.discard.bind(storage),
    instruments: instruments.poll.bind(instruments),
    showButtons: touch.show.bind(touch),
    pickFile: picker.click.bind(picker),
    saveFile,
    typeset,
  };
  const program = startMain(module);
  message.textContent = program ? "" : "The program has ended.";
  if (!program) return;

  const screen = new Screen(element("picture", HTMLCanvasElement), element("room", HTMLElement), send);
  connectToolbar(screen);
  listenToKeyboard(send, () => screen.wantsText);
  listenToPointers(screen, send);
  listenToGamepads(send);
  listenForFiles(picker, module.FS, send);
  screen.canvas.focus();
  runFrames(module, program, screen);
}

start().catch((error: unknown) => {
  message.textContent = `This cannot start: ${messageOf(error)}`;
});
