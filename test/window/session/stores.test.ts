import { describe, expect, it } from "vitest";
import { probeRom } from "../probe.js";
import { cartridgeOf, memoryShelf, rig, useVirtualTime } from "./rig.js";

useVirtualTime();

/** Sets record 6 over record 5, rewinds to before that, and changes the setting, which saves record 5 again. */
function rewoundPastARecord() {
  const all = rig({ shelf: memoryShelf({ "id:probe": [5, 0] }) });
  all.page.wait(10);
  all.page.tap("1");
  all.page.send("seek", { frame: 4 });
  all.page.send("pause", { paused: false });
  all.page.tap("2");
  all.page.tap("2");
  all.page.wait(30);
  return all;
}

describe("a store", () => {
  it("keeps a record that was rewound over, and the new saves beside it", () => {
    const { page, shelf } = rewoundPastARecord();
    expect([shelf.read(), shelf.copies(), page.status.savingApart]).toEqual([[6, 0], [[5, 2]], true]);
    page.send("reset");
    page.tap("2");
    expect([shelf.read(), page.status.savingApart]).toEqual([[6, 1], false]);
  });

  it("takes the rewound run's saves when the user says so, and keeps the record as a copy", () => {
    const { page, shelf } = rewoundPastARecord();
    page.send("adopt-store");
    page.tap("2");
    expect(shelf.read()).toEqual([5, 3]);
    expect(shelf.copies()).toContainEqual([6, 0]);
  });

  it("keeps the saves of every branch", () => {
    const { session, page, shelf } = rewoundPastARecord();
    page.send("seek", { frame: 2 });
    page.send("pause", { paused: false });
    page.tap("2");
    session.close();
    expect(shelf.copies()).toEqual([
      [5, 2],
      [5, 1],
    ]);
  });

  it("saves as ever after a rewind that passed no save", () => {
    const { session, page, shelf } = rig();
    page.tap("1");
    page.wait(60);
    page.send("seek", { frame: 30 });
    page.send("pause", { paused: false });
    page.tap("1");
    session.close();
    expect([shelf.read(), shelf.copies()]).toEqual([[2, 0], []]);
  });

  it("is written once a second by a ROM that saves in every frame, and last at the close", () => {
    const { session, page, shelf } = rig({
      cartridge: cartridgeOf(probeRom({ eachTick: "(call $save (i32.const 0x11e00))" })),
    });
    page.wait(110);
    expect(shelf.writes).toBe(5);
    session.close();
    expect(shelf.read()).toEqual([111, 0]);
  });

  it("is separate for two ROMs, and stays with a ROM that is rebuilt", () => {
    const { session, page, shelf } = rig({ others: [cartridgeOf(probeRom({ id: null }))] });
    page.tap("1");
    page.send("switch", { name: "nameless" });
    page.tap("2");
    session.replace(cartridgeOf(probeRom({ mark: 1 }), { path: "/moved.wasm" }));
    page.send("switch", { name: "probe" });
    page.tap("1");
    session.close();
    expect([page.lcd[2], shelf.read(), shelf.read("file:/nameless.wasm")]).toEqual([1, [2, 0], [0, 1]]);
  });

  it("loses neither version when two hosts save", () => {
    const shelf = memoryShelf();
    const [first, second] = [rig({ shelf }), rig({ shelf })];
    first.page.tap("1");
    second.page.tap("2");
    expect([shelf.read(), shelf.copies()]).toEqual([[0, 1], [[1, 0]]]);
    expect(second.page.notices).toEqual([expect.stringContaining("Another handset")]);

    // A third host starts from the second's store, so its save must not take the place of the first's.
    second.page.wait(100);
    rig({ shelf }).page.tap("2");
    second.page.tap("1");
    expect([shelf.read(), shelf.copies()]).toEqual([
      [1, 1],
      [
        [1, 0],
        [0, 2],
      ],
    ]);
  });

  it("warns once on a read-only disk, lasts through a reset, and is written when the disk allows", () => {
    const disk = memoryShelf();
    let readOnly = true;
    const slot = (owner) => ({
      ...disk.slot(owner),
      write(bytes) {
        if (readOnly) throw new Error("the disk is read-only");
        disk.slot(owner).write(bytes);
      },
    });
    const { page } = rig({ shelf: { ...disk, slot } });
    page.tap("1");
    page.wait(100);
    page.send("reset");
    page.tap("1");
    expect(page.notices).toEqual([expect.stringContaining("the disk is read-only")]);
    readOnly = false;
    page.wait(30);
    expect(disk.read()).toEqual([2, 0]);
  });
});
