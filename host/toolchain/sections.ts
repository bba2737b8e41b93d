function leb128(value: number): Uint8Array {
  const bytes = [];
  for (; value >= 0x80; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  return Uint8Array.of(...bytes, value);
}

function sized(...parts: Uint8Array[]): Uint8Array {
  const content = Buffer.concat(parts);
  return Buffer.concat([leb128(content.length), content]);
}

/** A wasm custom section, which may follow any module. */
export function customSection(name: string, content: Uint8Array): Uint8Array {
  return Buffer.concat([Uint8Array.of(0), sized(sized(Buffer.from(name)), content)]);
}

/** The section that names functions, given a name for each index. */
export function nameSection(names: string[]): Uint8Array {
  const FUNCTION_NAMES = 1;
  const entries = names.flatMap((name, index) => [leb128(index), sized(Buffer.from(name))]);
  return customSection(
    "name",
    Buffer.concat([leb128(FUNCTION_NAMES), sized(leb128(names.length), ...entries)]),
  );
}
