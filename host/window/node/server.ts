// Serves the page on loopback, and joins each page's socket to the session.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { InputError } from "../../base/errors.js";
import { MIB } from "../../base/numbers.js";
import { readBundle } from "../../files/bundles.js";
import { errorCode, fileProblem } from "../../files/problems.js";
import { pageHtml } from "../html.js";
import { MAX_REQUEST_BYTES, readRequest } from "../requests.js";
import type { Session } from "../session/session.js";
import { pack, SOCKET_PATH } from "../wire.js";

const LOOPBACK = "127.0.0.1";
const MAX_PAGES = 32;
/** A page gets one update at a time, so only a client that asks and never reads comes near this. */
const MAX_UNSENT_BYTES = 64 * MIB;
const POLICY_VIOLATION = 1008;

interface WindowServer {
  port: number;
  url: string;
  close(): Promise<void>;
}

type Files = Map<string, { type: string; body: string }>;

export async function serve(session: Session, wantedPort: number): Promise<WindowServer> {
  const files = pageFiles();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_REQUEST_BYTES });
  const server = createServer((request, response) => respond(request, response, files));
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const refuse = (status: string) =>
      socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
    if (!isOwn(request)) refuse("403 Forbidden");
    else if (request.url !== SOCKET_PATH) refuse("404 Not Found");
    else if (sockets.clients.size >= MAX_PAGES) refuse("503 Service Unavailable");
    else sockets.handleUpgrade(request, socket, head, (page) => join(page, session));
  });
  const port = await listen(server, wantedPort);
  return {
    port,
    url: `http://${LOOPBACK}:${port}/`,
    async close() {
      for (const page of sockets.clients) page.terminate();
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (port !== 0 && ["EADDRINUSE", "EACCES"].includes(errorCode(error))) return listen(server, 0);
    throw new InputError(`cannot serve the window on ${LOOPBACK}: ${fileProblem(error)}`);
  }
}

/** Read once and held in memory: no request ever reaches the file system. */
function pageFiles(): Files {
  const html = pageHtml(
    "handset-sim",
    '<link rel="stylesheet" href="/page.css">',
    '<script type="module" src="/page.js"></script>',
  );
  return new Map([
    ["/", { type: "text/html", body: html }],
    ["/page.js", { type: "text/javascript", body: readBundle("page.js") }],
    ["/page.css", { type: "text/css", body: readBundle("page.css") }],
  ]);
}

/** A foreign Host is another site's name pointed at loopback; a foreign Origin is another site's script. */
function isOwn({ headers, socket }: IncomingMessage): boolean {
  const own = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`));
  return (
    own.some(({ host }) => host === headers.host?.toLowerCase()) &&
    (headers.origin === undefined || own.some(({ origin }) => origin === headers.origin))
  );
}

function respond(request: IncomingMessage, response: ServerResponse, files: Files): void {
  const send = (status: number, body: string, type = "text/plain") => {
    response.writeHead(status, {
      "Content-Type": `${type}; charset=utf-8`,
      "Cache-Control": "no-store",
      "X-Content-Type-Options": "nosniff",
      "Cross-Origin-Resource-Policy": "same-origin",
      "Content-Security-Policy":
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; " +
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
      Allow: "GET, HEAD",
    });
    response.end(body);
  };
  const file = files.get((request.url ?? "").split("?")[0]);
  if (!isOwn(request)) send(403, "The handset answers only its own page, on this computer.\n");
  else if (!file) send(404, "Not found.\n");
  else if (request.method !== "GET" && request.method !== "HEAD") send(405, "Method not allowed.\n");
  else send(200, file.body, file.type);
}

function join(page: WebSocket, session: Session): void {
  const link = session.connect((reply) => {
    if (page.bufferedAmount > MAX_UNSENT_BYTES) page.terminate();
    else page.send(pack(reply));
  });
  page.on("message", (data: Buffer<ArrayBuffer>, binary) => {
    if (page.readyState !== page.OPEN) return;
    try {
      link.request(readRequest(binary ? data : data.toString()));
    } catch (error) {
      // The session reports its own failures, so this is a message that the page would never send.
      link.close();
      page.close(POLICY_VIOLATION, error instanceof InputError ? "not a window message" : "");
    }
  });
  page.on("error", () => link.close());
  page.on("close", () => link.close());
}
