// Stores in the browser's local storage, each a store file in base64.
import * as v from "valibot";
import { fromBase64, toBase64 } from "../../base/bytes.js";
import { InputError, messageOf, unlessRefused } from "../../base/errors.js";
import { decodeStore, encodeStore, NewerStoreError } from "../../machine/store-file.js";
import { newLabel } from "../session/store-copies.js";
import type { StoreSlot } from "../session/store-keeper.js";

const storeKey = (owner: string) => `handset-sim/store/${owner}`;
const copyKey = (label: string, owner: string) => `handset-sim/copy/${label}/${owner}`;
const COPY_KEY = /^handset-sim\/copy\/([^/]+)\/(.*)$/s;

/** A browser that blocks storage may throw at any step, even on reading the `localStorage` variable. */
function withStorage<T>(action: (storage: Storage) => T): T {
  try {
    return action(localStorage);
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new InputError(full ? "this browser's storage is full" : "this browser blocks storage");
  }
}

const get = (key: string) => withStorage((storage) => storage.getItem(key));
const put = (key: string, text: string) => withStorage((storage) => storage.setItem(key, text));
const decode = (text: string) => decodeStore(fromBase64(text) ?? new TextEncoder().encode(text));

function move(from: string, to: string): void {
  put(to, get(from) ?? "");
  withStorage((storage) => storage.removeItem(from));
}

/** Until `owner` has saved, it reads the store of `formerOwner`, which it never saves to. */
export function browserSlot(owner: string, warn: (text: string) => void, formerOwner = owner): StoreSlot {
  const existing = (keyOf: (owner: string) => string) =>
    keyOf(get(keyOf(owner)) === null ? formerOwner : owner);
  return {
    read() {
      const key = existing(storeKey);
      const text = get(key);
      if (text === null) return new Uint8Array();
      try {
        return decode(text);
      } catch (error) {
        if (error instanceof NewerStoreError) throw error;
        const place = copyKey(newLabel("damaged"), owner);
        move(key, place);
        warn(`The store could not be used (${messageOf(error)}), so it was set aside as ${place}`);
        return new Uint8Array();
      }
    },
    write: (bytes) => put(storeKey(owner), toBase64(encodeStore(bytes))),
    copies: () =>
      withStorage(Object.keys).flatMap((key) => {
        const [, label, whose] = COPY_KEY.exec(key) ?? [];
        return whose === owner || whose === formerOwner ? [label] : [];
      }),
    readCopy: (label) => decode(get(existing((whose) => copyKey(label, whose))) ?? ""),
    writeCopy(label, bytes) {
      put(copyKey(label, owner), toBase64(encodeStore(bytes)));
      return copyKey(label, owner);
    },
    renameCopy: (label, to) =>
      move(
        existing((whose) => copyKey(label, whose)),
        copyKey(to, owner),
      ),
  };
}

/** What is known of an exported game, besides its id. */
interface ExportIdentity {
  crc: number;
  title: string;
  address: string;
}

/** The exports with one id that this browser has opened, the latest first. */
const OPENED = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.object({ owner: v.string(), crc: v.number(), title: v.string(), address: v.string() })),
);

/**
 * The slot of an exported game. All pages from one site, or from the disk, may share one storage, and
 * strangers choose the same id. So two exports are one game only if they have the same ROM, or the same
 * title at the same address. With just the title or the address in common, the save is offered.
 */
export function exportedGameSlot(id: string, page: ExportIdentity, warn: (text: string) => void): StoreSlot {
  const listKey = `handset-sim/exports-1/${id}`;
  let owner = `game:${page.crc.toString(16)}:${id}`;
  // Storage may be blocked or full. The slot finds that too, and the page then says so.
  unlessRefused(() => {
    const list = v.safeParse(OPENED, get(listKey));
    const opened = list.success ? list.output : [];
    const same =
      opened.find(({ crc }) => crc === page.crc) ??
      opened.find(({ title, address }) => title === page.title && address === page.address);
    if (same) owner = same.owner;
    else {
      const similar = opened.filter(({ title, address }) => title === page.title || address === page.address);
      const save = similar.map((other) => get(storeKey(other.owner))).find((text) => text !== null);
      if (save) put(copyKey(newLabel("similar"), owner), save);
    }
    const others = opened.filter(({ crc, address }) => crc !== page.crc || address !== page.address);
    put(listKey, JSON.stringify([{ owner, ...page }, ...others]));
  });
  // The first release named a store by the id alone.
  return browserSlot(owner, warn, `id:${id}`);
}
