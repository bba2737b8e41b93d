import { isDeepStrictEqual } from "node:util";
import { describe, expect, it } from "vitest";
import { frameStart } from "../../host/debug/replay/moment.js";
import { finish, StopFinder, stepInto } from "../../host/debug/replay/stop-finder.js";
import { toJson } from "../../host/debug/variables/display.js";
import { isUnknown } from "../../host/debug/variables/values.js";
import { findRom } from "../../host/loader/find-rom.js";
import { FUZZ_SCALE, FUZZ_SEED } from "../support/fuzz.js";
import { project } from "../toolchain/project.js";
import { record } from "./history.js";
import { localPrograms } from "./local-programs.js";

const FRAMES = 5;
const STEPS_A_FRAME = 80;

/** The stop's calls as the oracle has them, but with undefined for a value that is optimised out. */
function shownAt({ calls, scopes }) {
  return calls.map(({ place }, nth) => {
    const scope = scopes[nth];
    const values = scope.variables.locals.map(({ name }) => {
      const value = scope.variables.resolve(name).find(scope.stateOf(name));
      return [name, isUnknown(value) ? undefined : toJson(value)];
    });
    return { line: place.line, locals: Object.fromEntries(values) };
  });
}

const linesOf = (stack) => stack.map(({ line }) => line).join(" < ");

/** A call with no value at all claims nothing. Any other must name the same locals, and have their values right. */
function agrees(shown, visit) {
  return shown.every(({ locals }, nth) => {
    const known = Object.entries(locals).filter(([, value]) => value !== undefined);
    const isWhole = known.length === Object.keys(locals).length && known.length > 0;
    const isRight = known.every(([name, value]) => isDeepStrictEqual(value, visit[nth].locals[name]));
    return isRight && (!isWhole || known.length === Object.keys(visit[nth].locals).length);
  });
}

describe.each(Array.from({ length: FUZZ_SCALE }, (_, nth) => FUZZ_SEED * 1009 + nth))(
  "the locals of seed %i",
  (seed) => {
    it("are those of an oracle at each step, forwards and backwards", async () => {
      const { source, visits, result } = localPrograms(seed, FRAMES);
      const found = await findRom(project({ "main.ts": source }));
      const { machine, history } = record(found.rom, { frames: FRAMES, spacing: 1 });
      expect(machine.call("result").result).toBe(result);
      const finder = new StopFinder(found.debug(), {});
      const step = (from, direction) => finish(finder.search(history, from, direction, stepInto));
      const values = [];

      for (let frame = 0; frame < FRAMES; frame++) {
        const walked = [];
        let stop = step(frameStart(frame), "forwards");
        for (
          ;
          stop?.moment.frame === frame && walked.length < STEPS_A_FRAME;
          stop = step(stop.moment, "forwards")
        )
          walked.push({ moment: stop.moment, shown: shownAt(stop) });

        // The optimiser leaves lines out and reorders them, but the visits of one line under one stack keep their order.
        const reached = new Map();
        for (const { shown } of walked) {
          const lines = linesOf(shown);
          const same = visits[frame].filter((visit) => linesOf(visit) === lines);
          const stops = walked.filter((each) => linesOf(each.shown) === lines).length;
          // If there is a stop for every visit, none may be used twice.
          const from = (reached.get(lines) ?? -1) + Number(stops === same.length || !reached.has(lines));
          const nth = same.findIndex((visit, nth) => nth >= from && agrees(shown, visit));
          const locals = shown.flatMap((call) => Object.values(call.locals));
          if (locals.some((value) => value !== undefined))
            expect(nth, `${JSON.stringify({ shown, from, stops, same })} in\n${source}`).not.toBe(-1);
          reached.set(lines, nth < 0 ? from : nth);
          values.push(...locals);
        }

        for (let nth = walked.length - 1; nth > 0; nth--)
          expect(shownAt(step(walked[nth].moment, "backwards"))).toEqual(walked[nth - 1].shown);
      }
      expect(values.length).toBeGreaterThan(300);
      expect(values.filter((value) => value !== undefined).length / values.length).toBeGreaterThan(0.9);
    });
  },
);
