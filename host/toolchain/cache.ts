// Work is skipped when the files that went into it still have the same contents.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import * as v from "valibot";
import { MIB } from "../base/numbers.js";
import { packagePath } from "../files/package.js";
import { readBytes } from "../files/read.js";
import { writeWhole } from "../files/write.js";

const ABSENT = "absent";
const UNREADABLE = "unreadable";
export const LARGEST_INPUT = 32 * MIB;

/** The folders of host/ that the toolchain imports from. */
export const BUILDING_LAYERS = ["base", "devices", "wasm", "dwarf", "rom", "files", "toolchain"];

const Receipt = v.object({ toolchain: v.string(), files: v.record(v.string(), v.string()) });

function digest(...contents: (Uint8Array | string)[]): string {
  return contents.reduce((hash, content) => hash.update(content), createHash("sha256")).digest("hex");
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function digestOfFile(path: string): string {
  if (!isFile(path)) return ABSENT;
  try {
    return digest(readBytes(path, LARGEST_INPUT, "an input"));
  } catch {
    return "too large or locked";
  }
}

/** The digest of the code that builds ROMs. The bundler records it, since a bundle may be older than the source beside it. */
declare const BUNDLED_TOOLCHAIN: string | undefined;

export function toolchainSourceDigest(): string {
  const sources = BUILDING_LAYERS.map((layer) => packagePath("host", layer)).flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => resolve(folder, name)),
  );
  return digest(...[packagePath("package.json"), ...sources.sort()].map(digestOfFile));
}

/** A project's editor settings hold the package's place, so a build is stale once that moves too. */
function toolchainDigest(): string {
  return digest(
    packagePath(),
    typeof BUNDLED_TOOLCHAIN === "string" ? BUNDLED_TOOLCHAIN : toolchainSourceDigest(),
  );
}

/** Where to keep what is made from the project's file at `source`. */
export function cachePath(cacheDir: string, kind: string, source: string): string {
  return resolve(cacheDir, `${kind}-${digest(source).slice(0, 12)}`);
}

/** The files that a piece of work read or looked for, as they were at that moment. */
export class Inputs {
  private readonly digests = new Map<string, string>();

  constructor(private readonly dir: string) {}

  /** Includes files that were missing, since their arrival changes the result. */
  get paths(): string[] {
    return [...this.digests.keys()];
  }

  exists(path: string): boolean {
    if (isFile(path)) return true;
    this.digests.set(path, ABSENT);
    return false;
  }

  read(path: string, limit: number, what: string): Uint8Array {
    this.digests.set(path, UNREADABLE);
    const bytes = readBytes(path, limit, what);
    this.digests.set(path, digest(bytes));
    return bytes;
  }

  include(other: Inputs): void {
    for (const [path, hash] of other.digests) this.digests.set(path, hash);
  }

  /** Writes `outputs`, then a receipt: a file that records their contents and those of these inputs. */
  save(receipt: string, outputs: Map<string, Uint8Array | string>): void {
    const files = new Map(this.digests);
    for (const [path, content] of outputs) {
      writeWhole(path, content);
      files.set(path, digest(content));
    }
    const listed = [...files].map(([path, hash]) => [relative(this.dir, path), hash]);
    writeWhole(receipt, JSON.stringify({ toolchain: toolchainDigest(), files: Object.fromEntries(listed) }));
  }

  /** If `receipt` covers `outputs` and all that it lists is unchanged, takes over its inputs. */
  restore(receipt: string, outputs: string[]): boolean {
    const files = this.listedIn(receipt);
    if (!outputs.every((path) => files.has(path))) return false;
    if (![...files].every(([path, hash]) => digestOfFile(path) === hash)) return false;
    for (const [path, hash] of files) if (!outputs.includes(path)) this.digests.set(path, hash);
    return true;
  }

  private listedIn(receipt: string): Map<string, string> {
    try {
      const { toolchain, files } = v.parse(Receipt, JSON.parse(readFileSync(receipt, "utf8")));
      if (toolchain !== toolchainDigest()) return new Map();
      return new Map(Object.entries(files).map(([path, hash]) => [resolve(this.dir, path), hash]));
    } catch {
      // A missing or damaged receipt only means that the work is done again.
      return new Map();
    }
  }
}
