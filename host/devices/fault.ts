/** Thrown by an import or a guard, through the ROM's code, to stop it. */
export class DeviceFault extends Error {
  constructor(
    readonly kind: "memory" | "panic" | "stack-overflow" | "trap",
    message: string,
  ) {
    super(message);
  }
}
