// The page's layout, and the switches that change it.
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/phone.css";
import "./styles/status-line.css";
import "./styles/workbench.css";
import "./styles/debugger.css";
import "./styles/source.css";
import "./styles/variables.css";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Notice } from "../replies.js";
import { Alerts } from "./alerts.js";
import { Badge } from "./badge.js";
import { Toggle } from "./controls.js";
import { DropTarget, OpenButton } from "./files.js";
import { listenToKeyboard, type Shortcut } from "./input/keyboard.js";
import type { Keypad } from "./input/keypad.js";
import { KeyMap } from "./key-map.js";
import { useMedia } from "./media.js";
import { Notices } from "./notices.js";
import { Phone } from "./phone.js";
import { usePixelPicker } from "./pixel-picker.js";
import { usePreference } from "./preferences.js";
import type { Speaker } from "./speaker.js";
import { StatusLines } from "./status-lines.js";
import { Switcher } from "./switcher.js";
import type { Send, View } from "./view.js";
import { type Move, requestFor } from "./workbench/debugger/moves.js";
import { type Tab, Workbench } from "./workbench/workbench.js";

const WORKBENCH_FITS = "(width >= 760px) and (height >= 480px)";
/** In a narrower window the key map and the workbench take turns in one place. */
const BOTH_FIT = "(width >= 1140px)";

/** A page for players starts with the workbench hidden. */
export type Audience = "developers" | "players";

interface AppProps {
  audience: Audience;
  view: View;
  notices: Notice[];
  shaking: boolean;
  keypad: Keypad;
  speaker: Speaker;
  send: Send;
  open(file: File): void;
  dismiss(notice: Notice): void;
}

export function App({ audience, view, notices, shaking, keypad, speaker, send, open, dismiss }: AppProps) {
  const { status, online } = view;
  const [workbenchFits, bothFit] = [useMedia(WORKBENCH_FITS), useMedia(BOTH_FIT)];
  const [muted, setMuted] = usePreference("Mute", false);
  const [closeUp, setCloseUp] = usePreference("Close-up", false);
  const [workbench, setWorkbench] = usePreference("Workbench", audience === "developers" && workbenchFits);
  const [keyMapWanted, setKeyMap] = usePreference("Key map", bothFit);
  const [debuggerTab, setDebuggerTab] = usePreference("Debugger", false);
  const tab: Tab = debuggerTab ? "Debugger" : "Meters";
  const setTab = (chosen: Tab) => setDebuggerTab(chosen === "Debugger");
  const debugging = workbench && debuggerTab;
  const picker = usePixelPicker(debugging, Boolean(status?.stop), send);
  // The source takes the key map's room.
  const keyMapShown = keyMapWanted && (bothFit || !workbench) && !debugging;
  const toggleKeyMap = () => {
    setKeyMap(!keyMapShown);
    if (!keyMapShown && !bothFit) setWorkbench(false);
    if (!keyMapShown) setTab("Meters");
  };
  const toggleWorkbench = () => {
    setWorkbench(!workbench);
    if (!bothFit) setKeyMap(false);
  };

  const moveBy = (move: Move) => (isBackwards: boolean) => {
    if (debugging) send(requestFor(move, isBackwards));
  };
  const shortcuts = useRef<Record<Shortcut, (withShift: boolean) => void>>(null);
  shortcuts.current = {
    pause: () => send({ type: "pause", paused: !status?.paused }),
    back: () => send({ type: "step", by: -1 }),
    forward: () => send({ type: "step", by: 1 }),
    mute: () => setMuted(!muted),
    workbench: toggleWorkbench,
    over: moveBy("over"),
    into: moveBy("into"),
    continue: moveBy("continue"),
  };
  useLayoutEffect(
    () => listenToKeyboard(keypad, (name, withShift) => shortcuts.current?.[name](withShift)),
    [keypad],
  );
  useLayoutEffect(() => speaker.mute(muted), [speaker, muted]);

  // A new alert must not go unseen above what the user has scrolled to.
  const side = useRef<HTMLDivElement>(null);
  const problem = status?.fault?.message ?? status?.build?.problem;
  useLayoutEffect(() => {
    if (problem) side.current?.scrollTo(0, 0);
  }, [problem]);

  const keyMap = useMemo(() => keyMapShown && <KeyMap />, [keyMapShown]);
  // The machine's keys include those of a script, of a replay and of other pages.
  const held = online ? [...(status?.held ?? []), ...keypad.held] : [];
  return (
    <>
      <header class="top row">
        <h1>
          handset<span>-sim</span>
        </h1>
        <fieldset disabled={!online}>{status && <Switcher status={status} send={send} />}</fieldset>
        {status && online && <Badge status={status} send={send} offerPlay={!workbench} />}
        <div class="tools">
          <fieldset disabled={!online}>
            <OpenButton open={open} />
          </fieldset>
          <Toggle label="Mute" icon={muted ? "muted" : "sound"} on={muted} set={setMuted} />
          <Toggle label="Close-up" icon="zoom" on={closeUp} set={setCloseUp} />
          <Toggle label="Key map" icon="keys" on={keyMapShown} set={toggleKeyMap} />
          <Toggle label="Workbench" icon="workbench" on={workbench} set={toggleWorkbench} />
        </div>
      </header>
      <main>
        {bothFit && keyMap}
        <div class="centre">
          <Phone
            lcd={view.lcd}
            keypad={keypad}
            held={held}
            shaking={shaking}
            closeUp={closeUp || picker.picking}
            online={online}
            picker={picker}
          />
          <Notices notices={notices} dismiss={dismiss} />
          <fieldset disabled={!online}>
            <StatusLines view={view} send={send} />
          </fieldset>
        </div>
        <div ref={side} class="side">
          <fieldset disabled={!online}>
            {status && !workbench && <Alerts status={status} send={send} />}
            <Workbench view={view} send={send} shown={workbench} {...{ tab, setTab, picker }} />
          </fieldset>
          {!bothFit && keyMap}
        </div>
      </main>
      <DropTarget open={open} />
    </>
  );
}
