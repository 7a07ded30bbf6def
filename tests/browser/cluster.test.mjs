import assert from "node:assert/strict";
import { after, test } from "node:test";

import { finish, start, violations } from "./harness.mjs";

const { openLab } = await start(after);
const THREE = "view.autoplay = false\nbroker.nodes = 3\n";
const texts = (page, part) => page.locator(`.node ${part}`).allTextContents();

/** Steps until the stage shows this text. */
async function stepUntil(page, text) {
  for (let steps = 0; steps < 200 && !(await page.locator(".nodes").textContent()).includes(text); steps++) {
    await page.locator("ack-lab").evaluate((lab) => lab.step());
  }
}

test("one node has no cards, and choosing three brings them", async (t) => {
  const page = await openLab(t, "view.autoplay = false");
  assert.equal(await page.locator(".nodes").count(), 0);
  await page.getByRole("button", { name: "All settings" }).click();
  await page.locator("select[name='broker.nodes']").selectOption("3");
  assert.deepEqual(await texts(page, ".status"), ["leader", "follower", "follower"]);
  assert.deepEqual(await texts(page, ".clients"), ["Clients: Publisher, Consumer", "No clients", "No clients"]);
  assert.deepEqual(await violations(page), []);
});

test("a node's button crashes that node, and its clients move", async (t) => {
  const page = await openLab(t, THREE);
  await page.getByRole("button", { name: "Crash: node 1" }).click();
  await stepUntil(page, "yet to choose");
  assert.deepEqual(await texts(page, ".status"), ["down", "follower", "follower"]);
  assert.ok((await finish(page)).messages.every((it) => it.fate === "done"));
  assert.deepEqual(await texts(page, ".clients"), ["No clients", "Clients: Publisher, Consumer", "No clients"]);
  assert.equal(await page.locator(".node.leader").count(), 1);
});

test("with no majority, only the leader has the newest message", async (t) => {
  const down = (node) => `[[action]]\ndo = "crash-broker"\nnode = ${node}\nat = "500ms"\nfor = "3s"\n`;
  const page = await openLab(t, `${THREE}consumer.count = 0\npublisher.messages = 2\npublisher.interval = "1s"\n${down(2)}${down(3)}`);
  await stepUntil(page, "m1m2");
  assert.deepEqual(await texts(page, ".copies"), ["m1m2", "m1", "m1"]);
  assert.deepEqual(await texts(page, ".uncommitted"), ["m2"]);
  assert.match(await page.locator(".majority").textContent(), /^No majority/);
  await finish(page);
  assert.deepEqual(await texts(page, ".copies"), ["m1m2", "m1m2", "m1m2"]);
});

test("a classic queue's messages are on one node", async (t) => {
  const page = await openLab(t, `${THREE}broker.queue-type = "classic"\nconsumer.count = 0\npublisher.messages = 1`);
  await finish(page);
  assert.deepEqual(await texts(page, ".copies"), ["m1", "No messages", "No messages"]);
});
