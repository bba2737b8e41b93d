// Asks what the symbols of a maze file mean, when the reader refused the file or doubts its own reading.
import "./dialog.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { tally } from "../../../base/maps.js";
import { formatCount } from "../../../base/numbers.js";
import { printable } from "../../../base/printable.js";
import { encodeCard } from "../../../games/maze/card-format.js";
import type { MazeDraft } from "../../../games/maze/draft.js";
import { type Cell, MEANINGS, type Meaning, MOVES, type Moves } from "../../../games/maze/maze.js";
import { EMPTY } from "../../../games/maze/symbol-grid.js";
import type { MazeQuestion } from "../../replies.js";
import { Button } from "../controls.js";
import type { Send } from "../view.js";
import { type End, firstAnswers, outcomeOf, withMeaning } from "./answers.js";
import { Preview } from "./preview.js";

const ENDS: End[] = ["start", "exit"];
const MEANING_NAMES: Record<Meaning, string> = { wall: "Wall", floor: "Floor", start: "Start", exit: "Exit" };
const MOVE_NAMES: Record<Moves, string> = { "8": "8 ways", "4": "4 ways", "8-strict": "8 strict" };
const UNSEEN_SYMBOLS = new Map([
  [" ", "space"],
  [EMPTY, "empty"],
]);

interface DialogProps {
  question: MazeQuestion;
  send: Send;
  close(): void;
}

/** The page is rendered again for every frame of the game. The form is not, or a half-typed number would be lost. */
export function MazeDialog({ question, send, close }: DialogProps) {
  return useMemo(() => <Form question={question} send={send} close={close} />, [question, send, close]);
}

function Form({ question: { name, rom, draft }, send, close }: DialogProps) {
  const [answers, setAnswers] = useState(() => firstAnswers(draft));
  const [moves, setMoves] = useState<Moves>("8");
  const [endToPick, setEndToPick] = useState<End>("start");
  const counts = useMemo(() => tally(draft.symbols), [draft]);
  const { maze, ends, refusal } = useMemo(() => outcomeOf(draft, answers), [draft, answers]);
  const cellOf = (end: End) => ends?.[end] ?? answers[end] ?? maze[end];
  const meanings = useMemo(() => {
    const all = Array.from(maze.walls, (wall): Meaning => (wall ? "wall" : "floor"));
    for (const end of ENDS) {
      const cell = ends?.[end];
      if (cell) all[cell[0] * maze.width + cell[1]] = end;
    }
    return all;
  }, [maze, ends]);

  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const pick = (cell: Cell) => {
    if (maze.walls[cell[0] * maze.width + cell[1]]) return;
    setAnswers({ ...answers, [endToPick]: cell });
    setEndToPick(endToPick === "start" ? "exit" : "start");
  };
  const submit = () => {
    if (!ends) return;
    const bytes = encodeCard({ ...maze, start: ends.start, exit: ends.exit }, moves);
    send({ type: "open-card", name, rom, bytes });
  };
  const remarks = refusal ? [refusal] : (ends?.doubts.map(({ problem }) => problem) ?? []);

  return (
    // Keys that are pressed here must not reach the phone.
    <dialog
      ref={dialog}
      class="maze-dialog"
      aria-labelledby="maze-title"
      onClose={close}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <form method="dialog" onSubmit={submit}>
        <h2 id="maze-title">How should {printable(name)} be read?</h2>
        {draft.problems.map((problem) => (
          <p key={problem}>{sentence(problem)}</p>
        ))}
        <figure>
          <Preview draft={draft} meanings={meanings} onPick={pick} />
          <figcaption>
            {draft.width}×{draft.height} cells. Click or tap one to put the {endToPick} there.
          </figcaption>
        </figure>
        {[...counts].map(([symbol, count]) => (
          <Options
            key={symbol}
            label={`Symbol ${nameOf(symbol)}`}
            values={MEANINGS}
            names={MEANING_NAMES}
            value={answers.legend.get(symbol)}
            choose={(meaning) => setAnswers(withMeaning(answers, symbol, meaning))}
          >
            <kbd>{nameOf(symbol)}</kbd> <small>{formatCount(count)}</small>
          </Options>
        ))}
        <hr />
        {ENDS.map((end) => (
          <EndFields
            key={end}
            end={end}
            draft={draft}
            cell={cellOf(end)}
            move={(cell) => setAnswers({ ...answers, [end]: cell })}
          />
        ))}
        <Options label="Moves" values={MOVES} names={MOVE_NAMES} value={moves} choose={setMoves}>
          Moves
        </Options>
        <footer>
          <p role="status" class={refusal ? "refusal" : ""}>
            {remarks.map(sentence).join(" ")}
          </p>
          <Button label="Cancel" onClick={() => dialog.current?.close()} />
          <button type="submit" class="primary" disabled={refusal !== null}>
            Open
          </button>
        </footer>
      </form>
    </dialog>
  );
}

const sentence = (text: string): string => `${text[0].toUpperCase()}${text.slice(1)}.`;
const nameOf = (symbol: string): string => UNSEEN_SYMBOLS.get(symbol) ?? printable(symbol);

interface OptionsProps<Value extends string> {
  label: string;
  values: readonly Value[];
  names: Record<Value, string>;
  value: Value | undefined;
  choose(value: Value): void;
  /** Shown before the options. */
  children: ComponentChildren;
}

/** A row of radio buttons: one stop for Tab, with the arrows to choose. */
function Options<Value extends string>(props: OptionsProps<Value>) {
  const { label, values, names, value, choose, children } = props;
  return (
    <div class="line" role="radiogroup" aria-label={label}>
      <span>{children}</span>
      <div class="options">
        {values.map((each) => (
          <label key={each} data-value={each}>
            <input
              type="radio"
              name={label}
              checked={each === value}
              autofocus={each === value}
              onChange={() => choose(each)}
            />
            {names[each]}
          </label>
        ))}
      </div>
    </div>
  );
}

interface EndFieldsProps {
  end: End;
  draft: MazeDraft;
  cell: Cell | undefined;
  move(cell: Cell): void;
}

function EndFields({ end, draft, cell = [0, 0], move }: EndFieldsProps) {
  const field = (axis: number, name: string, size: number) => (
    <label class="row">
      {name}
      <input
        type="number"
        aria-label={`${MEANING_NAMES[end]} ${name}`}
        min={0}
        max={size - 1}
        required
        value={cell[axis]}
        onInput={({ currentTarget: { valueAsNumber: place } }) => {
          if (Number.isInteger(place)) move(axis === 0 ? [place, cell[1]] : [cell[0], place]);
        }}
      />
    </label>
  );
  return (
    <div class="line">
      <span>{MEANING_NAMES[end]}</span>
      <div class="row even">
        {field(0, "row", draft.height)}
        {field(1, "column", draft.width)}
      </div>
    </div>
  );
}
