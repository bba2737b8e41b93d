import { el } from "../dom.js";
import type { Part, Send } from "../part.js";
import { captures } from "./captures.js";
import { serialConsole } from "./console.js";
import { cycleChart } from "./cycle-chart.js";
import { hottestFunctions, memoryGauges } from "./gauges.js";
import { ramViewer } from "./ram-viewer.js";
import { transport } from "./transport.js";

/** The debugger beside the phone. `subscribe` tells the session whether anyone is looking at its meters. */
export function workbench(send: Send, lcd: HTMLCanvasElement): Part & { subscribe(): void } {
  const subscribe = () => send({ type: "inspect", address: element.hidden ? null : ram.address() });
  const ram = ramViewer(subscribe);
  const columns = [
    [transport(send), cycleChart(), memoryGauges(), hottestFunctions(), captures(send, lcd)],
    [serialConsole(), ram],
  ];
  const element = el(
    "aside",
    { class: "workbench", "aria-label": "Workbench" },
    ...columns.map((parts) => el("div", {}, ...parts.map((part) => part.element))),
  );
  return {
    element,
    subscribe,
    show(update) {
      for (const part of columns.flat()) part.show(update);
    },
  };
}
