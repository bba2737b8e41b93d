import type { DebugView } from "../../debug-replies.js";
import type { DebuggedRun } from "./debugged-run.js";
import { VariableTree } from "./variable-tree.js";

/** What one page's debugger is looking at, and what that page has been sent. */
export class Inspector {
  readonly tree = new VariableTree();
  #showsVariables = false;
  /** An index into the ROM's files; null while no source is shown. */
  #file: number | null = null;
  #sent: Partial<DebugView> = {};

  showSource(file: number | null): void {
    this.#file = file;
  }

  showVariables(search: string | null): void {
    this.#showsVariables = search !== null;
    this.tree.search = search ?? "";
  }

  /** The parts that are not the very ones that were sent last. */
  news({ target, marks, player, stopper, lineCycles, breakpoints }: DebuggedRun): Partial<DebugView> {
    const file = this.#file === null ? undefined : target.files[this.#file];
    const view: DebugView = {
      files: target.fileNames,
      home: target.home,
      listing: file ? target.listing(file) : null,
      margin: file ? lineCycles.margin(file.name, !player.standing) : null,
      breakpoints,
      variables: this.#showsVariables
        ? this.tree.view({ debug: target.debug, state: stopper.state }, marks)
        : null,
    };
    const sent = new Map(Object.entries(this.#sent));
    this.#sent = view;
    return Object.fromEntries(Object.entries(view).filter(([part, value]) => value !== sent.get(part)));
  }
}
