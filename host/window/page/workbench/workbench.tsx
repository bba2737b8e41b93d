import type { FunctionComponent } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { RAM_START } from "../../../base/layout.js";
import { Alerts } from "../alerts.js";
import type { PixelPicker } from "../pixel-picker.js";
import type { PanelProps, Send, View } from "../view.js";
import { Captures } from "./captures.js";
import { SerialConsole } from "./console.js";
import { CycleChart } from "./cycle-chart.js";
import { Breakpoints } from "./debugger/breakpoints.js";
import { HottestLines } from "./debugger/hottest-lines.js";
import { ShowSource } from "./debugger/links.js";
import { useShownPlace } from "./debugger/shown-place.js";
import { SourcePanel } from "./debugger/source.js";
import { StopPanel } from "./debugger/stop.js";
import { VariablesPanel } from "./debugger/variables.js";
import { HottestFunctions } from "./hottest.js";
import { MemoryGauges } from "./memory.js";
import { RamViewer } from "./ram-viewer.js";
import { OtherSaves } from "./saves.js";
import { Transport } from "./transport.js";

const TABS = ["Meters", "Debugger"] as const;
export type Tab = (typeof TABS)[number];

/** The panels of the Meters tab, in two columns that stack in a narrow window. */
const METERS: FunctionComponent<PanelProps>[][] = [
  [CycleChart, MemoryGauges, HottestFunctions, Captures],
  [SerialConsole, RamViewer, OtherSaves],
];

interface WorkbenchProps {
  view: View;
  picker: PixelPicker;
  send: Send;
  shown: boolean;
  tab: Tab;
  setTab(tab: Tab): void;
}

function Tabs({ tab, setTab }: Pick<WorkbenchProps, "tab" | "setTab">) {
  return (
    <div class="tabs" role="tablist">
      {TABS.map((name) => (
        <button key={name} type="button" role="tab" aria-selected={name === tab} onClick={() => setTab(name)}>
          {name}
        </button>
      ))}
    </div>
  );
}

/** The panels beside the phone. While hidden, they keep their state but are not drawn again. */
export function Workbench({ view, send, shown, tab, setTab, picker }: WorkbenchProps) {
  const { status, meters, debug, online, lcd, lines } = view;
  // The session sends meters only to a page that asks, and a host that has started again has not been asked.
  useLayoutEffect(() => {
    if (online) send({ type: "inspect", address: shown ? (meters?.memory.address ?? RAM_START) : null });
  }, [shown, online]);

  const { place, show } = useShownPlace(view, () => setTab("Debugger"));

  const columns = useMemo(() => {
    if (!status || !meters) return null;
    const props = { status, meters, lcd, lines, send };
    const [first, second] = METERS.map((panels) =>
      panels.map((Panel, row) => <Panel key={row} {...props} />),
    );
    const call = debug.variables?.call ?? null;
    const isDebugging = tab === "Debugger";
    // These panels ask for their contents when they appear, so they must appear afresh for a new host.
    const isLive = isDebugging && online;
    return (
      <>
        <div>
          {/* Transport is first, so that nothing moves its buttons. */}
          <Transport {...props} />
          {/* The page shows the alerts itself while the workbench is hidden. */}
          {shown && <Alerts {...props} />}
          <Tabs tab={tab} setTab={setTab} />
          <div hidden={isDebugging}>{first}</div>
          {isDebugging && <StopPanel {...props} picker={picker} call={call} />}
          {isLive && (
            <VariablesPanel
              view={debug.variables}
              call={status.stop?.calls[call ?? 0]?.function}
              file={place?.file}
              send={send}
            />
          )}
        </div>
        <div hidden={isDebugging}>{second}</div>
        {isLive && (
          <div class="source-column">
            <SourcePanel {...props} debug={debug} place={place} goTo={show} picker={picker} />
            <Breakpoints debug={debug} send={send} />
            <HottestLines ranking={debug.ranking} />
          </div>
        )}
      </>
    );
  }, [shown && view, tab, place, picker.picking, picker.marked]);
  return (
    <aside
      class={tab === "Debugger" ? "workbench debugging" : "workbench"}
      aria-label="Workbench"
      hidden={!shown}
    >
      <ShowSource.Provider value={show}>{columns}</ShowSource.Provider>
    </aside>
  );
}
