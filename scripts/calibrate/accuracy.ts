// How far each cost model is from the reference.
import { formatCount } from "../../host/base/numbers.js";
import { COST_MODELS, costModelNamed, NEWEST_COST_MODEL } from "../../host/rom/cost/index.js";
import { GROUPS } from "./kernels.js";
import type { Measured } from "./measured.js";

/** The aims for the newest model on the held-out kernels, in per cent. A budget may err high, but must not err low. */
const AIMS = { median: 8, lowest: -25, highest: 50 };
const WORST_IN_MANUAL = 6;

type Counts = Pick<Measured, "name" | "arm" | "metered">;

/** In per cent; positive where the meter counts too many. A model with no cache is held to the core's cycles. */
function errorOf({ arm, metered }: Counts, model: string): number {
  const { dataCache, replacement } = costModelNamed(model);
  const reference = dataCache ? arm[replacement].cycles : arm[replacement].coreCycles;
  return (100 * (metered[model] - reference)) / reference;
}

/** The median is that of the errors' sizes. */
export function accuracy(kernels: Counts[], model: string): typeof AIMS {
  const errors = kernels.map((kernel) => errorOf(kernel, model));
  const sizes = errors.map(Math.abs).sort((a, b) => a - b);
  const last = sizes.length - 1;
  const median = (sizes[Math.floor(last / 2)] + sizes[Math.ceil(last / 2)]) / 2;
  return { median, lowest: Math.min(...errors), highest: Math.max(...errors) };
}

function verdict(heldOut: Counts[]): string {
  const { median, lowest, highest } = accuracy(heldOut, NEWEST_COST_MODEL);
  const outcome = (isMet: boolean): string => (isMet ? "met" : "missed");
  return [
    `${NEWEST_COST_MODEL} on the held-out kernels`,
    `  median error at most ${AIMS.median}%: ${outcome(median <= AIMS.median)}`,
    `  none more than ${-AIMS.lowest}% low: ${outcome(lowest >= AIMS.lowest)}`,
    `  none more than ${AIMS.highest}% high: ${outcome(highest <= AIMS.highest)}`,
  ].join("\n");
}

/** The errors of every kernel, or with `worst` of only that many held-out ones, furthest out first. */
export function formatAccuracy(measured: Measured[], worst?: number): string {
  const models = COST_MODELS.map(({ name }) => name);
  const row = (first: string, rest: string[]) =>
    first.padEnd(20) + rest.map((cell) => cell.padStart(12)).join("");
  const signed = (value: number) => `${value > 0 ? "+" : ""}${value.toFixed(1)}%`;
  const tables = GROUPS.map((group) => {
    const kernels = measured.filter((kernel) => kernel.group === group);
    const errors = (kernel: Counts) => models.map((model) => signed(errorOf(kernel, model)));
    const counts = ({ arm: { random } }: Counts) => [random.coreCycles, random.cycles].map(formatCount);
    const size = (kernel: Counts) => Math.abs(errorOf(kernel, NEWEST_COST_MODEL));
    const shown =
      worst === undefined
        ? kernels
        : kernels.toSorted((a, b) => size(b) - size(a)).slice(0, group === "held-out" ? worst : 0);
    const summaries = models.map((model) => accuracy(kernels, model));
    return [
      row(`${group} (${kernels.length})`, ["core cycles", "with waits", ...models]),
      ...shown.map((kernel) => row(`  ${kernel.name}`, [...counts(kernel), ...errors(kernel)])),
      row("median error", ["", "", ...summaries.map(({ median }) => `${median.toFixed(1)}%`)]),
      row("lowest", ["", "", ...summaries.map(({ lowest }) => signed(lowest))]),
      row("highest", ["", "", ...summaries.map(({ highest }) => signed(highest))]),
    ].join("\n");
  });
  return [...tables, verdict(measured.filter(({ group }) => group === "held-out"))].join("\n\n");
}

/** What the README beside this file quotes. */
export function formatSummary(measured: Measured[]): string {
  return formatAccuracy(measured, WORST_IN_MANUAL);
}
