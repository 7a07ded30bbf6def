// The page beside Mermaid: the first diagram on a slow link, and the cost of one more arrow.

import { cpus } from "node:os";
import { join } from "node:path";

import { cli, DIST, launch, link, ROOT, serve } from "../tests/browser/harness.mjs";
import { ACKLAB } from "./support/command.mjs";
import { median } from "./support/median.mjs";

const SLOW = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const LOADS = 5;
const ARROWS_TIMED = 21;
/** A message that nothing happens to has five arrows. */
const ARROWS_PER_MESSAGE = 5;

const medians = (runs) => runs[0].map((_, column) => median(runs.map((run) => run[column])));
const isArrow = (line) => /^\s*\w+--?(>>|x)/.test(line);
const longRun = (arrows) => `publisher.messages = ${arrows / ARROWS_PER_MESSAGE + ARROWS_TIMED}\npublisher.confirms = "each"\nview = { fold = false, autoplay = false }`;

const opening = cli(["export", join(ROOT, "scenarios/opening.toml"), "--format", "mermaid"], "", ACKLAB);
const mermaid = await serve(join(ROOT, "node_modules/mermaid/dist"), {
  "index.html": `<!doctype html><meta charset="utf-8"><div id="picture"></div><script type="module">
    import mermaid from "./mermaid.esm.min.mjs";
    mermaid.initialize({ startOnLoad: false, maxTextSize: 1e9, maxEdges: 1e9 });
    globalThis.draw = async (text) => { picture.innerHTML = (await mermaid.render("diagram", text)).svg; picture.offsetHeight; };
    await draw(${JSON.stringify(opening)});
    requestAnimationFrame(() => setTimeout(() => performance.mark("drawn")));
  </script>`,
});
const [site, browser] = await Promise.all([serve(DIST), launch()]);
/** `node benches/page.mjs loads` leaves out the arrows, which take some minutes. */
const onlyLoads = process.argv[2] === "loads";

async function open(url, mark, network) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  // A lesson's first lab works once its question can be answered.
  await page.addInitScript(() => addEventListener("acklab-ready", ({ target }) => target.shadowRoot.querySelector(".answer") && performance.mark("question")));
  if (network) {
    const session = await page.context().newCDPSession(page);
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", network);
  }
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction((name) => performance.getEntriesByName(name).length, mark, { polling: 250, timeout: 120_000 });
  return page;
}

/** The medians over several cold loads: the first paint, the mark, and the bytes that had arrived by the mark. */
async function load(url, mark) {
  await (await open(url, mark)).close();
  const runs = [];
  for (let count = 0; count < LOADS; count++) {
    const page = await open(url, mark, SLOW);
    runs.push(await page.evaluate((name) => {
      const at = (entry) => performance.getEntriesByName(entry)[0]?.startTime;
      const files = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
      return [at("first-contentful-paint"), at(name), files.filter((file) => file.responseEnd <= at(name)).reduce((sum, file) => sum + file.transferSize, 0)];
    }, mark));
    await page.close();
  }
  return medians(runs);
}

/** Runs in a page, and gives it `time`. A paced job starts with a frame, after the last one has been painted. */
function addStopwatch(paced) {
  // After a slow render, Yew draws nothing more until a timer has run.
  globalThis.rest = () => new Promise((resolve) => setTimeout(resolve, 5)).then(() => new Promise(requestAnimationFrame));
  globalThis.time = async (job) => {
    if (paced) await globalThis.rest();
    const start = performance.now();
    await job();
    return performance.now() - start;
  };
}

/** Mermaid has to draw the whole diagram again. It is given the lab's own export of it. */
async function mermaidArrow(arrows, paced) {
  const lines = cli(["export", "-"], longRun(arrows), ACKLAB).split("\n");
  const ends = lines.flatMap((line, index) => (isArrow(line) ? [index + 1] : [])).slice(arrows, arrows + ARROWS_TIMED);
  const page = await open(mermaid.url, "drawn");
  await page.evaluate(addStopwatch, paced);
  const times = await page.evaluate(async (sources) => {
    const times = [];
    for (const source of sources) times.push(await globalThis.time(() => globalThis.draw(source)));
    return times;
  }, ends.map((end) => lines.slice(0, end).join("\n")));
  await page.close();
  return median(times);
}

