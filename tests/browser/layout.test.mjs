// What the full lab shows first, and what it keeps on screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { finish, link, start, violations } from "./harness.mjs";

const { open, openLab } = await start(after);
const PHONE = { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" };
const PAUSED = "view.autoplay = false\n";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const settings = (page) => page.locator(".left [name]").evaluateAll((all) => [...new Set(all.map((it) => it.name.split(".")[1]))]);

/** How much of a part's height is on screen, once the page has been drawn. */
function pixelsOnScreen(page, part) {
  return page.locator(part).first().evaluate(async (it) => {
    await new Promise(requestAnimationFrame);
    const { top, bottom } = it.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  });
}

test("the settings that matter come first, and the rest and their help are one press away", async (t) => {
  const page = await openLab(t, `${PAUSED}consumer.prefetch = 5`);
  assert.deepEqual(await settings(page), ["kind", "confirms", "mandatory", "ack", "prefetch"]);
  await page.getByRole("textbox", { name: "Prefetch" }).fill("1");
  await page.keyboard.press("Enter");
  await press(page, "Poison (consumer)");
  assert.deepEqual((await settings(page)).slice(4), ["prefetch", "attempts", "backoff"]);

  const help = page.getByText("Without it, what matches no queue is dropped");
  assert.equal(await help.isVisible(), false);
  await press(page, "Help");
  assert.equal(await help.isVisible(), true);
  await press(page, "All settings");
  assert.ok((await settings(page)).includes("latency"));
  assert.deepEqual(await violations(page), []);
});

test("a run ends with its failure in view", async (t) => {
  const early = '[[action]]\ndo = "unbind"\nmessage = 1\n[[action]]\ndo = "fix"\nat = "8ms"';
  const page = await openLab(t, `${PAUSED}publisher = { messages = 12, mandatory = false, confirms = "each" }\n${early}`);
  assert.equal((await finish(page)).messages[0].fate, "lost");
  const [row, view] = [await page.locator(".scroller").getByText("no queue matches m1").boundingBox(), await page.locator(".scroller").boundingBox()];
  assert.ok(row.y >= view.y && row.y + row.height <= view.y + view.height);
});

test("on a phone, a control's effect and a panel that opens come into view", async (t) => {
  const page = await openLab(t, PAUSED, PHONE);
  assert.ok((await pixelsOnScreen(page, "[name='publisher.mandatory']")) >= 24);
  await press(page, "All settings");
  await page.getByRole("switch", { name: "Idempotent" }).scrollIntoViewIfNeeded();
  assert.ok((await pixelsOnScreen(page, ".window")) <= 0);
  await page.getByRole("switch", { name: "Idempotent" }).click();
  assert.ok((await pixelsOnScreen(page, ".window")) >= 200);
  for (const panel of ["Code", "Edit as text"]) {
    await press(page, panel);
    assert.ok((await pixelsOnScreen(page, ".side.wide")) >= 400, panel);
  }
});

for (const [width, panels] of [[360, '["settings"]'], [640, '["settings", "ledger"]'], [700, undefined], [1100, undefined]]) {
  test(`a lab with one switch fits a frame of ${width} by 760 px`, async (t) => {
    const toml = `title = "One switch"\n[view]\ncontrols = ["mandatory"]\nfaults = ["unbind"]\n${panels ? `panels = ${panels}` : ""}`;
    const page = await open(t, `embed.html#${link(toml)}`, { viewport: { width, height: 760 } });
    await page.getByRole("switch", { name: "Mandatory" }).uncheck();
    await finish(page);
    const { height } = await page.locator("ack-lab").boundingBox();
    assert.ok(height <= 760, `${height} px`);
    assert.deepEqual(await violations(page), []);
  });
}

for (const language of ["en", "cs"]) {
  for (const width of [360, 1100]) {
    test(`in ${language} at ${width} px, the ledger's totals fill their lines and a range of messages is not broken`, async (t) => {
      const page = await openLab(t, `${PAUSED}view.language = "${language}"\npublisher.messages = 150`, { viewport: { width, height: 800 } });
      await page.locator(`.lab[lang=${language}]`).waitFor();
      await finish(page);
      const tops = await page.locator(".tile").evaluateAll((all) => all.map((it) => it.offsetTop));
      assert.equal(new Set(tops.map((top) => tops.filter((it) => it === top).length)).size, 1);
      const name = page.locator(".entry .own", { hasText: "m1–m150" });
      assert.ok((await name.boundingBox()).height < 24);
    });
  }
}

test("on a phone, Play and the buttons beside it keep to one line", async (t) => {
  const page = await openLab(t, PAUSED, { viewport: { width: 330, height: 740 } });
  await finish(page);
  const tops = await page.locator(".transport button").evaluateAll((all) => all.map((it) => it.offsetTop));
  assert.equal(new Set(tops).size, 1);
});
