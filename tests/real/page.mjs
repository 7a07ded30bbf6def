// Plays the careless example's HTML report, whose path is the argument, in Chromium.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { launch } from "../browser/harness.mjs";

const browser = await launch();
try {
  for (const width of [1280, 360]) {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    /** @type {string[]} */
    const surprises = [];
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("request", (request) => request.url().startsWith("http") && surprises.push(request.url()));
    await page.clock.install();
    await page.goto(pathToFileURL(process.argv[2]).href);
    await page.clock.pauseAt(Date.now() + 600_000);
    await page.getByRole("link", { name: "Watch kill-after-ack" }).click();

    const run = page.locator("details:target");
    const [stage, rows] = [run.locator(".picture svg:visible"), run.locator(".sequence .row:visible")];
    const all = await rows.count();
    assert.match((await stage.locator(".really").textContent()) ?? "", /lost/);
    await run.getByRole("button", { name: "Step forward" }).click();
    assert.equal(await rows.count(), all);

    await run.getByRole("button", { name: "Play" }).click();
    assert.equal(await rows.count(), 0);
    await page.clock.runFor(1000);
    assert.equal(await run.locator(".caption").textContent(), "The publisher publishes m1.");
    assert.doesNotMatch((await stage.locator(".really").textContent()) ?? "", /lost/);
    await page.clock.runFor(60_000);
    assert.equal(await rows.count(), all);
    const story = (await rows.allTextContents()).join(" ");
    assert.match(story, /deliver m1.*ack m1.*crash/);
    assert.doesNotMatch(story, /write/);
    await run.getByRole("button", { name: "Step back" }).click();
    assert.equal(await rows.count(), all - 1);

    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(surprises, []);
  }
} finally {
  await browser.close();
}
