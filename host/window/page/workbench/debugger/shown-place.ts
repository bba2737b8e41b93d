// Which line the Source panel shows: the one that was last chosen, stopped at or faulted at.
import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import { ownCall } from "../../../../debug/debug-info.js";
import type { Place } from "../../../../debug/place.js";
import type { View } from "../../view.js";
import type { Destination } from "./links.js";

/** `reveal` brings the Source panel into sight. Each visit gives a new `place`, even to the same line. */
export function useShownPlace({ status, debug }: View, reveal: () => void) {
  const [chosen, choose] = useState<Destination | null>(null);
  const show = useCallback((destination: Destination | null): void => {
    if (destination) choose({ ...destination });
    reveal();
  }, []);

  const { stop, fault } = status ?? {};
  useLayoutEffect(() => {
    if (stop) show(stop.place);
  }, [stop?.id]);
  useLayoutEffect(() => {
    if (fault && fault.stack.length > 0) choose(ownCall(fault.stack).place);
  }, [fault?.frame, fault?.message]);
  // Lines are measured only while the source is shown, so an import's caller is known a moment later.
  const caller = chosen && "import" in chosen && debug.ranking?.importCallers[chosen.import];
  useLayoutEffect(() => {
    if (caller) choose(caller);
  }, [caller]);

  const isInRom = (place: Destination | null): place is Place =>
    place !== null && "file" in place && debug.files.some(({ name }) => name === place.file);
  return { place: isInRom(chosen) ? chosen : debug.home, show };
}
