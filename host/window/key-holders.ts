/**
 * Several things can hold one key: two fingers, Q and F1, two pages. It goes down with the first of
 * them, and comes up with the last.
 */
export class KeyHolders<Holder> {
  readonly #holders = new Map<number, Set<Holder>>();

  constructor(private readonly onChange: (code: number, down: boolean) => void) {}

  get held(): number[] {
    return [...this.#holders.keys()];
  }

  set(holder: Holder, code: number, down: boolean): void {
    const holders = this.#holders.get(code) ?? new Set();
    const wasDown = holders.size > 0;
    if (down) holders.add(holder);
    else holders.delete(holder);
    if (holders.size > 0) this.#holders.set(code, holders);
    else this.#holders.delete(code);
    if (wasDown !== holders.size > 0) this.onChange(code, !wasDown);
  }

  release(holder: Holder): void {
    for (const code of this.held) this.set(holder, code, false);
  }

  releaseAll(): void {
    for (const code of this.held) {
      this.#holders.delete(code);
      this.onChange(code, false);
    }
  }
}
