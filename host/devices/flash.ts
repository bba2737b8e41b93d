// Flash: read-only bytes from the ROM file, outside the memory.
import type { Device } from "./device.js";
import { checkedRange } from "./memory.js";

export const flash: Device = {
  powerOn: () => null,
  imports: {
    // Metered code does this read itself, and calls here only to fault on an address that is out of range.
    flash_read8: {
      params: 1,
      results: 1,
      price: { fixed: 4, perByte: 0 },
      run(bus, _, address) {
        if (address >>> 0 >= bus.flash.length) checkedRange("flash_read8", "flash", bus.flash, address, 1);
        bus.charge();
        return bus.flash[address];
      },
    },
    // This is an ordinary copy. Its price here is that of the older cost models.
    flash_read: {
      params: 3,
      results: 0,
      price: { fixed: 80, perByte: 1 },
      run(bus, _, target, address, length) {
        bus.memory.range("flash_read", target, length);
        const wanted = checkedRange("flash_read", "flash", bus.flash, address, length);
        bus.chargeCopy(target, address, length);
        bus.memory.traffic.read("flash", address, length);
        bus.memory.write(target, wanted);
      },
    },
  },
};
