// How far each cost model is from the reference.
import { formatCount } from "../../host/base/numbers.js";
import { COST_MODELS } from "../../host/rom/cost/index.js";
import { GROUPS } from "./kernels.js";
import type { Measured } from "./measured.js";

/** The models that the committed reference has counts for. */
export const CALIBRATED_MODELS = ["arm9-1", "arm9-2", "arm920t-1"];
export const NEWEST_MODEL = CALIBRATED_MODELS[CALIBRATED_MODELS.length - 1];
/** For the newest model on the held-out kernels, in per cent. */
const TARGET = { median: 10, worst: 40 };
const WORST_IN_MANUAL = 6;

type Counts = Pick<Measured, "name" | "arm" | "metered">;

/** In per cent; positive where the meter counts too many. A model with no cache is held to the core's cycles. */
function errorOf({ arm, metered }: Counts, model: string): number {
  const reference = COST_MODELS.some(({ name, dataCache }) => name === model && !dataCache)
    ? arm.coreCycles
    : arm.cycles;
  return (100 * (metered[model] - reference)) / reference;
}

export function accuracy(kernels: Counts[], model: string): { median: number; worst: number } {
  const sizes = kernels.map((kernel) => Math.abs(errorOf(kernel, model))).sort((a, b) => a - b);
  const last = sizes.length - 1;
  const median = (sizes[Math.floor(last / 2)] + sizes[Math.ceil(last / 2)]) / 2;
  return { median, worst: sizes[last] };
}

/** The kernels on which a model is further out than the target allows. */
export function outliers(kernels: Counts[], model: string): string[] {
  return kernels.filter((kernel) => Math.abs(errorOf(kernel, model)) > TARGET.worst).map(({ name }) => name);
}

function verdict(heldOut: Counts[]): string {
  const isClose = accuracy(heldOut, NEWEST_MODEL).median <= TARGET.median;
  const beyond = outliers(heldOut, NEWEST_MODEL);
  return [
    `${NEWEST_MODEL} on the held-out kernels`,
    `  median error at most ${TARGET.median}%: ${isClose ? "met" : "missed"}`,
    `  worst error at most ${TARGET.worst}%: ${beyond.length === 0 ? "met" : `missed, by ${beyond.join(", ")}`}`,
  ].join("\n");
}

/** The errors of every kernel, or with `worst` of only that many held-out ones, furthest out first. */
export function formatAccuracy(measured: Measured[], worst?: number): string {
  const models = CALIBRATED_MODELS;
  const row = (first: string, rest: string[]) =>
    first.padEnd(18) + rest.map((cell) => cell.padStart(12)).join("");
  const percent = (value: number) => `${value.toFixed(1)}%`;
  const tables = GROUPS.map((group) => {
    const kernels = measured.filter((kernel) => kernel.group === group);
    const signed = (kernel: Counts) =>
      models.map((model) => percent(errorOf(kernel, model)).replace(/^\d/, "+$&"));
    const counts = ({ arm }: Counts) => [arm.coreCycles, arm.cycles].map(formatCount);
    const size = (kernel: Counts) => Math.abs(errorOf(kernel, NEWEST_MODEL));
    const shown =
      worst === undefined
        ? kernels
        : kernels.toSorted((a, b) => size(b) - size(a)).slice(0, group === "held-out" ? worst : 0);
    const summaries = models.map((model) => accuracy(kernels, model));
    return [
      row(`${group} (${kernels.length})`, ["core cycles", "with waits", ...models]),
      ...shown.map((kernel) => row(`  ${kernel.name}`, [...counts(kernel), ...signed(kernel)])),
      row("median error", ["", "", ...summaries.map(({ median }) => percent(median))]),
      row("worst error", ["", "", ...summaries.map(({ worst }) => percent(worst))]),
    ].join("\n");
  });
  return [...tables, verdict(measured.filter(({ group }) => group === "held-out"))].join("\n\n");
}

/** What the manual quotes. */
export function formatSummary(measured: Measured[]): string {
  return formatAccuracy(measured, WORST_IN_MANUAL);
}
