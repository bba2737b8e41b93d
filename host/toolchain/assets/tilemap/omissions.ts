import { quote } from "../../../base/printable.js";

const MOST_NAMES = 5;

/** What the build leaves out of a map or changes in it. Each kind gets one warning, which names the parts. */
export class Omissions {
  private readonly namesByKind = new Map<string, Set<string>>();

  add(kind: string, name?: string): void {
    const names = this.namesByKind.get(kind) ?? new Set();
    if (name !== undefined) names.add(name);
    this.namesByKind.set(kind, names);
  }

  warnings(): string[] {
    return [...this.namesByKind].map(([kind, names]) => {
      if (names.size === 0) return kind;
      const shown = [...names].slice(0, MOST_NAMES).map(quote).join(", ");
      return `${kind}: ${shown}${names.size > MOST_NAMES ? ` and ${names.size - MOST_NAMES} more` : ""}`;
    });
  }
}
