// Runs the ARM compiler, which is the only outside tool, and keeps what it makes.
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { InputError } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { writeWhole } from "../../files/write.js";
import { IMAGE_START } from "../layout.js";

export const GCC = "arm-none-eabi-gcc";

const HOW_TO_INSTALL = `running a ROM as ARM code needs ${GCC}, which is not on the PATH. To install it:
  Debian, Ubuntu   sudo apt-get install gcc-arm-none-eabi
  Fedora           sudo dnf install arm-none-eabi-gcc-cs
  macOS            brew install --cask gcc-arm-embedded
  Windows          winget install Arm.GnuArmEmbeddedToolchain`;

const FLAGS = [
  ...["-O2", "-marm", "-mcpu=arm9tdmi", "-std=gnu11", "-w"],
  // A ROM may read any bytes as any type, and address 0 is the first pixel.
  ...["-fno-strict-aliasing", "-fno-delete-null-pointer-checks", "-fno-isolate-erroneous-paths-dereference"],
  // There is no C library, so a loop stays a loop.
  ...["-ffreestanding", "-fno-tree-loop-distribute-patterns", "-nostdlib", "-Wl,--gc-sections"],
  // The table of lines says which function each instruction came from. It changes no code.
  ...["-gdwarf-3", "-g1", "-gz=none"],
];

/**
 * With these, a load is never replaced by a value from before a store that may overlap it, and a store is never
 * dropped because the load that needs it starts at another constant address.
 */
export const FOR_OVERLAPS = ["--param", "sccvn-max-alias-queries-per-access=0", "-fno-dse"];

/** Variables get a page of their own, as they would where code is protected from writes. */
const LINKER_SCRIPT = `SECTIONS {
  . = ${IMAGE_START};
  .text : { KEEP(*(.entries)) *(.text*) *(.rodata*) . = ALIGN(4); }
  .data ALIGN(4096) : { *(.data*) *(.bss*) }
  /DISCARD/ : { *(.ARM.exidx*) *(.ARM.extab*) }
}`;

const DIGEST_BYTES = 32;
const LINES_QUOTED = 12;

/** The first line of `--version`, or null if the compiler is not installed. */
export function gccVersion(): string | null {
  const result = spawnSync(GCC, ["--version"], { encoding: "utf8" });
  if (result.error && "code" in result.error && result.error.code === "ENOENT") return null;
  checkSucceeded(result);
  return result.stdout.split("\n")[0].trim();
}

export function requireGcc(): string {
  const version = gccVersion();
  if (version === null) throw new InputError(HOW_TO_INSTALL);
  return version;
}

/** Any ROM's C is valid, so a failure lies with the installation: a missing library, say, or a full disk. */
function checkSucceeded({ status, signal, stdout, stderr, error }: SpawnSyncReturns<string>): void {
  if (status === 0) return;
  const said = error?.message ?? (stderr.trim() || stdout.trim());
  const lines = said
    ? said.split(/\r?\n/).slice(0, LINES_QUOTED)
    : [`it ended with ${signal ?? `status ${status}`}`];
  throw new InputError([`${GCC} is installed, but failed:`, ...lines.map(printable)].join("\n  "));
}

/** Compiles and links one file of C or assembly, and returns the ELF executable. */
export function compile(source: string, language: "c" | "s", flags: string[] = []): Buffer {
  const cwd = mkdtempSync(join(tmpdir(), "handset-arm-"));
  try {
    writeFileSync(join(cwd, `rom.${language}`), source);
    writeFileSync(join(cwd, "rom.ld"), LINKER_SCRIPT);
    const args = [...FLAGS, ...flags, "-T", "rom.ld", `rom.${language}`, "-lgcc", "-o", "rom.elf"];
    checkSucceeded(spawnSync(GCC, args, { cwd, encoding: "utf8" }));
    if (!existsSync(join(cwd, "rom.elf"))) throw new InputError(`${GCC} is installed, but wrote no program`);
    return readFileSync(join(cwd, "rom.elf"));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/**
 * As `compile`, but cached. The key covers all that the executable depends on. It includes the C source, which changes
 * with the ROM's code and with the translator. A cached file holds the executable's digest, and then the executable.
 */
export function compileOnce(source: string, onCompile?: () => void, flags: string[] = []): Buffer {
  const key = digest(JSON.stringify([requireGcc(), FLAGS, flags, LINKER_SCRIPT, source])).toString("hex");
  const folder = process.env.HANDSET_CACHE_DIR || envPaths("handset-sim", { suffix: "" }).cache;
  const path = resolve(folder, "arm", key);
  if (existsSync(path)) {
    const file = readFileSync(path);
    const kept = file.subarray(DIGEST_BYTES);
    if (digest(kept).equals(file.subarray(0, DIGEST_BYTES))) return kept;
  }
  onCompile?.();
  const elf = compile(source, "c", flags);
  try {
    writeWhole(path, Buffer.concat([digest(elf), elf]));
  } catch {
    // A cache that cannot be written costs only time.
  }
  return elf;
}

function digest(data: string | Buffer): Buffer {
  return createHash("sha256").update(data).digest();
}
