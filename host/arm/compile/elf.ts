// Reads the sections of a 32-bit, little-endian ELF file that the linker has just written.

interface ElfSection {
  address: number;
  size: number;
  /** Empty for a section of zeros, which takes no room in the file. */
  bytes: Buffer;
}

/** Offsets of fields in the file's header, and in a section's. */
const FILE = { sectionTable: 32, sectionHeaderBytes: 46, sectionCount: 48, namesSection: 50 };
const SECTION = { name: 0, type: 4, address: 12, offset: 16, size: 20 };
const NO_BITS = 8;

export function readSections(elf: Buffer): Map<string, ElfSection> {
  const sections = Array.from({ length: elf.readUInt16LE(FILE.sectionCount) }, (_, nth) => {
    const header = elf.readUInt32LE(FILE.sectionTable) + nth * elf.readUInt16LE(FILE.sectionHeaderBytes);
    const field = (name: keyof typeof SECTION): number => elf.readUInt32LE(header + SECTION[name]);
    const [offset, size] = [field("offset"), field("size")];
    const bytes = elf.subarray(offset, field("type") === NO_BITS ? offset : offset + size);
    return { name: field("name"), address: field("address"), size, bytes };
  });
  const names = sections[elf.readUInt16LE(FILE.namesSection)].bytes;
  return new Map(
    sections.map(({ name, ...section }) => [names.toString("latin1", name, names.indexOf(0, name)), section]),
  );
}
