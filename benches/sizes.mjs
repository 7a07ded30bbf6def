// Every feature through the command, the page and the element, at the usual size and at ten times that.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { launch, link, serve } from "../tests/browser/harness.mjs";
import { ACKLAB } from "./support/command.mjs";
import { assignment, careful, careless, chain, cluster, definitions, handIns, troubled } from "./support/inputs.mjs";
import { median } from "./support/median.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {(page: Page) => Promise<unknown>} Step */

const RUNS = 3;
/** A job that takes longer than this is timed once. */
const LONG_MS = 3000;
const folder = mkdtempSync(join(tmpdir(), "acklab-bench-"));
const [site, browser] = await Promise.all([serve(), launch()]);

/** @param {() => Promise<number>} once */
async function typical(once) {
  const times = [await once()];
  while (times.length < RUNS && times[0] < LONG_MS) times.push(await once());
  return median(times);
}

/** @param {string} words @param {string} text @param {Record<string, string>} [others] Further files, by name. */
function command(words, text, others = {}) {
  const files = { input: text, ...others };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return typical(async () => {
    const start = performance.now();
    const args = [...words.split(" "), ...Object.keys(files)];
    const { status, stderr } = spawnSync(ACKLAB, args, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
    // 1 is a finding.
    if (status !== 0 && status !== 1) throw new Error(`${words}: ${stderr}`);
    return performance.now() - start;
  });
}

/** Waits until the page has no slice of work left. @type {Step} */
const idle = (page) =>
  page.evaluate(async () => {
    while ((await new Promise((resolve) => requestIdleCallback(resolve))).timeRemaining() < 10);
  });

/** Times `act` on a fresh page, after `prepare`. @param {Step} prepare @param {Step} act */
const inPage = (prepare, act) =>
  typical(async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(60_000);
    await prepare(page);
    await idle(page);
    const start = performance.now();
    await act(page);
    await idle(page);
    const elapsed = performance.now() - start;
    await page.close();
    return elapsed;
  });

/** @param {Page} page @param {RegExp} pattern */
const until = (page, pattern) =>
  page.waitForFunction((source) => new RegExp(source).test(document.querySelector("ack-lab")?.shadowRoot?.textContent ?? ""), pattern.source);

/** @param {string} toml @param {string} [name] @returns {Step} */
const open = (toml, name = "lab.html") => (page) => page.goto(`${site.url}${name}#${link(toml)}`).then(() => page.locator(".stage").waitFor());

/** @param {string} toml @param {string} [name] */
const load = (toml, name) => inPage(async () => {}, open(toml, name));

/** @param {string} toml @param {(lab: any) => unknown} call */
const element = (toml, call) => inPage(open(toml, "embed.html"), (page) => page.locator("ack-lab").evaluate(call));

/** @param {string} toml @param {string} name @param {string} shown What it has once it is ready. */
const panel = (toml, name, shown) =>
  inPage(open(toml), async (page) => {
    await page.locator("ack-lab").evaluate((/** @type {any} */ lab, name) => lab.showPanel(name), name);
    await page.locator(shown).first().waitFor();
  });

/** @param {string} toml @param {RegExp} button @param {RegExp} shown */
const press = (toml, button, shown) =>
  inPage(open(toml), (page) => page.getByRole("button", { name: button }).first().click().then(() => until(page, shown)));

/** @param {string} toml @param {Record<string, string>} files @param {RegExp} shown */
const drop = (toml, files, shown) =>
  inPage(open(toml), async (page) => {
    await page.locator(".stage").evaluate((stage, files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      stage.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files);
    await until(page, shown);
  });

/** @type {[string, string, number, (size: number) => Promise<number>][]} */
const JOBS = [
  ["`run`", "messages", 5_000, (size) => command("run", troubled(size))],
  ["`run --json`", "messages", 5_000, (size) => command("run --json", troubled(size))],
  ["`run`, in Czech", "messages", 5_000, (size) => command("run --language cs", troubled(size))],
  ["`run`, on a cluster", "messages", 5_000, (size) => command("run", cluster(size))],
  ["`run`", "services", 4, (size) => command("run", chain(size))],
  ["`export`, Mermaid", "messages", 500, (size) => command("export --format mermaid", troubled(size))],
  ["`export`, SVG", "messages", 500, (size) => command("export --format svg", troubled(size))],
  ["`check`, which holds", "messages", 5, (size) => command("check", careful(size))],
  ["`check`, with findings and fixes", "messages", 5, (size) => command("check --format markdown", careless(size))],
  ["`check`", "service", 1, (size) => command("check", chain(size))],
  ["`code`", "services", 4, (size) => command("code", chain(size))],
  ["`import`", "queues", 1_000, (size) => command("import", definitions(size))],
  ["`guide`", "messages", 5, (size) => command("guide", assignment(size))],
  ["`student-copy`", "messages", 5, (size) => command("student-copy", assignment(size))],
  ["`grade`", "files", 500, (size) => command("grade", assignment(), handIns(size))],
  ["Page: load", "messages", 500, (size) => load(troubled(size))],
  ["Page: load, in Czech", "messages", 500, (size) => load(troubled(size).replace("fold =", 'language = "cs", fold ='))],
  ["Page: load a cluster", "messages", 500, (size) => load(cluster(size))],
  ["Page: load", "services", 4, (size) => load(chain(size))],
  ["Page: add a service", "services", 4, (size) => press(chain(size), /Add a service/, /Service \d/)],
  ["Page: a review, which holds", "messages", 5, (size) => press(careful(size), /Find a way/, /runs, with up to/)],
  ["Page: a review, with findings and fixes", "messages", 5, (size) => press(careless(size), /Find a way/, /Search again/)],
  ["Page: import", "queues", 1_000, (size) => drop(careful(5), { "definitions.json": definitions(size) }, /Virtual host/)],
  ["Page: marking", "files", 500, (size) => drop(assignment(), handIns(size), new RegExp(`of ${size.toLocaleString("en")}\\.`))],
  ["Page: Compare", "messages", 500, (size) => panel(troubled(size), "compare", ".tool svg")],
  ["Page: Present", "messages", 500, (size) => panel(troubled(size), "present", ".tool button")],
  ["Page: Share", "messages", 500, (size) => panel(troubled(size), "share", ".preview .stage")],
  ["Page: Code", "services", 4, (size) => panel(chain(size), "code", ".code-listing")],
  ["Page: Edit as text", "services", 4, (size) => panel(chain(size), "text", ".editor textarea")],
  ["Element: load", "messages", 500, (size) => load(troubled(size), "embed.html")],
  ["Element: `report`", "messages", 500, (size) => element(troubled(size), (lab) => lab.report.ending)],
  ["Element: `finish()`", "messages", 500, (size) => element(troubled(size), (lab) => lab.finish())],
  ["Element: `act()`", "messages", 500, (size) => element(troubled(size), (lab) => (lab.act({ do: "nack", message: 5 }), lab.pause()))],
];

console.log("| Job | Usual size | ms | Ten times that, ms |\n|---|---|---|---|");
for (const [job, unit, size, time] of JOBS.filter(([job]) => job.includes(process.argv[2] ?? ""))) {
  const [usual, large] = [await time(size), await time(size * 10)].map((ms) => Math.round(ms).toLocaleString("en"));
  console.log(`| ${job} | ${size.toLocaleString("en")} ${unit} | ${usual} | ${large} |`);
}
await Promise.all([browser.close(), site.close()]);
rmSync(folder, { recursive: true });
