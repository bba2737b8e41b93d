// uPlot zooms with the mouse alone. This adds a finger, and a button that zooms out again.
import type uPlot from "uplot";

/** A shorter movement is a tap, which shows the frame's figures. */
const LEAST_DRAG_PIXELS = 12;

export function zoomPlugin(zoomOut: HTMLElement): uPlot.Plugin {
  return {
    hooks: {
      init(plot) {
        zoomByTouch(plot);
        zoomOut.addEventListener("click", () => plot.setData(plot.data));
      },
      setScale({ data: [frames], scales: { x } }) {
        zoomOut.hidden = (x.min ?? 0) <= frames[0] && (x.max ?? 0) >= frames[frames.length - 1];
      },
    },
  };
}

function zoomByTouch(plot: uPlot): void {
  const { over } = plot;
  let start: number | null = null;
  const xOf = ({ clientX }: PointerEvent): number =>
    Math.min(Math.max(clientX - over.getBoundingClientRect().left, 0), over.clientWidth);
  const select = (from: number, to: number): void =>
    plot.setSelect(
      { left: Math.min(from, to), width: Math.abs(to - from), top: 0, height: over.clientHeight },
      false,
    );
  const finish = (): void => {
    start = null;
    select(0, 0);
  };

  over.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse") start = xOf(event);
  });
  over.addEventListener("pointermove", (event) => start !== null && select(start, xOf(event)));
  over.addEventListener("pointercancel", finish);
  over.addEventListener("pointerup", () => {
    if (start === null) return;
    const { left, width } = plot.select;
    finish();
    if (width >= LEAST_DRAG_PIXELS)
      plot.setScale("x", { min: plot.posToVal(left, "x"), max: plot.posToVal(left + width, "x") });
  });
}
