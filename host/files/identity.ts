// Which file a path means, however it is spelt.
import { type BigIntStats, fstatSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { errorCode } from "./problems.js";

/** Linux follows no more links than this in one path. */
const MAX_LINKS = 40;

/** The absolute path that writing to `path` would fill: all links are followed, even to what is not there yet. */
export function finalPath(path: string, linksLeft = MAX_LINKS): string {
  try {
    // Only the native call resolves `link/..` as the system does, by following the link first.
    return realpathSync.native(path);
  } catch (error) {
    if (errorCode(error) !== "ENOENT" || linksLeft === 0 || dirname(path) === path) throw error;
  }
  const folder = finalPath(dirname(path), linksLeft);
  const place = join(folder, basename(path));
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return place;
  const target = readlinkSync(place);
  return finalPath(isAbsolute(target) ? target : folder + sep + target, linksLeft - 1);
}

/**
 * Text that is equal for two paths or descriptors only if they mean the same file, present or future.
 * Null for what holds no data to lose: a folder, a device, a pipe, or a path that leads nowhere.
 */
export function fileIdentity(file: string | number): string | null {
  const identity = (stats: BigIntStats) => (stats.isFile() ? `${stats.dev}:${stats.ino}` : null);
  const statsOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });
  try {
    if (typeof file === "number") return identity(fstatSync(file, { bigint: true }));
    const stats = statsOf(file) ?? statsOf(finalPath(file));
    return stats ? identity(stats) : finalPath(file);
  } catch (error) {
    if (errorCode(error) === "") throw error;
    return null;
  }
}

export function isSameFile(one: string | number, other: string | number): boolean {
  const identity = fileIdentity(one);
  return identity !== null && identity === fileIdentity(other);
}
