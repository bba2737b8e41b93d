// The handset's devices. All that a ROM may import comes from this list.
import { buzzer } from "./buzzer.js";
import { card } from "./card.js";
import type { Device, Import } from "./device.js";
import { flash } from "./flash.js";
import { keypad } from "./keypad.js";
import { serial } from "./serial.js";
import { store } from "./store.js";
import { system } from "./system.js";

export const DEVICES = { serial, system, keypad, buzzer, flash, card, store };

export type DeviceName = keyof typeof DEVICES;
export type DeviceStates = { [Name in DeviceName]: ReturnType<(typeof DEVICES)[Name]["powerOn"]> };

type EventOf<T> = T extends Device<infer _, infer Event> ? Event : never;
/** Something that a ROM did to the outside world. */
export type DeviceEvent = EventOf<(typeof DEVICES)[DeviceName]>;

export const IMPORT_MODULE = "handset";

/** Every import by its name, with the device that it belongs to. */
export const IMPORTS: ReadonlyMap<string, DeviceImport> = new Map(
  Object.entries(DEVICES).flatMap(([device, { imports }]) =>
    Object.entries(imports).map(([name, entry]) => [name, { ...entry, name, device: device as DeviceName }]),
  ),
);

export interface DeviceImport extends Import<unknown, DeviceEvent> {
  name: string;
  device: DeviceName;
}
