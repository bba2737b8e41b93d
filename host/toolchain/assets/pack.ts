import { decodeExactText } from "../../base/decode-text.js";
import { InputError, withErrorPrefix } from "../../base/errors.js";
import { MAX_ROM_BYTES } from "../../base/layout.js";
import type { Picture } from "../../base/picture.js";
import { shownPath } from "../../files/paths.js";
import { decodePng, MAX_PNG_BYTES } from "../../files/png.js";
import type { Asset } from "../project/manifest.js";
import type { Workspace } from "../workspace.js";
import type { Flash } from "./flash.js";
import { LAZY_PRELUDE } from "./lazy-constants.js";
import { hasLeftovers, withoutGaps } from "./sheet.js";
import { encodePaletteSprite, encodeSprite } from "./sprite.js";
import { encodeTileMap, MAX_MAP_FILE_BYTES, readTileMap } from "./tilemap/index.js";

/** Runs a generator. It is handed in, since it needs the compiler, which is slow to load. */
type Generate = (path: string, workspace: Workspace) => Uint8Array;

interface Packing extends Asset {
  generate?: Generate;
  name: string;
  flash: Flash;
  workspace: Workspace;
  /** Runs `work`, and puts the asset's file name before any complaint. */
  inFile<T>(work: () => T): T;
  warn(message: string): void;
}

/** An asset in flash. */
export interface PackedAsset {
  name: string;
  /** The SDK's class for it, if it is more than an address. */
  type?: string;
  /** A font has a function here, and takes no room in flash unless that is called. */
  address: number | (() => number);
  size?: number;
}

type Packed = Omit<PackedAsset, "name">;

const PACKERS: Record<Asset["kind"], (job: Packing) => Packed> = {
  sprite(job) {
    const { name, path, palette, flash, workspace, inFile } = job;
    const file = workspace.inputs.read(path, MAX_PNG_BYTES, "a picture");
    const encode = palette ? encodePaletteSprite : encodeSprite;
    if (palette) flash.hasPalettes = true;
    return { type: "Sprite", address: inFile(() => flash.add(name, encode(framesOf(decodePng(file), job)))) };
  },
  tilemap(job) {
    const { name, path, flash, workspace, inFile, warn } = job;
    const read = workspace.inputs.read.bind(workspace.inputs);
    const file = read(path, MAX_MAP_FILE_BYTES, "a map");
    const map = inFile(() => readTileMap(file, path, job, read));
    for (const warning of map.warnings) warn(warning);
    return { type: "TileMap", address: inFile(() => encodeTileMap(map, name, flash)) };
  },
  font({ name, path, characters, flash, workspace }) {
    return { type: "Font", address: flash.fonts.add(name, path, workspace.inputs, characters) };
  },
  text({ name, path, flash, workspace, inFile }) {
    const file = workspace.inputs.read(path, MAX_ROM_BYTES, "an asset");
    const text = inFile(() => decodeExactText(file));
    flash.fonts.useFile(path, text);
    return { type: "string", address: inFile(() => flash.addText(text, name)) };
  },
  data: (job) => packBytes(job, job.workspace.inputs.read(job.path, MAX_ROM_BYTES, "an asset")),
  generator: (job) => packBytes(job, (job.generate as Generate)(job.path, job.workspace)),
};

export function packAssets(
  assets: Record<string, Asset>,
  flash: Flash,
  workspace: Workspace,
  generate?: Generate,
): PackedAsset[] {
  return Object.entries(assets).map(([name, asset]) => {
    const inFile = <T>(work: () => T): T => withErrorPrefix(shownPath(asset.path), work);
    const warn = (message: string) => flash.warnings.push(`${shownPath(asset.path)}: warning: ${message}`);
    const packed = PACKERS[asset.kind]({ ...asset, name, flash, workspace, generate, inFile, warn });
    if (packed.size !== undefined && `${name}_SIZE` in assets) {
      throw new InputError(`${name}_SIZE is the size of the asset ${name}; give the other asset a new name`);
    }
    return { name, ...packed };
  });
}

/** The source of "handset-sim/flash", which names the assets. */
export function flashModule(assets: PackedAsset[], flash: Flash): string {
  const lines = [
    '// Made by `handset build` from "flash" in handset.json.',
    'import { Font, Sprite, TileMap } from "handset-sim/sdk";',
    LAZY_PRELUDE,
    "",
  ];
  for (const { name, type, address, size } of assets) {
    lines.push(
      typeof address === "function"
        ? flash.lazyConstants.declare(name, type ?? "i32", address)
        : `export const ${name} = ${type ? `changetype<${type}>(${address})` : address};`,
    );
    if (size !== undefined) lines.push(`export const ${name}_SIZE = ${size};`);
  }
  return `${lines.join("\n")}\n`;
}

function packBytes({ name, flash, inFile }: Packing, bytes: Uint8Array): Packed {
  return { address: inFile(() => flash.add(name, bytes)), size: bytes.length };
}

function framesOf(sheet: Picture, { frame, margin = 0, spacing = 0, warn }: Packing): Picture {
  if (!frame) return sheet;
  const cut = { ...frame, margin, spacing };
  const frames = withoutGaps(sheet, cut);
  if (hasLeftovers(sheet, cut)) {
    warn(
      'part of the picture lies beyond the last whole frame, and is left out; check "frame", "margin" and "spacing"',
    );
  }
  return frames;
}
