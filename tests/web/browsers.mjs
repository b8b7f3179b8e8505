// Real browsers, and the two things that can answer the page, each on a free port of loopback.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";

import { BUILD } from "./built.mjs";

// Unlike import, require looks in NODE_PATH.
const puppeteer = createRequire(import.meta.url)("puppeteer-core");

const onPath = (names) => `${execSync(names.map((name) => `command -v ${name}`).join(" || "))}`.trim();

// Neither may look for updates or anything else beyond this machine.
export const chromium = () => puppeteer.launch({
  executablePath: onPath(["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
});
export const firefox = () => puppeteer.launch({
  browser: "firefox",
  executablePath: onPath(["firefox-esr", "firefox"]),
  timeout: 120000,
  extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
});

const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

/** A plain file server with no special header, which has the page in a folder. */
export async function staticSite() {
  const site = { asked: [], refused: null };
  const files = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    site.asked.push(path);
    const isServed = path.startsWith("/web/") && !site.refused?.test(path);
    const bytes = isServed && await readFile(BUILD + path).catch(() => null);
    const type = TYPES[path.split(".").pop()] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "Content-Type": type }).end(bytes || "");
  }).listen(0, "127.0.0.1");
  await once(files, "listening");
  const stop = () => files.close().closeAllConnections();
  return Object.assign(site, { url: `http://127.0.0.1:${files.address().port}/web/`, stop });
}

export async function server(...flags) {
  const child = spawn(`${BUILD}/bin/solve`, ["--serve", "--threads", "1", "--memory", "64M", ...flags,
    ...(flags.includes("--port") ? [] : ["--port", "0"])], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const [line] = await once(child.stdout, "data");
  return { url: `${line}`.trim(), stop: () => child.kill() && ended };
}
