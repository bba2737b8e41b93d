// A benchmark run, for programs to read.
import { armWarnings } from "../../bench/arm.js";
import { lineCosts } from "../../bench/lines.js";
import { mapOf, type RunMap } from "../../bench/map.js";
import { functionProfiles } from "../../bench/profile.js";
import type { JudgedRun } from "../../bench/verdict.js";
import { formatPlace } from "../../debug/place.js";
import { note, printJson, warn } from "../output.js";
import type { ShotCommand } from "./shot-command.js";
import { findingLine, type Lists, worstFrameHint } from "./text.js";

export function printRunAsJson(run: JudgedRun, shot: ShotCommand, lists: Lists): void {
  const { result, plan, machine } = run;
  const { calls, instructions } = run.profile;
  const { debug } = plan.found;
  const { outcome, overBudget, comparison, findings } = run.verdict;
  printJson({
    ...result,
    verdict: outcome,
    findings: findings.map(({ text }) => text),
    overBudget,
    ...(comparison &&
      (comparison.kind === "compared"
        ? { differences: comparison.changes, itemDifferences: comparison.items }
        : { notCompared: comparison.reason })),
    ...((lists.functions || plan.frame !== null) && calls && { functions: functionProfiles(calls, debug()) }),
    ...(lists.lines &&
      instructions && {
        lines: lineCosts(instructions, debug()).map(({ place, offset, ...cost }) => ({
          source: formatPlace(place),
          ...cost,
        })),
      }),
    ...(lists.map && { map: mapAsJson(mapOf(machine, debug())) }),
  });
  // The JSON often goes to a file, so whoever reads the log is also told why a run failed.
  for (const finding of findings) if (finding.tone === "bad" || finding.isDetail) note(findingLine(finding));
  for (const warning of run.arm ? armWarnings(run, run.arm) : []) warn(warning);
  for (const line of worstFrameHint(run, shot)) note(line);
}

function mapAsJson({ ram, ...rest }: RunMap): object {
  return {
    ram: ram.map(({ name, place, ...block }) => ({ name, source: formatPlace(place), ...block })),
    ...rest,
  };
}
