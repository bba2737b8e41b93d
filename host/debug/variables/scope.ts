// The variables that the code of one call can name, with their values at one moment.
import type { VariableRow } from "./display.js";
import type { MachineState } from "./reader.js";
import { firstWord, type Variables } from "./variables.js";

/** One call's variables, and the state from which its locals, and all that they refer to, are read. */
export interface CallLocals {
  variables: Variables;
  state: MachineState;
}

export function isLocal(name: string, { locals }: Variables): boolean {
  const root = firstWord(name);
  return locals.some((local) => local.name === root);
}

export class Scope {
  readonly variables: Variables;

  /** `state` is the ROM's own, from which every variable that is not a local is read. */
  constructor(
    private readonly call: CallLocals,
    readonly state: MachineState = call.state,
  ) {
    this.variables = call.variables;
  }

  stateOf(name: string): MachineState {
    return isLocal(name, this.variables) ? this.call.state : this.state;
  }

  row(name: string): VariableRow {
    return this.variables.row(name, this.stateOf(name));
  }

  children(name: string, count?: number): VariableRow[] {
    return this.variables.children(name, this.stateOf(name), 0, count);
  }
}
