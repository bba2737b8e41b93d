// Decides whether a ROM needs the SDK's reader of RTTTL. A ROM whose melodies cannot be RTTTL goes without it.
import * as as from "assemblyscript";
import { childrenOf, isOfProject, textOf } from "../fonts/literals.js";

/** Matches one of a ringtone's settings, or the two colons that have none between them. */
const RINGTONE = /(^|[:,])\s*[dob]\s*=|:\s*:/i;
const MELODY_CALLS = ["playMelody", "loopMelody"];
/** These methods of `TextBuffer` are the only way in which bytes, such as the card's, become text. */
const TEXT_FROM_BYTES = ["addChar", "addCodePoint"];

/** `texts` are those of the project's assets. */
export function canPlayRingtone(program: as.Program, texts: string[]): boolean {
  const nodes: as.Node[] = program.sources.filter(isOfProject).flatMap(({ statements }) => statements);
  for (const node of nodes) if (!isSettled(node)) for (const child of childrenOf(node)) nodes.push(child);
  const names = (wanted: string[]) => nodes.some((node) => wanted.includes(nameOf(node)));
  return (
    [...texts, ...nodes.map(textOf)].some((text) => RINGTONE.test(text)) ||
    (names(TEXT_FROM_BYTES) && names(MELODY_CALLS))
  );
}

/** Whether `node` names a melody call, but only to import it or to give it a literal that is not RTTTL. */
function isSettled(node: as.Node): boolean {
  if (node instanceof as.ImportDeclaration) return node.name.text === node.foreignName.text;
  return (
    node instanceof as.CallExpression &&
    MELODY_CALLS.includes(nameOf(node.expression)) &&
    isPlain(node.args[0])
  );
}

function isPlain(melody: as.Node): boolean {
  if (melody instanceof as.TernaryExpression) return isPlain(melody.ifThen) && isPlain(melody.ifElse);
  return melody instanceof as.StringLiteralExpression && !RINGTONE.test(melody.value);
}

function nameOf(node: as.Node): string {
  return node instanceof as.IdentifierExpression ? node.text : "";
}
