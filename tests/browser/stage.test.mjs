import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { ROOT, finish, start, violations } from "./harness.mjs";

const { openLab } = await start(after);
const PAUSED = "view.autoplay = false\n";
const SHOP = readFileSync(`${ROOT}/scenarios/shop.toml`, "utf8");
const boxesOf = (page, part) => page.locator(part).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
const poison = (id) => `[[action]]\ndo = "poison"\nmessage = ${id}\n`;
const step = (page) => page.locator("ack-lab").evaluate((lab) => lab.step());

test("a letter opens as a file, and is redriven by itself", async (t) => {
  const page = await openLab(t, `${PAUSED}${poison(1)}${poison(2)}[[action]]\ndo = "fix"\nat = "1m"`, { reducedMotion: "reduce" });
  await finish(page);
  await page.locator("[data-object='2']").click();
  assert.match(await page.locator(".file").textContent(), /^dead\/m2bodym2attempts3last error.*m2/);
  assert.deepEqual(await violations(page), []);
  await page.getByRole("button", { name: "Redrive m2" }).click();
  assert.deepEqual((await finish(page)).messages.slice(0, 2).map((it) => it.fate), ["dead", "done"]);
});

test("Enter goes through the messages on the stage", async (t) => {
  const page = await openLab(t, `publisher.messages = 2\n${PAUSED}`);
  await finish(page);
  const opened = [];
  for (let press = 0; press < 3; press++) {
    await page.locator(".boards").press("Enter");
    opened.push(await page.locator(".file code").allTextContents());
  }
  assert.deepEqual(opened, [["done/m1"], ["done/m2"], []]);
});

test("a message has one colour on the stage, on its arrows and in the ledger", async (t) => {
  const page = await openLab(t, `publisher.messages = 2\n${PAUSED}`);
  await finish(page);
  const colour = (selector, property) => page.locator(selector).last().evaluate((it, name) => getComputedStyle(it)[name], property);
  const own = await colour("[data-object='2'] .paper", "fill");
  assert.equal(await colour(".row:has-text('ack m2') .shaft", "stroke"), own);
  assert.equal(await colour("[data-message='2'] code", "color"), own);
  assert.notEqual(await colour("[data-object='1'] .paper", "fill"), own);
});

for (const [reducedMotion, moves] of [["no-preference", true], ["reduce", false]]) {
  test(`one element carries a letter to done/, and with ${reducedMotion} it ${moves ? "slides" : "jumps"}`, async (t) => {
    const page = await openLab(t, `publisher.messages = 1\n${PAUSED}`, { reducedMotion });
    await step(page);
    const letter = await page.locator(".object").first().elementHandle();
    assert.equal(await letter.evaluate((it) => getComputedStyle(it).transitionDuration !== "0s"), moves);
    await finish(page);
    assert.ok(await letter.evaluate((it) => it.isConnected));
  });
}

for (const width of [1280, 700, 360]) {
  test(`at ${width} px the names are whole, apart and on the stage`, async (t) => {
    const names = 'names.publisher = "Payment service"\nnames.consumer = "Fulfilment worker"\n';
    const page = await openLab(t, names + PAUSED, { viewport: { width, height: 800 } });
    assert.match((await page.locator(".scene .name").allTextContents()).join(" "), /Fulfilment worker.*Payment service/);
    const boxes = await boxesOf(page, ".scene .name");
    const stage = await page.locator(".scene").boundingBox();
    for (const [index, box] of boxes.entries()) {
      assert.ok(box.left >= stage.x && box.right <= stage.x + stage.width);
      assert.ok(!boxes.slice(0, index).some((it) => it.top === box.top && it.left < box.right + 8 && box.left < it.right + 8));
    }
  });
}

test("a participant that is not drawn has no fault buttons", async (t) => {
  const page = await openLab(t, `${PAUSED}view.lanes = ["publisher", "broker"]`);
  assert.equal(await page.getByRole("button", { name: "Crash (broker)" }).count(), 1);
  assert.equal(await page.getByRole("button", { name: /consumer|database/ }).count(), 0);
});

for (const width of [1280, 360]) {
  test(`at ${width} px a fault's tag leaves its consumer to be seen`, async (t) => {
    for (const toml of [PAUSED + poison(1), SHOP]) {
      const page = await openLab(t, toml, { viewport: { width, height: 800 } });
      await finish(page);
      const [tag] = await boxesOf(page, ".labels .tag:has-text('poison')");
      const overlap = (it) => (it.left < tag.right && tag.left < it.right ? Math.min(it.bottom, tag.bottom) - Math.max(it.top, tag.top) : 0);
      // It may rest on the tip of the roof.
      assert.ok(Math.max(...(await boxesOf(page, ".depot")).map(overlap)) <= 7);
    }
  });
}

test("the shop's stage shows its last service, and all four things that really happened", async (t) => {
  const page = await openLab(t, SHOP);
  await finish(page);
  const [[scene], [boards]] = [await boxesOf(page, ".scene"), await boxesOf(page, ".boards")];
  assert.ok(scene.bottom <= boards.bottom);
  assert.deepEqual(await page.locator(".really .verdict").allTextContents(), ["✓ done", "† in dead/", "‼ repeated", "✕ lost"]);
});

test("beside a question, a timeout shows only once the run waits for it", async (t) => {
  const question = '[[question]]\nask = "Why?"\nanswer = [{ say = "So", right = true }, { say = "Not so" }]';
  for (const [guide, timers] of [["", 1], [question, 0]]) {
    const page = await openLab(t, `publisher.messages = 1\n${PAUSED}${guide}`);
    await step(page);
    await page.locator(".object").first().waitFor();
    assert.equal(await page.locator(".scene .timer").count(), timers);
  }
});
