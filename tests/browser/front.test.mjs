// The front page: its story is won by its own controls.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { ROOT, finish, link, start, violations } from "./harness.mjs";

const { site, open } = await start(after);
const CONTROLS_MAX = 16;
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** For each chapter, its controls in order, each with what order 2 then comes to. */
const STORY = [
  [["Cut the connection", "sent lost"], ["Confirm mode", "confirmed done"]],
  [["Break the address", "confirmed lost"], ["Mandatory", "returned failed"], ["Mend it, and send again", "confirmed done"]],
  [["Crash the warehouse", "confirmed lost"], ["Ack after the work", "confirmed done"]],
  [["Give order 2 a bug", "confirmed dead"], ["Fix the bug, and redrive", "confirmed done"]],
];

const move = (page, label) => page.locator(".move", { hasText: label });
const caption = (page) => page.locator(".caption p").first().innerText();
const openChapter = (page) => page.locator(".chapter[aria-current] .name").innerText();

async function openFront(t, options, path = "index.html") {
  const page = await open(t, path, options);
  await page.locator(".chapters").waitFor();
  return page;
}

/** Presses a control, and gives what the last order comes to. */
async function play(page, label) {
  await move(page, label).click();
  const { believed, fate } = (await finish(page)).messages.at(-1);
  return `${believed} ${fate}`;
}

for (const [device, options] of [["a laptop", {}], ["a phone, in the dark", { ...PHONE, colorScheme: "dark" }]]) {
  test(`all four chapters are won by their controls, on ${device}`, async (t) => {
    const page = await openFront(t, { ...options, reducedMotion: "reduce" });
    for (const [index, moves] of STORY.entries()) {
      if (index > 0) await page.getByRole("button", { name: "Next chapter" }).click();
      for (const [label, outcome] of moves) {
        assert.equal(await page.locator(".chapter.good").count(), index);
        assert.equal(await play(page, label), outcome, label);
        assert.ok((await page.locator(":is(a, button, input, select, summary, .term):visible").count()) <= CONTROLS_MAX, label);
        const { y } = await page.locator(".stage").boundingBox();
        assert.ok(y >= 0, `the picture is on screen after ${label}`);
      }
      assert.match(await caption(page), /^Order 2 is shipped\./);
      assert.deepEqual(await violations(page), []);
    }
    assert.equal(await page.locator(".chapter.good").count(), STORY.length);
    assert.equal(await page.getByRole("button", { name: "Next chapter" }).count(), 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth > innerWidth), false);

    assert.match(await caption(page), /You have won every chapter/);
    await page.getByRole("button", { name: "Start over" }).click();
    await page.reload();
    assert.match(await openChapter(page), /The connection drops/);
    assert.equal(await page.locator(".chapter.good, .move.made").count(), 0);
  });
}

test("a press plays by itself to its verdict, and a reload keeps the place", async (t) => {
  const page = await openFront(t, { realDate: true });
  await move(page, "Cut the connection").dblclick();
  await page.locator(".caption").getByText("Order 2 is lost, and the shop does not know.").waitFor();
  await page.reload();
  await page.locator(".move.made").waitFor();
  assert.equal(await play(page, "Confirm mode"), "confirmed done");
  await page.reload();
  await page.locator(".chapter.good").waitFor();
  assert.match(await openChapter(page), /The address is wrong/);
  assert.equal(await play(page, "Break the address"), "confirmed lost");
});

test("controls in the wrong order win nothing, and say what to press", async (t) => {
  const page = await openFront(t);
  await page.getByRole("button", { name: "The address is wrong" }).click();
  await move(page, "Mend it").click({ force: true });
  assert.equal(await play(page, "Mandatory"), "confirmed done");
  assert.equal(await caption(page), "Nothing has gone wrong yet. Press “Break the address”.");
  assert.equal(await play(page, "Break the address"), "returned failed");
  assert.equal(await page.locator(".chapter.good").count(), 0);
});

test("what is pressed before the lab has come is kept", async (t) => {
  const page = await open(t, "about:blank");
  const script = new Promise((resolve) => page.route("**/acklab.js", resolve));
  await page.goto(site.url, { waitUntil: "commit" });
  await page.getByRole("button", { name: "Cut the connection" }).click();
  await (await script).continue();
  await page.locator(".move.made").waitFor();
});

test("a link with a scenario opens in the full lab, which is one click away", async (t) => {
  const page = await openFront(t);
  await page.getByRole("link", { name: "Open the full lab" }).click();
  await page.getByRole("combobox", { name: "Scenario" }).waitFor();
  await page.goto(`${site.url}#${link('title = "Mine"')}`, { waitUntil: "commit" });
  await page.waitForFunction(() => document.title === "Mine · acklab");
  assert.match(page.url(), /\/lab\.html#1\./);
});

test("a teacher can embed the story", async (t) => {
  const story = await readFile(`${ROOT}/scenarios/front.toml`, "utf8");
  const page = await openFront(t, { viewport: { width: 700, height: 760 } }, `embed.html#${link(story)}`);
  for (const [label, outcome] of STORY[0]) assert.equal(await play(page, label), outcome);
  assert.match(await page.locator("ack-lab").getAttribute("progress"), /\.1000$/);
  assert.ok((await page.locator("ack-lab").boundingBox()).height <= 760);
});

test("a term is explained on hover, focus and tap, until Escape", async (t) => {
  const page = await openFront(t, PHONE);
  const term = page.locator(".term", { hasText: "message broker" });
  const isShown = () => term.evaluate((it) => [getComputedStyle(it, "::after")].some(({ content, display }) => /A server/.test(content) && display !== "none"));
  for (const show of ["hover", "focus", "tap"]) {
    await page.locator("h1").click();
    assert.equal(await isShown(), false);
    await term[show]();
    assert.equal(await isShown(), true, show);
  }
  await page.keyboard.press("Escape");
  assert.equal(await isShown(), false);
});

for (const [device, options] of [["a laptop", {}], ["a phone", PHONE]]) {
  test(`before the lab has come, ${device} shows the stage and the first button`, async (t) => {
    const page = await open(t, "about:blank", options);
    await page.route("**/acklab.js", () => {});
    await page.goto(site.url, { waitUntil: "commit" });
    for (const part of [page.locator(".scene:visible"), page.getByRole("button", { name: "Cut the connection" })]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y + height <= page.viewportSize().height);
    }
  });
}

test("the first frame stays as it is while the program is unpacked", async (t) => {
  const page = await open(t, "about:blank");
  await page.addInitScript(() => (WebAssembly.instantiate = WebAssembly.compile = () => new Promise(() => {})));
  const script = new Promise((resolve) => page.route("**/acklab.js", resolve));
  await page.goto(site.url, { waitUntil: "commit" });
  const look = () => page.locator(".early").evaluate((it) => [getComputedStyle(it).fontFamily, it.getBoundingClientRect().toJSON()]);
  const before = await look();
  await (await script).continue();
  await page.waitForFunction(() => customElements.get("ack-lab"));
  assert.deepEqual(await look(), before);
});
