import { once } from "node:events";
import { request, Server } from "node:http";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { serve } from "../../../host/window/node/server.js";
import { MAX_REQUEST_BYTES } from "../../../host/window/requests.js";
import { connect, eventually } from "../host.js";
import { keyEvents } from "../probe.js";
import { rig } from "../session/rig.js";

const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": Buffer.alloc(16).toString("base64"),
};

async function start(wantedPort = 0) {
  const { session, terminal } = rig();
  const server = await serve(session, wantedPort);
  onTestFinished(() => {
    session.close();
    return server.close();
  });
  const status = (path, headers = {}, method = "GET") =>
    new Promise((resolve, reject) => {
      const answered = ({ statusCode, socket }) => {
        socket.destroy();
        resolve(statusCode);
      };
      request({ host: "127.0.0.1", port: server.port, path, method, headers, agent: false }, answered)
        .on("upgrade", answered)
        .on("error", reject)
        .end();
    });
  return { ...server, status, terminal };
}

describe("the window's server", () => {
  it("listens on loopback only", async () => {
    const listen = vi.spyOn(Server.prototype, "listen");
    onTestFinished(() => listen.mockRestore());
    await start();
    expect(listen.mock.contexts.map((server) => server.address().address)).toEqual(["127.0.0.1"]);
  });

  it("gives 403 to a foreign Host or Origin, for the page and for the socket", async () => {
    const { status, port } = await start();
    const foreign = [
      { host: "example.test" },
      { host: `localhost.example.test:${port}` },
      { host: `127.0.0.1:${port + 1}` },
      { origin: "http://example.test" },
      { origin: `http://localhost:${port + 1}` },
      { origin: `https://127.0.0.1:${port}` },
      { origin: "null" },
    ];
    for (const headers of foreign) {
      expect([await status("/", headers), await status("/socket", { ...UPGRADE, ...headers })]).toEqual([
        403, 403,
      ]);
    }
    const own = { host: `localhost:${port}`, origin: `http://localhost:${port}` };
    expect([await status("/", own), await status("/socket", { ...UPGRADE, ...own })]).toEqual([200, 101]);
  });

  it("serves the page's own files and nothing else", async () => {
    const { status } = await start();
    for (const path of ["/", "/?x=1", "/page.js", "/page.css"]) expect(await status(path)).toBe(200);
    for (const path of [
      "/../package.json",
      "/%2e%2e/package.json",
      "/handset.js",
      "//",
      "/%",
      "/__proto__",
    ]) {
      expect(await status(path)).toBe(404);
    }
    expect([await status("/", {}, "POST"), await status("/other", UPGRADE)]).toEqual([405, 404]);
  });

  it("takes a free port if the wanted one is busy", async () => {
    const first = await start();
    const second = await start(first.port);
    expect(second.port).not.toBe(first.port);
    expect(await second.status("/")).toBe(200);
  });

  it.each([
    ["not JSON", "{", 1008],
    ["unknown", '{"type":"format-disk"}', 1008],
    ["no key", '{"type":"key","code":7,"down":true}', 1008],
    ["too long", JSON.stringify({ type: "reset" }) + " ".repeat(3000), 1008],
    ["too large", new Uint8Array(MAX_REQUEST_BYTES + 1), 1009],
  ])("drops a page whose message is %s, releases its keys, and serves on", async (_, message, code) => {
    const { url, terminal } = await start();
    const [bad, good] = [await connect(url), await connect(url)];
    bad.send("key", { code: 53, down: true });
    bad.socket.send(message);
    expect((await once(bad.socket, "close"))[0]).toBe(code);
    await eventually(() => keyEvents(terminal).at(-1)).toBe("-5");
    good.tap("7");
    await eventually(() => good.lcd[0]).toBe(2);
  });
});
