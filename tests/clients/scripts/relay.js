// A proxy in front of the test's own server, which a test can make fail.

import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { createGunzip } from "node:zlib";

export const SERVER = process.env.KIFU_SERVER;

/** Faults for one request. Each takes the response, and a function that passes the request on. */
export const loseReply = (response, pass) => pass((reply) => reply.resume().on("end", () => response.destroy()));
export const withholdReply = (_, pass) => pass((reply) => reply.resume());
export const answer =
  (status, headers = {}, body = "<h1>A proxy's page</h1>") =>
  (response) =>
    response.writeHead(status, headers).end(body);
/** The client gets what `change` makes of a successful JSON reply. */
export const rewrite = (change) => (response, pass) =>
  pass(async (reply) => {
    const isZipped = reply.headers["content-encoding"] === "gzip";
    const body = await json(isZipped ? reply.pipe(createGunzip()) : reply).catch(() => null);
    const sent = reply.statusCode < 300 && body ? (change(body) ?? body) : body;
    response.writeHead(reply.statusCode, { "Access-Control-Allow-Origin": "*" }).end(JSON.stringify(sent));
  });

/** It serves kifu under /games, and closes when the test ends. */
export async function openRelay(test) {
  const ends = new Set();
  const relay = {
    /** Each of the next requests meets one of these. */
    faults: [],
    /** Gives the fault for a request that meets none of those, if it has one. */
    faultFor: (_request) => undefined,
    requests: [],
    /** Open connections drop. */
    cut() {
      for (const end of ends) end.destroy();
    },
    /** Open streams and sockets stay open, and carry nothing more. */
    silence() {
      for (const end of ends) end.unpipe();
    },
  };
  const track = (end) => {
    ends.add(end);
    return end.on("error", () => {}).on("close", () => ends.delete(end));
  };

  const server = createServer((request, response) => {
    relay.requests.push({ url: request.url, key: request.headers["idempotency-key"], at: performance.now() });
    if (!request.url.startsWith("/games/")) return answer(404)(response);
    const pass = (replied) => {
      const { method, headers } = request;
      const onward = forward(SERVER + request.url.slice("/games".length), { method, headers, agent: false }, replied);
      onward.on("error", () => response.headersSent || answer(502)(response));
      response.on("close", () => onward.destroy());
      request.pipe(onward);
    };
    const fault = relay.faults.shift() ?? relay.faultFor(request);
    if (fault) return fault(response, pass);
    pass((reply) => {
      const { connection, ...headers } = reply.headers;
      response.writeHead(reply.statusCode, headers).flushHeaders();
      track(reply)
        .on("error", () => response.destroy())
        .pipe(response);
    });
  });
  server.on("connection", track);
  server.on("upgrade", (request, near) => {
    const far = track(connect(new URL(SERVER).port, "127.0.0.1"));
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${request.url.slice("/games".length)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  relay.url = `http://127.0.0.1:${server.address().port}/games/`;
  test.after(() => {
    server.close();
    relay.cut();
  });
  return relay;
}
