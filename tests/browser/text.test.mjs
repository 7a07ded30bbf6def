// The "Edit as text" panel.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { start, violations } from "./harness.mjs";
import { ONE_MESSAGE, editAsText, fates } from "./hosting.mjs";

const { openLab } = await start(after);

const BROKEN = '# Zoë 🙂\n[publisher]\nmandtory = false\n';

async function edit(t, options) {
  const page = await openLab(t, ONE_MESSAGE, options);
  return { page, lab: page.locator("ack-lab"), field: await editAsText(page) };
}

test("typing changes the run, and the text stays as it was typed", async (t) => {
  const { page, lab, field } = await edit(t);
  assert.equal(await field.inputValue(), ONE_MESSAGE);
  const typed = '# A typo\n[publisher]\nmessages=2\nmandatory=false\nrouting-key = "ordr"';
  await field.clear();
  await field.pressSequentially(typed);
  await page.waitForFunction((typed) => document.querySelector("ack-lab").scenario === typed, typed);
  assert.deepEqual(await fates(lab), ["lost", "lost"]);
  assert.equal(await field.inputValue(), typed);
  assert.deepEqual((await page.locator(".numbers").textContent()).trim().split("\n"), ["1", "2", "3", "4", "5"]);
  assert.ok(await field.evaluate((field) => field.matches(":focus")));
});

test("a press stays on top of the text, until the author writes it in", async (t) => {
  const { page, lab, field } = await edit(t);
  await page.getByRole("button", { name: "Poison (consumer)" }).click();
  await page.getByRole("group", { name: "On top of this text" }).getByText("Poison a message when m1").waitFor();
  assert.equal(await field.inputValue(), ONE_MESSAGE);
  await page.getByRole("button", { name: "Write these into the text" }).click();
  assert.match(await field.inputValue(), /do = "poison"/);
  await lab.evaluate((lab) => lab.undo());
  assert.deepEqual([await field.inputValue(), await fates(lab)], [ONE_MESSAGE, ["dead"]]);
  await page.getByRole("button", { name: "Drop them" }).click();
  assert.deepEqual(await fates(lab), ["done"]);
});

test("an error is shown at its line, the lab runs on, and the text is kept", async (t) => {
  const { page, lab, field } = await edit(t);
  await field.fill(BROKEN);
  await page.getByText("line 3: unknown key `mandtory`").waitFor();
  assert.equal(await page.locator(".numbers .marked").textContent(), "✕ 3");

  await page.getByRole("button", { name: "Poison (consumer)" }).click();
  assert.deepEqual(await fates(lab), ["dead"]);
  assert.equal(await field.inputValue(), BROKEN);

  await page.getByRole("button", { name: "Go to line 3" }).click();
  await page.keyboard.type("messages = 3");
  await page.getByText("The lab follows as you type").waitFor();
  assert.deepEqual(await fates(lab), ["dead", "done", "done"]);
});

test("a broken edit can be given up", async (t) => {
  const { page, field } = await edit(t);
  await field.fill(BROKEN);
  await page.getByRole("button", { name: "Back to what is running" }).click();
  assert.equal(await field.inputValue(), ONE_MESSAGE);
  assert.equal(await field.getAttribute("aria-invalid"), "false");
});

test("the last keys count when the panel is closed at once", async (t) => {
  const { page, lab, field } = await edit(t);
  await field.fill("publisher.messages = 2");
  await page.getByRole("button", { name: "Edit as text" }).click();
  assert.deepEqual(await fates(lab), ["done", "done"]);
});

for (const [width, colorScheme] of [[1280, "dark"], [360, "light"]]) {
  test(`it is accessible with an error at ${width} px, ${colorScheme}`, async (t) => {
    const { page, field } = await edit(t, { viewport: { width, height: 800 }, colorScheme });
    await field.fill(BROKEN);
    await page.getByText("line 3:").waitFor();
    assert.deepEqual(await violations(page), []);
  });
}

test("with the editor closed, the lab says that an edit with an error is not what runs", async (t) => {
  const { page, field } = await edit(t);
  const banner = page.locator(".banners").getByText("Your latest edit has an error");
  await field.fill(BROKEN);
  await page.getByRole("button", { name: "Go to line 3" }).waitFor();
  assert.equal(await banner.count(), 0);
  await page.getByRole("button", { name: "Edit as text" }).click();
  await banner.waitFor();
});
