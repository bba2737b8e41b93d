import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { mapOf } from "../../host/bench/map.js";
import { ownCall } from "../../host/debug/debug-info.js";
import { memoryMap } from "../../host/debug/memory-map.js";
import { findRom } from "../../host/loader/find-rom.js";
import { Machine } from "../../host/machine/machine.js";
import { usageProbe } from "../../host/machine/probes/usage.js";
import { buildProject } from "../../host/toolchain/build.js";
import { handset } from "../support/cli.js";
import { describeWithClang, shell } from "../support/compilers.js";
import { tempDir } from "../support/temp.js";

const HEADERS = ["assert", "errno", "math", "stdio", "stdlib", "string", "time"].map(
  (name) => `#include <${name}.h>\n`,
);
/** A program whose first line of its own is line 100. */
const program = (text) => `${HEADERS.join("")}#include "handset.h"\n#line 100\n${text}`;

test("without a compiler, the project is made and the command says what to install", () => {
  const dir = join(tempDir(), "port");
  const { status, stdout } = handset(["new", dir, "--template", "c"], { env: { PATH: tempDir() } });
  expect([status, existsSync(join(dir, "Makefile"))]).toEqual([0, true]);
  expect(stdout).toMatch(/not compiled yet, for want of make and clang.*apt-get install .*wasi-libc/s);
});

describeWithClang("a project from the C template", () => {
  let dir = "";
  beforeAll(() => {
    dir = join(tempDir(), "port");
    expect(handset(["new", dir, "--template", "c"]).stdout).not.toContain("not compiled");
  });
  const compile = (text) => {
    writeFileSync(join(dir, "main.c"), program(text));
    shell(dir, "make main.wasm HANDSET=true");
  };

  test("runs within its budgets, with lines, and has its assets in flash", async () => {
    const { status, stderr, json } = handset(["bench", dir, "--lines", "--json"]);
    expect([status, json[0].lines[0].source]).toEqual([0, expect.stringMatching(/^main\.c:\d+$/)]);
    expect(stderr).toMatch(/^Hello from C\nSorted 22 bars in \d+ moves\n/);
    expect(memoryMap((await findRom(dir)).debug()).flash[0]).toEqual({ name: "GREETING", bytes: 13 });
  });

  test("is refused once its assets have moved, until make has compiled it again", async () => {
    writeFileSync(join(dir, "greeting.txt"), "A longer greeting\n");
    await expect(buildProject(dir)).rejects.toThrow(/main.wasm: the assets have moved.*flash\.h/);
    expect(readFileSync(join(dir, ".handset/flash.h"), "utf8")).toContain("#define GREETING_SIZE 18u");
    expect(shell(dir, "make; handset shot . -o shot.png")).toMatch(/Built port.wasm.*A longer greeting/s);
  });

  test("has the C library's strings, sorting, heap, printing and assertions", async () => {
    compile(`static int byValue(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
      HANDSET_EXPORT(tick) void tick(void) {
        int *numbers = calloc(3, sizeof(int));
        char text[] = "of 30 -4 12", *rest = strchr(text, ' ');
        for (int i = 0; i < 3; i++) numbers[i] = strtol(rest, &rest, 10);
        qsort(numbers, 3, sizeof(int), byValue);
        printf("%d %5d %#x", numbers[0], numbers[1], numbers[2]);
        printf(" %lld\\n", strtoll("-5000000000", NULL, 10));
        void *volatile tooMuch = malloc(5000);
        puts(tooMuch || errno != ENOMEM ? "wrong" : "full");
        fprintf(stderr, "%s", "unfinished");
        assert(numbers[0] > 0);
      }`);
    const { rom, debug } = await findRom(dir);
    const lines = [];
    const machine = new Machine(rom, {}, { probes: [usageProbe], onEvent: ({ text }) => lines.push(text) });
    machine.runFrame();
    expect(lines).toEqual(["-4    12 0x1e -5000000000", "full", "unfinished"]);
    expect(mapOf(machine, debug()).ram[1]).toMatchObject({ name: "(heap)", bytes: expect.closeTo(4096, -3) });
    expect(machine.fault).toMatchObject({ kind: "panic", message: "assertion failed: numbers[0] > 0" });
    expect(ownCall(debug().callsOf(machine.fault.stack)).place).toEqual({ file: "main.c", line: 111 });
  });

  test("is refused for floats and system calls, with the lines that need them", async () => {
    compile(`volatile int sink; char text[8];
      HANDSET_EXPORT(tick) void tick(void) {
        puts("fine");
        sink = time(NULL);
        sink = fopen(text, "r") != NULL;
        sink = getchar();
      }
      HANDSET_EXPORT(parse) double parse(void) { return atof(text); }
      HANDSET_EXPORT(scale) void scale(void) { sink = sink * 1.5; }`);
    const { message } = await buildProject(dir).catch((error) => error);
    for (const line of [
      /main.c:103 calls time: unknown import "wasi_snapshot_preview1.clock_time_get", which is a system call/,
      /main.c:104 calls fopen: unknown import/,
      /main.c:105 calls getchar: unknown import "wasi_snapshot_preview1.fd_read"/,
      /main.c:107 calls atof: .*no floating point/,
      /main.c:108: function "scale" uses .*no floating point/,
    ]) {
      expect(message).toMatch(line);
    }
    expect(message).not.toContain("puts");
  });
});
