import fc from "fast-check";
import { expect } from "vitest";
import { InputError } from "../../host/base/errors.js";

/** `npm run fuzz` raises these. */
export const FUZZ_SCALE = Number(process.env.FUZZ_SCALE ?? 1);
export const FUZZ_SEED = Number(process.env.FUZZ_SEED ?? 1);

const AWKWARD = [
  "0",
  "-1",
  "256",
  "4294967296",
  "1e999",
  "\n",
  "\0",
  '"',
  "[",
  "{",
  ",",
  " ",
  "é",
  "\x1b[2J",
  "null",
];

const edit = fc.record({
  kind: fc.constantFrom("set", "flip", "cut", "insert", "repeat", "truncate"),
  place: fc.noBias(fc.nat(2 ** 24)),
  length: fc.integer({ min: 1, max: 12 }),
  byte: fc.nat(255),
  word: fc.constantFrom(...AWKWARD),
});

function apply(bytes, { kind, place, length, byte, word }) {
  const at = place % (bytes.length + 1);
  const replace = (count, middle) =>
    Buffer.concat([bytes.subarray(0, at), middle, bytes.subarray(at + count)]);
  if (kind === "set") return replace(1, Buffer.of(byte));
  if (kind === "flip") return replace(1, Buffer.of(bytes[at] ^ (1 << (byte & 7))));
  if (kind === "cut") return replace(length, Buffer.of());
  if (kind === "insert") return replace(0, Buffer.from(word));
  if (kind === "repeat") return replace(0, Buffer.concat(Array(byte).fill(bytes.subarray(at, at + length))));
  return bytes.subarray(0, at);
}

/**
 * Hands `read` damaged copies of good samples (text or bytes), as bytes. It must return, or refuse with an
 * InputError whose message is safe to print.
 */
export function fuzz(samples, read, runs = 400) {
  const good = samples.map((sample) => Buffer.from(sample));
  for (const sample of good) read(new Uint8Array(sample));
  const property = fc.property(
    fc.nat(good.length - 1),
    fc.array(edit, { minLength: 1, maxLength: 3 }),
    (nth, edits) => {
      try {
        read(new Uint8Array(edits.reduce(apply, good[nth])));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^(?:[^\p{Cc}]|[\t\n]){8,}$/u);
      }
    },
  );
  fc.assert(property, { seed: FUZZ_SEED, numRuns: runs * FUZZ_SCALE });
}
