// Long work is done a slice at a time, so that the host keeps playing and listening.
const SLICE_MS = 12;

/** Takes steps of the work until it is done or its time is up, and gives the last. */
export function runSlice<Result>(work: Iterator<unknown, Result>): IteratorResult<unknown, Result> {
  const deadline = performance.now() + SLICE_MS;
  let step = work.next();
  while (!step.done && performance.now() < deadline) step = work.next();
  return step;
}

/** Runs the work to its end on a timer. Returns a way to cancel it. */
export function inSlices<Result>(
  work: Iterator<unknown, Result>,
  done: (result: Result) => void,
  failed: (error: unknown) => void,
): () => void {
  const slice = (): void => {
    const deadline = performance.now() + SLICE_MS;
    try {
      const step = runSlice(work);
      if (step.done) done(step.value);
      // One step can take many slices' time, and the game then gets as much.
      else timer = setTimeout(slice, performance.now() - deadline);
    } catch (error) {
      failed(error);
    }
  };
  let timer = setTimeout(slice);
  return () => clearTimeout(timer);
}
