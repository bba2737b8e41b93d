// Colours source text by its syntax, and marks each name in it that may be a variable.
import type { ComponentChildren } from "preact";
import Prism from "prismjs/components/prism-core.js";
import "prismjs/components/prism-clike.js";
import "prismjs/components/prism-javascript.js";
import "prismjs/components/prism-typescript.js";
import "prismjs/components/prism-c.js";
import "prismjs/components/prism-rust.js";
import { splitLines } from "../../../../debug/place.js";

/** A stretch of text that has one colour. */
interface Piece {
  text: string;
  kind: string;
}

const NOT_CODE = ["comment", "string", "char", "template-string"];
const WORD = /([\p{L}_$][\p{L}\p{N}_$]*)/u;
/** The name that a line so far ends with, and the fields and fixed items that lead to it: `bugs[2].hp`. */
const WHOLE_NAME = /(?<![\p{L}\p{N}_$.>])[\p{L}_$](?:[\p{L}\p{N}_$.]|->|\[\d+\])*$/u;
const LONGEST_NAME = 255;

function grammarOf(file: string): Prism.Grammar {
  if (file.endsWith(".ts")) return Prism.languages.typescript;
  return file.endsWith(".rs") ? Prism.languages.rust : Prism.languages.c;
}

function piecesOf(tokens: Prism.TokenStream, kind = ""): Piece[] {
  if (typeof tokens === "string") return [{ text: tokens, kind }];
  if (Array.isArray(tokens)) return tokens.flatMap((token) => piecesOf(token, kind));
  return piecesOf(tokens.content, NOT_CODE.includes(kind) ? kind : tokens.type);
}

function drawLine(pieces: Piece[]): ComponentChildren {
  let soFar = "";
  return pieces.map(({ text, kind }) => {
    const mayBeName =
      !NOT_CODE.includes(kind) && kind !== "number" && (kind !== "keyword" || /^(this|self)$/.test(text));
    // Splitting by a group leaves the words at the odd places.
    return (mayBeName ? text.split(WORD) : [text]).map((part, nth) => {
      soFar = (soFar + part).slice(-LONGEST_NAME);
      const name = nth % 2 === 1 ? WHOLE_NAME.exec(soFar)?.[0] : undefined;
      if (part === "" || (!name && !kind)) return part;
      return (
        <span key={nth} class={kind && `token-${kind}`} data-name={name}>
          {part}
        </span>
      );
    });
  });
}

/** Gives the contents of each line. */
export function colouredLines(file: string, text: string): ComponentChildren[] {
  const lines: Piece[][] = [[]];
  for (const piece of piecesOf(Prism.tokenize(splitLines(text).join("\n"), grammarOf(file)))) {
    piece.text.split("\n").forEach((part, nth) => {
      if (nth > 0) lines.push([]);
      lines[lines.length - 1].push({ ...piece, text: part });
    });
  }
  return lines.map(drawLine);
}
