// The Node host of the window, from the first ROM to Ctrl-C.
import { inspect } from "node:util";
import { Session } from "../session/session.js";
import { diskSlot, storeFolder } from "./disk-slot.js";
import { Recorder } from "./record.js";
import { bundledConfigs, findConfig, type SetUp } from "./rom-configs.js";
import { serve } from "./server.js";
import { Terminal } from "./terminal.js";
import { RomWatcher } from "./watch.js";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
/** How long the process waits at its end for standard error to be read. */
const EXIT_GRACE_MS = 500;

interface WindowOptions {
  port: number;
  watch?: boolean;
  /** The file to keep a recording in. */
  record?: string;
  openBrowser: boolean;
  /** Holds through rebuilds, whatever memory a project asks for. */
  memory?: number;
  setUp: SetUp;
  /** Sets up the bundled games that join the ROM in the switcher. */
  setUpGame: SetUp;
  listening(url: string): void;
}

export async function runWindow(rom: string, options: WindowOptions): Promise<void> {
  const { port, record } = options;
  const terminal = new Terminal();
  const cleanUps: (() => void | Promise<void>)[] = [];
  try {
    const watch = options.watch ? new RomWatcher(rom, options, terminal) : null;
    cleanUps.push(() => watch?.close());
    const first = await (watch?.first() ?? findConfig(rom, options.setUp));
    const games = await bundledConfigs(options.setUpGame);

    // Signals are caught from before the first frame, which may save. The handlers stay, since npm sends
    // Ctrl-C a second time.
    const stopped = new Promise((stop) => {
      for (const signal of STOP_SIGNALS) process.on(signal, stop);
    });
    let recorder: Recorder | undefined;
    const session = new Session(first, games, {
      slot: (owner, warn) => diskSlot(storeFolder(), owner, warn),
      log: (text) => terminal.log(text),
      warn: (text) => terminal.say(`warning: ${text}`),
      fault: (report) => terminal.fault(report),
      losing: (run) => recorder?.keep(run),
      bug: (error) => terminal.say(`internal error: ${inspect(error)}`),
    });
    // However the process ends, even by an error of our own.
    process.once("exit", () => session.flush());
    cleanUps.push(() => session.close());
    const server = await serve(session, port);
    cleanUps.push(() => server.close());
    if (record !== undefined) recorder = new Recorder(record, session, (text) => terminal.say(text));

    if (port !== 0 && server.port !== port) terminal.say(`Port ${port} is not free.`);
    options.listening(server.url);
    terminal.say("The handset is on. Ctrl-C turns it off.");
    if (options.openBrowser) void openBrowser(server.url, terminal);
    void watch?.follow(session);

    await stopped;
    session.close();
    recorder?.finish();
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
    setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
  }
}

async function openBrowser(url: string, terminal: Terminal): Promise<void> {
  const failed = () => terminal.say(`No browser could be opened; go to ${url}`);
  try {
    const { default: open } = await import("open");
    const launcher = await open(url);
    launcher.once("error", failed).once("exit", (status) => status && failed());
  } catch {
    failed();
  }
}
