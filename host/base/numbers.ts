import { InputError } from "./errors.js";
import { quote } from "./printable.js";

export const KIB = 1024;
export const MIB = 1024 * KIB;

/** Reads a count of bytes: `4096`, `48K`, `1.5M`, `64 KiB`. */
export function parseSize(text: string): number {
  const match = /^(\d+(?:\.\d+)?)\s*(?:([km])i?)?b?$/i.exec(text.trim());
  const unit = { k: KIB, m: MIB }[match?.[2]?.toLowerCase() ?? ""] ?? 1;
  const bytes = Number(match?.[1]) * unit;
  if (!Number.isSafeInteger(bytes)) {
    throw new InputError(`${quote(text)} is not a size; write whole bytes, such as 4096, 48K or 1M`);
  }
  return bytes;
}

/** Reads a whole number within bounds. Digits may be grouped, as reports print them: `4,160,000`. */
export function parseInteger(text: string, min: number, max: number = Number.MAX_SAFE_INTEGER): number {
  const written = /^[+-]?(\d+|\d{1,3}([,_]\d{3})+)$/.test(text.trim());
  const value = written ? Number(text.replace(/[,_]/g, "")) + 0 : Number.NaN;
  if (!(value >= min && value <= max)) {
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InputError(`${quote(text)} is not a whole number ${range}`);
  }
  return value;
}

export function parseDecimal(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text.trim())) throw new InputError(`${quote(text)} is not a number`);
  return Number(text);
}

/** `4160000` as `4,160,000`, in every locale. */
export function formatCount(value: number): string {
  const whole = Math.round(value) + 0;
  // The first use of a locale loads its data, which takes long enough to notice in a short command.
  return Math.abs(whole) < 1000 ? String(whole) : whole.toLocaleString("en-US");
}

/** A size as a limit is usually written: `128 KiB`, `4 MiB`, or else `57,856 bytes`. */
export function formatSize(bytes: number): string {
  if (bytes > 0 && bytes % MIB === 0) return `${bytes / MIB} MiB`;
  if (bytes > 0 && bytes % KIB === 0) return `${formatCount(bytes / KIB)} KiB`;
  return counted(bytes, "byte");
}

export function formatAddress(address: number): string {
  return `0x${address.toString(16).toUpperCase()}`;
}

/** JSON has no exact number past 2^53, so those are given as digits. */
export function jsonInteger(value: number | bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`;
}

export function percent(part: number, whole: number): string {
  const share = whole > 0 ? (100 * part) / whole : 0;
  return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(1)}%`;
}

/** `1 frame`, `2,000 frames`. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Adds up one field of all the rows. */
export function sum<Field extends string>(rows: Record<Field, number>[], field: Field): number {
  return rows.reduce((total, row) => total + row[field], 0);
}
