import type { Request } from "../../../requests.js";
import { Button, type Icon } from "../../controls.js";
import { DEBUGGER_SHORTCUTS } from "../../input/bindings.js";
import type { PixelPicker } from "../../pixel-picker.js";
import type { Send } from "../../view.js";

export type Move = keyof typeof DEBUGGER_SHORTCUTS;

const BUTTONS: [label: string, icon: Icon, move: Move, isBackwards: boolean][] = [
  ["Continue backwards", "continueBack", "continue", true],
  ["Previous line, into calls", "intoBack", "into", true],
  ["Previous line", "overBack", "over", true],
  ["Next line", "over", "over", false],
  ["Next line, into calls", "into", "into", false],
  ["Continue", "continue", "continue", false],
];

export function requestFor(move: Move, isBackwards: boolean): Request {
  const direction = isBackwards ? "backwards" : "forwards";
  return move === "continue"
    ? { type: "continue", direction }
    : { type: "step-line", direction, into: move === "into" };
}

/** The ways on from a stop. */
export function Moves({ send, picker: { picking, setPicking } }: { send: Send; picker: PixelPicker }) {
  return (
    <div class="row moves">
      {BUTTONS.map(([label, icon, move, isBackwards]) => (
        <Button
          key={label}
          label={label}
          icon={icon}
          look="bare"
          shortcut={`${isBackwards ? "Shift+" : ""}${DEBUGGER_SHORTCUTS[move].replace("Key", "")}`}
          onClick={() => send(requestFor(move, isBackwards))}
        />
      ))}
      <Button label="Who drew this?" icon="pixel" pressed={picking} onClick={() => setPicking(!picking)} />
    </div>
  );
}
