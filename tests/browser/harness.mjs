// Serves dist/ on loopback and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves a folder under a sub-path, gzipped, as a static host would.
 * `pages` adds files by name: a text, or `{body, headers}`.
 */
export async function serve(folder = DIST, pages = {}) {
  const zipped = new Map();
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const name = normalize(path.replace(/^\/course\//, "").replace(/(^|\/)$/, "$1index.html"));
    if (path === "/favicon.ico") return response.writeHead(204).end();
    const page = typeof pages[name] === "string" ? { body: pages[name] } : pages[name];
    if (!page && !zipped.has(name)) zipped.set(name, await readFile(join(folder, name)).then(gzipSync, () => null));
    const body = page ? gzipSync(page.body) : zipped.get(name);
    if (!body || !path.startsWith("/course/")) return response.writeHead(404).end();
    const headers = { "content-type": TYPES[extname(name)] ?? "text/plain", "content-encoding": "gzip", ...page?.headers };
    response.writeHead(200, headers).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/course/`, pages, close };
}

export function launch(args = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args });
}

/**
 * After 16 ms of work by `Date.now`, Yew leaves the next render to a timer, which a test that acts and then
 * looks would race on a busy machine. With that clock stopped, a page is drawn before the test's next call.
 */
function stopDate() {
  const now = Date.now();
  Date.now = () => now;
}

/** One server and one browser for a test file. Call it at the top level, with node:test's `after`. */
export async function start(after) {
  const [site, browser] = await Promise.all([serve(), launch()]);
  after(() => Promise.all([site.close(), browser.close()]));

  /** Opens a page for test `t`, which fails if the page logs an error. Options other than `realDate` are Playwright's. */
  async function open(t, path = "", { realDate = false, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    if (!realDate) await page.addInitScript(stopDate);
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
    t.after(async () => {
      await page.close();
      assert.deepEqual(page.errors, []);
    });
    // With no file named, it is the Lab page.
    await page.goto(new URL(path, `${site.url}lab.html`).href);
    return page;
  }

  /** Opens the Lab page on a scenario, and waits for its controls. */
  async function openLab(t, toml, options) {
    const page = await open(t, toml === undefined ? "" : `#${link(toml)}`, options);
    await page.waitForFunction(() => performance.getEntriesByName("acklab-ready").length > 0);
    return page;
  }

  return { site, browser, open, openLab };
}

export function link(toml) {
  return `1.${Buffer.byteLength(toml)}.${Buffer.from(toml).toString("base64url")}`;
}

/** Skips to the end of the first lab's run, and gives its report. */
export function finish(page) {
  return page.locator("ack-lab").first().evaluate((lab) => (lab.finish(), lab.report));
}

/** Runs the `acklab` command, and gives what it prints. */
export function cli(args, input, command = join(ROOT, "target/debug/acklab")) {
  return execFileSync(command, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** What axe-core finds wrong with the page as it is now. */
export async function violations(page) {
  await page.evaluate(await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const found = await page.evaluate(() => globalThis.axe.run());
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.target} ${node.failureSummary}`).join("; ")}`);
}
