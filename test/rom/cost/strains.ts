// Functions that strain an ARM's registers or its instruction cache. Each is `run(turns)`.
export const times = (count, make) => Array.from({ length: count }, (_, nth) => make(nth)).join(" ");

const again = "(br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))";

/** A loop that changes this many values on each turn, and then does `more`, which may use the local `$i`. */
export function liveValues(count, type = "i32", more = "") {
  const value = (nth) => `(local.get ${1 + (nth % count)})`;
  const steps = times(count, (nth) => `(local.set ${1 + nth} (${type}.add ${value(nth)} ${value(nth + 3)}))`);
  return `(func $run (export "run") (param i32) (local ${`${type} `.repeat(count)}) (local $i i32)
    (loop ${steps} ${more} ${again}))`;
}

/** A loop of this many KiB of ARM code. */
export function longCode(kib, wrap = (code) => code) {
  const code = "local.get 1 local.get 0 i32.xor local.set 1 ".repeat(256 * kib);
  return `(func $run (export "run") (param i32) (local i32) (loop ${wrap(code)} ${again}))`;
}