/** One step of the whole lab, with its folders and ledger, and a forced layout. Before that, seeks to scattered places. */
async function labArrow(arrows, paced) {
  const page = await open(`${site.url}lab.html#${link(longRun(arrows))}`, "acklab-ready");
  await page.evaluate(addStopwatch, paced);
  const [steps, seeks] = await page.locator("ack-lab").evaluate(async (lab, [timed, share]) => {
    const [picture, scrubber] = [".diagram", ".scrubber input"].map((selector) => lab.shadowRoot.querySelector(selector));
    const time = (act, isSeek) => globalThis.time(async () => {
      const before = scrubber.value;
      act();
      // A long seek is sliced, and a command takes effect only once it has arrived.
      if (isSeek) await arrived();
      await Promise.resolve();
      // After a slow render, Yew leaves the next to a timer, and that wait counts too.
      for (let waits = 0; waits < 10 && scrubber.value === before; waits++) await new Promise((resolve) => setTimeout(resolve));
      picture.getBoundingClientRect();
      if (scrubber.value === before) throw new Error("the lab was not drawn in the time that was measured");
    });
    const arrived = async () => {
      for (const message of [1, null]) {
        lab.selected = message;
        while (lab.selected !== message) await new Promise((resolve) => setTimeout(resolve));
      }
    };
    lab.finish();
    await arrived();
    const events = lab.position;
    const [steps, seeks] = [[], []];
    for (let count = 1; count <= timed; count++) {
      await globalThis.rest();
      seeks.push(await time(() => (lab.position = Math.floor(events * ((count * 0.618) % 1))), true));
    }
    lab.reset();
    lab.position = Math.floor(events * share);
    await arrived();
    await globalThis.rest();
    await globalThis.rest();
    while (steps.length < timed) {
      const spent = await time(() => lab.step());
      if (lab.shadowRoot.querySelector(".present .shaft")) steps.push(spent);
    }
    return [steps, seeks];
  }, [ARROWS_TIMED, arrows / (arrows + ARROWS_TIMED * ARROWS_PER_MESSAGE)]);
  await page.close();
  return [median(steps), median(seeks)];
}

const [[firstFrame, ready, bytes], [, drawn, mermaidBytes]] = [await load(site.url, "acklab-ready"), await load(mermaid.url, "drawn")];
const [, question, lessonBytes] = await load(`${site.url}learn/plain-publish.html`, "question");
const rows = [
  ["First diagram on screen, slow", drawn, firstFrame],
  ["Controls working, slow (Mermaid: its picture)", drawn, ready],
  ["A lesson's first lab working, slow (Mermaid: its picture)", drawn, question],
];
const seeks = [];
for (const paced of onlyLoads ? [] : [false, true]) {
  for (const arrows of [40, 1_000, 100_000]) {
    const runs = [];
    while (runs.length < LOADS) runs.push([arrows > 1_000 ? undefined : await mermaidArrow(arrows, paced), ...(await labArrow(arrows, paced))]);
    const [theirs, step, seek] = medians(runs);
    rows.push([`One more arrow at ${arrows}, ${paced ? "one a frame" : "back to back"}`, theirs, step]);
    if (paced) seeks.push(`${seek.toFixed(1)} ms at ${arrows} arrows`);
  }
}
console.log(`${cpus().length} x ${cpus()[0].model}, Chromium ${browser.version()}`);
console.table(rows.map(([measure, theirs, ours]) => ({ measure, "Mermaid, ms": theirs?.toFixed(1), "acklab, ms": ours.toFixed(1), ratio: theirs && (theirs / ours).toFixed(2) })));
console.log(`Transferred by then: acklab ${(bytes / 1e3).toFixed(1)} kB, a lesson ${(lessonBytes / 1e3).toFixed(1)} kB, Mermaid ${(mermaidBytes / 1e3).toFixed(1)} kB. A seek: ${seeks.join(", ")}.`);
await Promise.all([browser.close(), site.close(), mermaid.close()]);
