import { InputError } from "../../base/errors.js";
import { formatSize } from "../../base/numbers.js";
import { printable, quote } from "../../base/text.js";
import { writeWhole } from "../../files/write.js";
import { Machine } from "../../machine/machine.js";
import { findRom } from "../../toolchain/find-rom.js";
import { exportedHtml } from "../../window/node/export.js";
import type { RunFlags } from "../options.js";
import { print, reportFault, standardOutput } from "../output.js";
import { cartridgeFor } from "./cartridges.js";

export async function exportRom(name: string, output: string, flags: RunFlags): Promise<void> {
  if (output !== "-" && !/\.html?$/i.test(output)) {
    throw new InputError(`${quote(output)} must end in .html, or browsers will not open it as a page`);
  }
  const found = await findRom(name);
  const cartridge = await cartridgeFor(found, flags);
  // Better to learn here than from a player that the handset refuses the ROM, or that it cannot boot.
  const { fault } = new Machine(found.rom, cartridge.options);
  if (fault) return reportFault(fault, found);

  const html = exportedHtml(cartridge);
  if (output === "-") return standardOutput.write(html);
  writeWhole(output, html);
  print(`${printable(output)} (${formatSize(Buffer.byteLength(html))})`);
}
