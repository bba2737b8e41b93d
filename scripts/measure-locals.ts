// Measures how many locals the debugger can show at the lines of the bundled games: npx tsx scripts/measure-locals.ts
//
// It plays each game's demo, and stops at the 1st, 10th, 100th and 1,000th visit of each line of the game's
// own code. At each stop it counts the locals of the innermost call that are in scope, and those that have a value.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatCount, percent } from "../host/base/numbers.js";
import { lineStartsOf } from "../host/debug/replay/line-starts.js";
import { Tracer, type Watch } from "../host/debug/replay/tracer.js";
import { isUnknown } from "../host/debug/variables/values.js";
import { packagePath } from "../host/files/package.js";
import { BUNDLED_ROMS, findRom } from "../host/loader/find-rom.js";
import { defaultFrames, parseScript } from "../host/machine/script.js";

const VISITS_SAMPLED = [1, 10, 100, 1000];

for (const game of BUNDLED_ROMS) {
  const debug = (await findRom(game)).debug();
  const script = parseScript(readFileSync(join(packagePath("roms", game), "demo.keys"), "utf8"));
  const { lines } = lineStartsOf(debug);
  const tracer = new Tracer(debug, {}, "locals");
  const visits = lines.map(() => 0);
  const counts = { stops: 0, inScope: 0, shown: 0 };
  const watch: Watch = {
    lines: lines.flatMap(({ isOwn }, line) => (isOwn ? [line] : [])),
    locations: [],
    onHit(hit) {
      if (hit.kind !== "line" || !VISITS_SAMPLED.includes(++visits[hit.line])) return;
      const known = tracer.locals?.inspectOnce(hit, ([{ variables, state }]) =>
        variables.locals.map(({ name }) => !isUnknown(variables.resolve(name).find(state))),
      );
      counts.stops++;
      counts.inScope += known?.length ?? 0;
      counts.shown += known?.filter(Boolean).length ?? 0;
    },
  };
  tracer.boot(watch);
  while (tracer.machine.frame < defaultFrames(script) && !tracer.machine.fault)
    tracer.runFrame(script.events, watch);
  const reached = visits.filter((count) => count > 0).length;
  console.log(
    `${game}: ${formatCount(counts.shown)} of ${formatCount(counts.inScope)} locals (${percent(counts.shown, counts.inScope)}), at ${formatCount(counts.stops)} stops on ${formatCount(reached)} lines`,
  );
}
