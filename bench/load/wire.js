// Thin connections. A full client library would make the load generator the limit.
import http from "node:http";
import { once } from "node:events";
import WebSocket from "ws";

const agent = new http.Agent({ keepAlive: true });

export const traffic = { frames: 0, bytes: 0 };

export function count(frame) {
  traffic.frames += 1;
  traffic.bytes += frame.length;
}

export function post(url, body, token, read = JSON.parse) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return new Promise((resolve, reject) => {
    http
      .request(url, { method: "POST", agent, headers }, (reply) => {
        const chunks = [];
        reply.on("data", (chunk) => chunks.push(chunk));
        reply.on("end", () => {
          const text = Buffer.concat(chunks).toString();
          if (reply.statusCode < 300) resolve(read(text));
          else reject(new Error(`${url}: ${text}`));
        });
      })
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

export function eventStream(url, token, onData) {
  return http.get(url, { headers: { authorization: `Bearer ${token}` } }, (reply) => {
    let pending = "";
    reply.setEncoding("utf8").on("error", () => {});
    reply.on("data", (chunk) => {
      const messages = (pending + chunk).split("\n\n");
      pending = messages.pop();
      for (const message of messages) if (message.startsWith("data: ")) onData(message.slice(6));
    });
  });
}

export function webSocket(url, protocol) {
  return new WebSocket(url.replace("http", "ws"), protocol, { perMessageDeflate: false, skipUTF8Validation: true });
}

export async function graphqlSocket(url, token) {
  const socket = webSocket(`${url}/graphql`, "graphql-transport-ws");
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "connection_init", payload: token && { authorization: `Bearer ${token}` } }));
  await once(socket, "message");
  return socket;
}

export function subscribe(socket, id, query, variables) {
  socket.send(JSON.stringify({ id, type: "subscribe", payload: { query, variables } }));
}

export const report = (line) => console.log(JSON.stringify(line));
