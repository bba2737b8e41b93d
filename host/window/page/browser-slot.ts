import { fromBase64, toBase64 } from "../../base/bytes.js";
import { InputError, messageOf } from "../../base/errors.js";
import { decodeStore, encodeStore, NewerStoreError } from "../../machine/store-file.js";
import { newLabel, type StoreSlot } from "../session/store-keeper.js";

/** The browser may refuse at any step, even to name `localStorage`. */
function useStorage<T>(action: (storage: Storage) => T): T {
  try {
    return action(localStorage);
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new InputError(full ? "this browser's storage is full" : "this browser blocks storage");
  }
}

/** A store in the browser's local storage: the store file, in base64. */
export function browserSlot(owner: string, warn: (text: string) => void): StoreSlot {
  const key = `handset-sim/store/${owner}`;
  const copyKey = (label: string) => `handset-sim/copy/${label}/${owner}`;
  const put = (name: string, text: string) => useStorage((storage) => storage.setItem(name, text));
  return {
    read() {
      const text = useStorage((storage) => storage.getItem(key));
      if (text === null) return new Uint8Array();
      try {
        return decodeStore(fromBase64(text) ?? new TextEncoder().encode(text));
      } catch (error) {
        if (error instanceof NewerStoreError) throw error;
        const place = copyKey(newLabel("damaged"));
        put(place, text);
        useStorage((storage) => storage.removeItem(key));
        warn(`The store could not be used (${messageOf(error)}), so it was set aside as ${place}`);
        return new Uint8Array();
      }
    },
    write: (bytes) => put(key, toBase64(encodeStore(bytes))),
    writeCopy(label, bytes) {
      put(copyKey(label), toBase64(encodeStore(bytes)));
      return copyKey(label);
    },
  };
}
