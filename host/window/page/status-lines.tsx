// The lines below the phone. Each says something that the user must know, for as long as it holds.
import type { ComponentChildren } from "preact";
import { formatCount } from "../../base/numbers.js";
import { keyName } from "../../devices/keys.js";
import type { Status } from "../replies.js";
import { Button } from "./controls.js";
import type { Send, StatusProps, View } from "./view.js";
import { timeOf } from "./workbench/saves.js";

const KEYS_NAMED = 4;

interface StatusLineProps {
  /** The gist, in a few words. */
  title?: string;
  text?: string;
  /** `plain` informs, and `bad` is a failure. By default, a line cautions. */
  look?: "plain" | "bad";
  /** Buttons. */
  children?: ComponentChildren;
}

function StatusLine({ title, text, look, children }: StatusLineProps) {
  return (
    <div class={`status-line ${look ?? ""}`}>
      <p>
        {title && <b>{title}</b>} {text}
      </p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

function HistoryLine({
  status: { frame, latest, replayingTo, paused, stop, waitingKeys },
  send,
}: StatusProps) {
  const ahead = latest - (replayingTo ?? frame);
  const isLookingBack = ahead > 0 && paused;
  if (!isLookingBack && !(stop && waitingKeys.length > 0)) return null;
  const loss = `deletes the ${ahead === 1 ? "frame" : `${formatCount(ahead)} frames`} ahead.`;
  if (waitingKeys.length === 0) {
    return (
      <StatusLine title="Looking back." text={`Playing on ${loss}`}>
        <Button label="Go to the latest frame" onClick={() => send({ type: "seek", frame: latest })} />
      </StatusLine>
    );
  }
  const names = waitingKeys.slice(0, KEYS_NAMED).map(keyName).join(", ");
  const [keys, more] = [waitingKeys.length > 1 ? "keys" : "key", waitingKeys.length > KEYS_NAMED ? "…" : "."];
  return (
    <StatusLine
      title={`Waiting ${keys}: ${names}${more}`}
      text={isLookingBack ? `A step or playing on ${loss}` : "The next frame gets the press."}
    >
      <Button label={`Forget the ${keys}`} onClick={() => send({ type: "forget-keys" })} />
    </StatusLine>
  );
}

function playback({ scriptFrames, frame }: Status): string | undefined {
  if (scriptFrames === null) return undefined;
  return frame < scriptFrames ? "A recording is playing." : "The recording has ended.";
}

function SavingLine({ status, send }: StatusProps) {
  const { unsaved } = status;
  const restart = () => send({ type: "use-own-store" });
  switch (unsaved?.why) {
    case undefined:
      // A run that plays a key script given to `handset run` is saved as usual.
      return status.frame < (status.scriptFrames ?? 0) ? (
        <StatusLine look="plain" title="A key script is playing." text="What the game saves is kept." />
      ) : null;
    case "given-store":
      return (
        <StatusLine title="This run is not saved." text={playback(status) ?? "It began from a store file."}>
          <Button label="Restart with my own save" onClick={restart} />
        </StatusLine>
      );
    case "diverged":
      return (
        <StatusLine
          title="Progress from here will not be there next time."
          text="Your save from before the rewind or rebuild is kept."
        >
          <Button label="Keep this run instead" onClick={() => send({ type: "adopt-store" })} />
          <Button label="Restart from that save" onClick={restart} />
        </StatusLine>
      );
    case "failed":
      return <StatusLine look="bad" title="Progress is not being saved." text={`${unsaved.problem}.`} />;
    default:
      return unsaved satisfies never;
  }
}

function OfferLine({ status: { offeredCopy: copy }, send }: StatusProps) {
  if (!copy) return null;
  const [title, text] =
    copy.kind === "similar"
      ? ["Is this a game that you have played?", "A page with the same title or address has a save."]
      : ["Another tab or window saved this game too.", `Its save was set aside on ${timeOf(copy)}.`];
  return (
    <StatusLine title={title} text={text}>
      <Button label="Load that save" onClick={() => send({ type: "load-copy", label: copy.label })} />
      <Button label="Keep this one" onClick={() => send({ type: "decline-copies" })} />
    </StatusLine>
  );
}

function CardLine({ status: { card }, send }: StatusProps) {
  if (!card) return null;
  return (
    <StatusLine look="plain" title={card.name ? "Card:" : "A card is in."} text={card.name ?? undefined}>
      {card.alsoFor.map(({ name, label }) => (
        <Button key={name} label={`Open it in ${label}`} onClick={() => send({ type: "move-card", name })} />
      ))}
      <Button label="Eject and restart" onClick={() => send({ type: "eject" })} />
    </StatusLine>
  );
}

/** The most serious line comes first, since a small window shows only the first few without scrolling. */
function RunStatus(props: StatusProps) {
  const { recordProblem, gifProgress } = props.status;
  return (
    <>
      <HistoryLine {...props} />
      <SavingLine {...props} />
      {recordProblem && <StatusLine look="bad" title="The run is not being recorded:" text={recordProblem} />}
      <OfferLine {...props} />
      {gifProgress !== null && (
        <StatusLine look="plain" title="Making the GIF…">
          <progress value={gifProgress} aria-hidden="true" />
        </StatusLine>
      )}
      <CardLine {...props} />
    </>
  );
}

export function StatusLines({ view, send }: { view: View; send: Send }) {
  return (
    <div class="status-lines" aria-live="polite">
      {!view.online && <StatusLine text="The host has stopped. Waiting for it to start again…" />}
      {view.online && view.status && <RunStatus status={view.status} send={send} />}
    </div>
  );
}
