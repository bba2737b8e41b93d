import type { DebugView } from "../debug-replies.js";
import type { ConsoleLine, Meters, Status } from "../replies.js";
import type { Request } from "../requests.js";

export type Send = (request: Request) => void;

/** What the page knows of its session. */
export interface View {
  /** False while the host is down. The rest is then as it was last seen. */
  online: boolean;
  /** Null until the first update. */
  status: Status | null;
  /** The latest that came; they come only while the workbench is shown. */
  meters: Meters | null;
  debug: DebugView;
  lcd: Uint8Array | null;
  lines: ConsoleLine[];
}

export const EMPTY_VIEW: View = {
  online: true,
  status: null,
  meters: null,
  debug: {
    files: [],
    home: null,
    listing: null,
    margin: null,
    ranking: null,
    breakpoints: { lines: [], changes: [] },
    pins: [],
    variables: null,
    pointed: null,
  },
  lcd: null,
  lines: [],
};

export interface StatusProps {
  status: Status;
  send: Send;
}

/** What each panel of the workbench is given. */
export interface PanelProps extends StatusProps, Pick<View, "lcd" | "lines"> {
  meters: Meters;
}
