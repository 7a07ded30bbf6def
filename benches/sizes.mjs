// Every command, the embed, the finder and import in the page, at the usual size and at ten times that.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { launch, link, ROOT, serve } from "../tests/browser/harness.mjs";
import { median } from "./support/median.mjs";

const RUNS = 5;
const folder = mkdtempSync(join(tmpdir(), "acklab-bench-"));

/** A run with retries, a crash and a cut, and nothing folded away. */
const scenario = (messages) => `publisher.messages = ${messages}\nconsumer.count = 2\nview = { fold = false, autoplay = false }
action = [{ do = "poison", message = 2 }, { do = "crash-consumer", message = 3 }, { do = "cut-publisher", message = 4 }]`;
const careful = (messages) => `publisher.messages = ${messages}\nview.autoplay = false`;

/** One exchange that reaches a tenth of the queues. */
function definitions(count) {
  const names = Array.from({ length: count }, (_, number) => `q${number}`);
  return JSON.stringify({
    vhosts: [{ name: "/" }],
    exchanges: [{ name: "events", vhost: "/", type: "topic", durable: true, arguments: {} }],
    queues: names.map((name) => ({ name, vhost: "/", durable: true, arguments: { "x-queue-type": "quorum" } })),
    bindings: names.map((name, number) => ({ source: "events", vhost: "/", destination: name, destination_type: "queue", routing_key: `k${number % 10}.#`, arguments: {} })),
  });
}

function command(args, text) {
  const file = join(folder, "input");
  writeFileSync(file, text);
  return median(Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(join(ROOT, "target/release/acklab"), [args[0], file, ...args.slice(1)], { stdio: ["ignore", "ignore", "pipe"] });
    if (status !== 0) throw new Error(`${args}: ${stderr}`);
    return performance.now() - start;
  }));
}

const [site, browser] = await Promise.all([serve(), launch()]);

/** Times `act` on fresh pages, after `prepare`. */
async function inPage(prepare, act) {
  const times = [];
  for (let run = 0; run < 3; run++) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await prepare(page);
    const start = performance.now();
    await act(page);
    times.push(performance.now() - start);
    await page.close();
  }
  return median(times);
}

const until = (page, pattern) => page.waitForFunction((source) => new RegExp(source).test(document.querySelector("ack-lab")?.shadowRoot?.textContent), pattern.source);
const openLab = (toml) => (page) => page.goto(`${site.url}embed.html#${link(toml)}`).then(() => until(page, /Play/));
const drop = (text) => (page) => page.locator(".stage").evaluate((stage, json) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([json], "definitions.json"));
  stage.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}, text).then(() => until(page, /Virtual host/));

const JOBS = [
  ["run", "messages", 5_000, (size) => command(["run"], scenario(size))],
  ["run --json", "messages", 5_000, (size) => command(["run", "--json"], scenario(size))],
  ["export, Mermaid", "messages", 500, (size) => command(["export", "--format", "mermaid"], scenario(size))],
  ["export, SVG", "messages", 500, (size) => command(["export", "--format", "svg"], scenario(size))],
  ["check", "messages", 5, (size) => command(["check"], careful(size))],
  ["code", "messages", 5, (size) => command(["code"], careful(size))],
  ["import", "queues", 1_000, (size) => command(["import"], definitions(size))],
  ["Page: load embed.html", "messages", 500, (size) => inPage(async () => {}, openLab(scenario(size)))],
  ["Page: read the report", "messages", 500, (size) => inPage(openLab(scenario(size)), (page) => page.locator("ack-lab").evaluate((lab) => lab.report.ending))],
  ["Page: the finder, with loading it", "messages", 5, (size) => inPage(openLab(careful(size)), (page) => page.getByRole("button", { name: "Find a way" }).click().then(() => until(page, /runs, with up to/)))],
  ["Page: import, with loading it", "queues", 1_000, (size) => inPage(openLab(careful(5)), drop(definitions(size)))],
];

const rows = [];
for (const [job, unit, size, time] of JOBS) {
  rows.push({ job, "usual size": `${size} ${unit}`, "usual, ms": Math.round(await time(size)), "ten times, ms": Math.round(await time(size * 10)) });
}
console.table(rows);
await Promise.all([browser.close(), site.close()]);
rmSync(folder, { recursive: true });
