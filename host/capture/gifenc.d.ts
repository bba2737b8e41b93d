// gifenc ships no types, and Node cannot see the named exports of its CommonJS build.
declare module "gifenc/dist/gifenc.esm.js" {
  export type Rgb = [number, number, number];

  export interface FrameOptions {
    first: boolean;
    palette: Rgb[];
    colorDepth: number;
    delay: number;
    dispose: number;
    transparent: boolean;
    transparentIndex: number;
  }

  export function GIFEncoder(options: { auto: boolean }): {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    bytes(): Uint8Array;
    reset(): void;
  };
  export function quantize(rgba: Uint8Array, colours: number, options?: { useSqrt: boolean }): Rgb[];
  export function nearestColorIndex(palette: Rgb[], colour: Rgb): number;
}
