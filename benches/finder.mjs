// The finder beside the release at commit 7400ded: as a command, against stateright, and in Chromium.
//
// ACKLAB_BASE names that release's command. Without it, the command is built from the repository's history.
// ACKLAB_BASE_DIST names its dist/ folder, which adds its rows for Chromium.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";

import { ROOT, launch, link, serve } from "../tests/browser/harness.mjs";
import { ACKLAB, TARGET } from "./support/command.mjs";

const RELEASE = "7400ded";
/** A quick command is run again until this much time has gone into it, and its best round counts. */
const MS_TIMED = 3000;
const VERDICTS = ["holds", "breaks", "cannot read the file", "no verdict"];

/** @param {number} count @param {string} [settings] */
function fanOut(count, settings = "") {
  const names = Array.from({ length: count }, (_, index) => `q${index}`);
  const queues = names.map((name) => `{ name = "${name}" }`);
  const bindings = names.map((name) => `{ exchange = "orders", queue = "${name}" }`);
  return `${settings}\nexchange = [{ name = "orders", type = "fanout" }]\nqueue = [${queues}]\nbinding = [${bindings}]`;
}

const WITHOUT_UNBIND = `check.faults = ["cut-publisher", "cut-consumer", "stall-publisher", "stall-consumer", "slow-network",
  "crash-publisher", "crash-consumer", "crash-broker", "restart-broker", "block-broker", "nack", "hang-consumer", "outage",
  "poison", "delete-exchange", "revoke"]`;

/** @type {[string, string, ...string[]][]} */
const CHECKS = [
  ["The defaults, two faults", ""],
  ["The defaults, three faults", "", "--faults", "3"],
  ["A fan-out to ten queues, without `unbind`", fanOut(10, WITHOUT_UNBIND)],
  ["The shop of four services, two faults", readFileSync(join(ROOT, "scenarios/shop.toml"), "utf8")],
  ["A cluster of three nodes, two faults", "broker.nodes = 3"],
  ["A fan-out to 250 queues", fanOut(250)],
  ["A fan-out to 500 queues", fanOut(500)],
  ["A fan-out to 1,000 queues", fanOut(1000)],
];

const IN_THE_PAGE = {
  "RabbitMQ defaults": 'title = "Defaults"',
  "Folders defaults": 'broker.kind = "folders"',
  "No outbox": "publisher.outbox = false",
  "A length limit of 50,000": "broker.max-length = 50000",
};

function buildRelease() {
  const folder = join(TARGET, RELEASE);
  const command = join(folder, "target/release/acklab");
  if (!existsSync(command)) {
    mkdirSync(folder, { recursive: true });
    execFileSync("git", ["archive", "--output", join(folder, "source.tar"), RELEASE], { cwd: ROOT });
    execFileSync("tar", ["-xf", "source.tar"], { cwd: folder });
    execFileSync("cargo", ["build", "--locked", "--quiet", "--release", "--target-dir", "target"], { cwd: folder, stdio: "inherit" });
  }
  return command;
}

/** The most memory that a process has had so far, in MB. Only Linux tells. @param {number | undefined} pid */
function peakOf(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** One whole `acklab check`, as a table's cell. @param {string} command @param {string} toml @param {string[]} options */
async function check(command, toml, options) {
  let [best, peak, cell] = [Infinity, 0, ""];
  for (const start = performance.now(); performance.now() - start < MS_TIMED; ) {
    const began = performance.now();
    const child = spawn(command, ["check", "-", ...options], { stdio: ["pipe", "ignore", "ignore"] });
    const watch = setInterval(() => (peak = Math.max(peak, peakOf(child.pid))), 10);
    child.stdin.end(toml);
    const [code] = await once(child, "close");
    clearInterval(watch);
    if (code === 2) return VERDICTS[code];
    best = Math.min(best, performance.now() - began);
    cell = `${(best / 1000).toFixed(2)} s, ${Math.ceil(peak)} MB, ${VERDICTS[code]}`;
  }
  return cell;
}

/** @param {import("playwright-core").Browser} browser @param {string} url */
async function searchInThePage(browser, url) {
  const page = await browser.newPage();
  await page.goto(url);
  // The first search also loads the tools module.
  await page.getByRole("button", { name: "Find a way to break it" }).click();
  const again = page.getByRole("button", { name: "Search again" });
  await again.waitFor({ timeout: 300_000 });

  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  const elapsed = await again.evaluate(async (button) => {
    const start = performance.now();
    const panel = /** @type {Element} */ (button.closest(".finder"));
    /** @type {HTMLElement} */ (button).click();
    do await new Promise((resolve) => setTimeout(resolve));
    while (!panel.querySelector(".finder-verdict, .finder-row"));
    return performance.now() - start;
  });
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && event.tdur).map((event) => event.tdur / 1000);
  await page.close();
  return [elapsed, tasks.reduce((sum, task) => sum + task, 0), Math.max(0, ...tasks)].map((ms) => `${Math.round(ms)} ms`);
}

const base = process.env.ACKLAB_BASE ?? buildRelease();
console.log(`A whole \`acklab check\`, from its start to its exit, on ${availableParallelism()} cores.\n`);
console.log(`| Search | At ${RELEASE} | Now |\n|---|---|---|`);
for (const [name, toml, ...options] of CHECKS) {
  console.log(`| ${name} | ${await check(base, toml, options)} | ${await check(ACKLAB, toml, options)} |`);
}
console.log();

const native = spawnSync("cargo", ["bench", "--locked", "--quiet", "--bench", "finder"], { cwd: ROOT, stdio: "inherit" });
process.exitCode = native.status ?? 1;

const browser = await launch();
const builds = [{ name: "Now", site: await serve(), page: "lab.html" }];
if (process.env.ACKLAB_BASE_DIST) builds.push({ name: RELEASE, site: await serve(process.env.ACKLAB_BASE_DIST), page: "" });
console.log("\n| Set-up | Build | From the click to the first finding, or to the verdict | CPU time | Longest task, in CPU time |");
console.log("|---|---|---|---|---|");
for (const [setUp, toml] of Object.entries(IN_THE_PAGE)) {
  for (const { name, site, page } of builds) {
    const figures = await searchInThePage(browser, `${site.url}${page}#${link(`view.autoplay = false\n${toml}`)}`);
    console.log(`| ${setUp} | ${name} | ${figures.join(" | ")} |`);
  }
}
await Promise.all([...builds.map(({ site }) => site.close()), browser.close()]);
