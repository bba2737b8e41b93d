import { expect, test } from "vitest";
import { Scale } from "../../host/report/chart-scale.js";
import { lineChart } from "../../host/report/line-chart.js";

const labels = (scale) => scale.ticks.map(({ label }) => label).join(" ");

test("a linear axis runs from 0 to a round number", () => {
  const scale = Scale.rounded({ label: "" }, [1200, 57_856], 300, 0);
  expect(labels(scale)).toBe("0 10k 20k 30k 40k 50k 60k");
  expect([0, 30_000, 60_000].map((value) => scale.place(value))).toEqual([300, 150, 0]);
});

test("a logarithmic axis gives each power of ten the same room", () => {
  const scale = Scale.rounded({ label: "", logarithmic: true }, [1618, 6_160_000], 0, 400);
  expect(labels(scale)).toBe("1k 10k 100k 1M 10M");
  expect(scale.place(100_000)).toBe(200);
});

test.each([[[]], [[0]], [[7, 7]], [[-5, 3]]])("the values %j are all given a place", (values) => {
  for (const logarithmic of [false, true]) {
    const axis = { label: "", logarithmic };
    const points = values.map((value) => ({ x: value, y: value, title: "" }));
    const { source } = lineChart({ x: axis, y: axis, series: [{ name: "a", points }], limits: [] });
    expect(source).not.toMatch(/NaN|Infinity|undefined/);
  }
});

test("names stay text, and those of lines that end together are kept apart", () => {
  const series = ["<b>", "two"].map((name) => ({ name, points: [{ x: 1, y: 0, title: name }] }));
  const { source } = lineChart({ x: { label: "" }, y: { label: "" }, series, limits: [] });
  expect(source).not.toContain("<b>");
  const [upper, lower] = [...source.matchAll(/y="([\d.]+)" fill="#/g)].map(([, y]) => Number(y));
  expect(lower - upper).toBeGreaterThanOrEqual(13);
});
