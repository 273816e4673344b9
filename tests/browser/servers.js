// The servers of the browser tests, both on loopback: pubdex itself, and a site that embeds it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PROXY_PREFIX = "/library/search";

function announcedOrigin(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    server.stderr.setEncoding("utf8").on("data", (text) => {
      log += text;
      const origin = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(log);
      if (origin) resolve(origin[0]);
    });
    server.on("error", reject);
    server.on("close", () => reject(new Error(`pubdex serve ended before it listened:\n${log}`)));
  });
}

/**
 * Indexes `inputs`, the contents of files by their names, and serves them. `options` are more arguments for `serve`.
 * `index(files, ...arguments)` writes those files and updates the index.
 */
export async function startPubdex(inputs, ...options) {
  const program = process.env.PUBDEX;
  if (!program) throw new Error("Set PUBDEX to the path of the pubdex program.");
  const directory = mkdtempSync(join(tmpdir(), "pubdex-browser-"));
  function index(files, ...args) {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
    execFileSync(program, ["index", "-i", "x.pubdex", ...args], { cwd: directory, stdio: "pipe" });
  }
  index(inputs, ...Object.keys(inputs));

  const args = ["serve", "-i", "x.pubdex", "--listen", "127.0.0.1:0", ...options];
  const server = spawn(program, args, { cwd: directory, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(server, "close");
  const origin = await announcedOrigin(server);
  return {
    origin,
    index,
    api: async (route) => (await fetch(`${origin}/api/${route}`)).json(),
    async stop() {
      server.kill();
      const [status] = await ended;
      rmSync(directory, { recursive: true });
      if (status !== 0) throw new Error(`pubdex serve ended with status ${status}`);
    },
  };
}

/**
 * Serves `site.html` at its root, and stands before `site.upstream` under a path prefix, as nginx would.
 * `site.intercept(url, response, pass)`, if set, gets the proxied requests first.
 */
export async function startSite() {
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${PROXY_PREFIX}/`)) {
      response.writeHead(request.url === "/" ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
      response.end(site.html);
      return;
    }
    const url = new URL(site.upstream + request.url.slice(PROXY_PREFIX.length));
    function pass() {
      const upstream = forward(url, { method: request.method, headers: request.headers }, (reply) => {
        reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      });
      request.pipe(upstream.on("error", () => response.destroy()));
    }
    if (site.intercept) site.intercept(url, response, pass);
    else pass();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const site = {
    origin,
    proxied: origin + PROXY_PREFIX,
    html: "",
    upstream: "",
    intercept: null,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}
