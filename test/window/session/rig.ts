import { afterEach, beforeEach, expect, onTestFinished, vi } from "vitest";
import { KEYS } from "../../../host/devices/keys.js";
import { Machine } from "../../../host/machine/machine.js";
import { formatRecording, parseRecording } from "../../../host/machine/recording.js";
import { playScript } from "../../../host/machine/script.js";
import { loadRom } from "../../../host/rom/rom.js";
import { withoutSource } from "../../../host/window/session/rom-config.js";
import { Session } from "../../../host/window/session/session.js";
import { probeRom } from "../probe.js";

export function useVirtualTime() {
  beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
  afterEach(() => vi.useRealTimers());
}

export function configOf(bytes, more = {}) {
  const rom = loadRom(bytes);
  const name = rom.id ?? "nameless";
  return {
    name,
    title: name,
    origin: `${name}.wasm`,
    ...withoutSource(rom),
    path: `/${name}.wasm`,
    options: { memory: rom.memoryBytes },
    ...more,
  };
}

/** Stores in memory. Copies go by `owner label`. */
export function memoryShelf(initial = {}) {
  const files = new Map(Object.entries(initial).map(([owner, bytes]) => [owner, Uint8Array.from(bytes)]));
  const shelf = {
    writes: 0,
    read: (owner = "id:probe") => [...(files.get(owner) ?? [])],
    copies: () => [...files].filter(([name]) => name.includes(" ")).map(([, bytes]) => [...bytes]),
    slot: (owner) => ({
      read: () => files.get(owner) ?? new Uint8Array(),
      write(bytes) {
        shelf.writes++;
        files.set(owner, bytes);
      },
      copies: () =>
        [...files.keys()].filter((name) => name.startsWith(`${owner} `)).map((name) => name.split(" ")[1]),
      readCopy: (label) => files.get(`${owner} ${label}`),
      renameCopy(label, to) {
        files.set(`${owner} ${to}`, files.get(`${owner} ${label}`));
        files.delete(`${owner} ${label}`);
      },
      writeCopy(label, bytes) {
        files.set(`${owner} ${label}`, bytes);
        return label;
      },
    }),
  };
  return shelf;
}

/** A page that shows each update as soon as it is asked to `settle`, and keeps all that it was sent. */
export function pageOn(session) {
  let unshown = false;
  const page = {
    updates: [],
    notices: [],
    downloads: [],
    questions: [],
    lines: [],
    lcd: null,
    debug: {},
    get status() {
      return page.updates.at(-1).status;
    },
    get sounds() {
      return page.updates.flatMap(({ sounds }) => sounds);
    },
    settle() {
      while (unshown) {
        unshown = false;
        link.request({ type: "shown" });
      }
    },
    send(type, fields = {}) {
      link.request({ type, ...fields });
      page.settle();
    },
    key: (name, down) => page.send("key", { code: KEYS[name], down }),
    /** Lets `count` frames' worth of real time pass. */
    wait(count) {
      for (let i = 0; i < count; i++) {
        vi.advanceTimersByTime(40);
        page.settle();
      }
    },
    tap(name) {
      page.key(name, true);
      page.key(name, false);
      page.wait(1);
    },
    async open(name, bytes) {
      page.send("open", { name, bytes });
      await vi.advanceTimersByTimeAsync(0);
      page.settle();
    },
    close: () => link.close(),
  };
  const link = session.connect((reply) => {
    if (reply.type === "notice") page.notices.push(reply.text);
    else if (reply.type === "download") page.downloads.push(reply);
    else if (reply.type === "maze-question") page.questions.push(reply);
    else {
      unshown = true;
      page.updates.push(reply);
      Object.assign(page.debug, reply.debug);
      page.lcd = reply.bytes ?? page.lcd;
      page.lines = [
        ...(reply.console.clear ? [] : page.lines),
        ...reply.console.lines.map(({ text }) => text),
      ];
    }
  });
  return page;
}

export function rig({ config = configOf(probeRom()), others = [], shelf = memoryShelf() } = {}) {
  const terminal = [];
  const faults = [];
  const warnings = [];
  const lost = [];
  const bugs = [];
  const session = new Session(config, others, {
    slot: shelf.slot,
    log: (text) => terminal.push(text),
    fault: (report) => faults.push(report),
    warn: (text) => warnings.push(text),
    losing: (run) => lost.push(run),
    bug: (error) => bugs.push(error),
  });
  // The session survives its own mistakes, so they would otherwise pass unseen.
  onTestFinished(() => expect(bugs).toEqual([]));
  return { session, shelf, terminal, faults, warnings, lost, page: pageOn(session), rom: config.rom };
}

/** The recording of a session's whole history. */
export const recordingText = (session) => formatRecording(session.controller.run.recording());

/** What a page shows, in a form to compare. */
export function seen({ lcd, status }) {
  return { lcd: Buffer.from(lcd).toString("base64"), cycles: status.totalCycles };
}

/** The same for a recording that is played with no window. */
export function replayed(rom, text) {
  const { options, script, frames } = parseRecording(text);
  const machine = new Machine(rom, options);
  playScript(machine, script, frames);
  return seen({ lcd: machine.lcd, status: machine });
}
