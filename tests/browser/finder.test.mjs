// The finder's panel.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";

import { cli, finish, ROOT, start, violations } from "./harness.mjs";
import { editAsText } from "./hosting.mjs";

const { openLab } = await start(after);

const button = (page, name) => page.locator("ack-lab").getByRole("button", { name });
const status = (page) => page.locator(".finder [role=status]");
const says = (page, text) => status(page).filter({ hasText: text }).waitFor({ timeout: 120_000 });
const scenario = (page) => page.locator("ack-lab").evaluate((lab) => lab.scenario);

const LOSS_AND_REPEAT = 'consumer = { ack = "on-receipt", idempotent = false }\ncheck.faults = ["crash-consumer", "cut-publisher"]';

async function search(t, toml, options) {
  const page = await openLab(t, toml, options);
  await button(page, "Find a way to break it").click();
  return page;
}

test("the defaults hold, over the very runs that the command covers, and it says what it assumed", async (t) => {
  const toml = 'title = "Defaults"\npublisher.mandatory = true';
  const page = await search(t, toml);
  await says(page, "It holds");
  assert.ok((await status(page).innerText()).split(/\s+/).length < 50);
  await button(page, "Search again").waitFor({ timeout: 120_000 });
  const review = JSON.parse(cli(["check", "-", "--json"], toml));
  const shown = await page.locator(".finder").textContent();
  for (const sentence of [...review.coverage.split(/(?<=\.) /), ...review.not_modelled]) assert.ok(shown.includes(sentence), sentence);
  await page.getByText("What was assumed").click();
  const assumed = await page.locator(".finder-section[open] code").allInnerTexts();
  assert.deepEqual(assumed, review.assumed);
  assert.ok(assumed.includes("publisher.outbox=true") && !assumed.includes("publisher.mandatory=true"));
  assert.deepEqual(await violations(page), []);
});

test("a search waits for no timer, as a hidden tab holds those up", async (t) => {
  const page = await search(t, 'check.faults = ["crash-consumer", "cut-publisher", "crash-broker", "outage"]');
  await button(page, "Search again").waitFor({ timeout: 120_000 });
  await page.evaluate(() => void (window.setTimeout = () => 0));
  await button(page, "Search again").evaluate((again) => again.click());
  await button(page, "Search again").waitFor({ timeout: 120_000 });
  await says(page, "It holds");
});

test("each row plays its run, and the review is copied as the command prints it", async (t) => {
  const page = await search(t, LOSS_AND_REPEAT, { permissions: ["clipboard-read", "clipboard-write"] });
  await says(page, "2 ways to break it");
  for (const [title, outcome] of [["acked on receipt", ["lost", 0]], ["is sent twice", ["done", 2]], ["acked on receipt", ["lost", 0]]]) {
    await button(page, title).click();
    const [message] = (await finish(page)).messages;
    assert.deepEqual([message.fate, message.worked], outcome);
    assert.ok((await page.locator(".finder-details").innerText()).includes(message.why));
  }
  await button(page, "Copy as Markdown").click();
  await page.getByText("Copied").waitFor();
  const printed = spawnSync(join(ROOT, "target/debug/acklab"), ["check", "-", "--format", "markdown"], { input: LOSS_AND_REPEAT, encoding: "utf8" }).stdout;
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), printed);
  assert.deepEqual(await violations(page), []);
});

test("a finding's own fix leaves the other, and then the last fix leaves none", async (t) => {
  const page = await search(t, LOSS_AND_REPEAT);
  await button(page, "is sent twice").click();
  await button(page, "Apply only this fix").click();
  await says(page, "1 way to break it");
  await button(page, "Fix it with Acknowledge: After work").click();
  await says(page, "It holds");
  assert.doesNotMatch(await scenario(page), /on-receipt|idempotent = false/);
});

test("the first finding plays while the search goes on, and stays when that is cancelled", async (t) => {
  const page = await search(t, 'consumer.ack = "on-receipt"\nconsumer.count = 3\nservice = [{ name = "A" }]');
  await page.getByText("What to try").click();
  await page.getByRole("radio", { name: "3", exact: true }).check();
  await button(page, "Find a way to break it").click();
  await says(page, "1 way to break it so far");
  await button(page, "Cancel").click();
  await says(page, "Cancelled, so there may be more");
  assert.equal((await finish(page)).messages[0].fate, "lost");
  assert.equal(await button(page, "Copy as Markdown").count(), 0);
});

test("an accepted risk is no finding, and a misspelt one is explained", async (t) => {
  const page = await search(t, `${LOSS_AND_REPEAT}\ncheck.accept = ["no-duplicates", "no-loss/acked-on-receipt", "no-loss/no-outbox"]`);
  await says(page, /It holds.*apart from \d accepted risks/);
  await page.getByText("Accepted risks", { exact: true }).click();
  await page.getByRole("listitem").filter({ hasText: /no-loss\/no-outbox.*no longer finds it/ }).waitFor();
  await says(await search(t, 'check.accept = ["no-los"]'), "the nearest is `no-loss`");
});

test("a double click accepts one risk, in the text, and Undo takes it back", async (t) => {
  const page = await search(t, LOSS_AND_REPEAT);
  await button(page, "Search again").waitFor({ timeout: 120_000 });
  await button(page, "Accept this risk").dblclick();
  await says(page, "1 way to break it");
  await page.getByText("Accepted in check.accept: A message is acked on receipt").waitFor();
  await button(page, "Accept this risk").click();
  await says(page, /It holds.*apart from 2 accepted risks/);
  const written = () => page.locator("ack-lab").evaluate((lab) => lab.saved.text);
  const review = JSON.parse(cli(["check", "-", "--json", "--no-fix"], await written()));
  assert.deepEqual(review.accepted.map(({ name }) => name), ["no-loss/acked-on-receipt", "no-duplicates/sent-twice"]);
  await page.locator("ack-lab").evaluate((lab) => (lab.undo(), lab.undo()));
  await says(page, "The set-up has changed");
  assert.equal(await written(), LOSS_AND_REPEAT);
});

test("no risk is accepted in a text that a draft is about to replace", async (t) => {
  const page = await search(t, LOSS_AND_REPEAT);
  await button(page, "Accept this risk").waitFor();
  await (await editAsText(page)).fill("oops");
  await page.getByText('accept = ["no-loss/acked-on-receipt"]').waitFor();
  assert.equal(await button(page, "Accept this risk").count(), 0);
});

test("the copied review of an applied fix says that the file lacks it, until it is written in", async (t) => {
  const page = await search(t, LOSS_AND_REPEAT, { permissions: ["clipboard-read", "clipboard-write"] });
  const copied = async () => {
    await button(page, "Copy as Markdown").click({ timeout: 120_000 });
    await page.getByText("Copied").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await button(page, "Fix it with").click();
  assert.match(await copied(), /^> This review includes changes that the file does not have: Acknowledge: After work and Idempotent on\.\n\n# /);
  const field = await editAsText(page);
  await button(page, "Write only the settings").click();
  assert.equal((await field.inputValue()).trimEnd(), LOSS_AND_REPEAT.replace("on-receipt", "after-work").replace("false", "true"));
  assert.match(await copied(), /^# Design review\n\n\*\*It holds/);
});

test("it plays the run that it finds, and one click mends it", async (t) => {
  const page = await search(t, 'consumer.ack = "on-receipt"');
  await says(page, "With 1 fault, m1 is lost");
  const [lost] = (await finish(page)).messages;
  assert.equal(lost.fate, "lost");
  assert.ok((await status(page).innerText()).includes(lost.why));
  await button(page, "Fix it with Acknowledge: After work").waitFor();
  assert.deepEqual(await violations(page), []);

  await button(page, "Fix it with").click();
  await says(page, "It holds with up to 2 faults");
  assert.match(await scenario(page), /crash-consumer/);
  assert.equal((await finish(page)).messages[0].fate, "done");
});

test("a verdict outlasts a new fault, and goes with a changed setting or an undo", async (t) => {
  const page = await search(t, "publisher.mandatory = false");
  await button(page, "Fix it with").waitFor();
  await page.locator("ack-lab").evaluate((lab) => lab.act({ do: "outage" }));
  await button(page, "Fix it with").click();
  await says(page, "It holds");
  await button(page, "Undo").click();
  await says(page, "The set-up has changed");

  await button(page, "Find a way to break it").click();
  await says(page, "is lost");
  await button(page, "All settings").click();
  await page.getByRole("switch", { name: "Idempotent" }).click();
  await says(page, "The set-up has changed");
  assert.equal(await button(page, "Fix it with").count(), 0);
});

test("the choice of promises, kinds and number of faults is what is searched", async (t) => {
  const page = await search(t, 'consumer.idempotent = false\ncheck.faults = ["crash-consumer", "nack"]');
  await says(page, "is done more than once");
  await page.getByText("What to try").click();
  await page.getByRole("checkbox", { name: "No duplicate work" }).uncheck();
  await page.getByRole("checkbox", { name: "Database outage" }).check();
  await page.getByRole("radio", { name: "1", exact: true }).check();
  assert.equal(await status(page).innerText(), "");
  await button(page, "Find a way to break it").click();
  await says(page, /up to 1 fault .*No message was lost\.No message was left stuck\.$/);
  await page.getByText("What was searched").click();
  await page.getByText("Faults tried: crash-consumer, nack and outage.").waitFor();
  assert.deepEqual(await violations(page), []);
});

test("a long search shows its progress, leaves the page working, and is cancelled by keyboard", async (t) => {
  const page = await search(t, 'title = "Defaults"');
  await page.getByText("What to try").click();
  await page.getByRole("radio", { name: "3", exact: true }).check();
  await button(page, "Find a way to break it").press("Enter");
  await page.getByText(/Trying 3 faults with/).waitFor({ timeout: 120_000 });
  assert.equal((await finish(page)).messages.length, 5);
  await page.keyboard.press("Enter");
  await says(page, "Cancelled, so there is no verdict");
  assert.equal(await page.locator(".finder progress").count(), 0);
  assert.equal(page.workers().length, 0);
});

test("a search that meets endless runs gives no verdict", async (t) => {
  const toml = 'consumer.attempts = "unlimited"\ncheck = { promises = ["no-loss"], faults = ["poison"] }';
  const page = await search(t, toml);
  await says(page, "stopped at a limit");
  assert.doesNotMatch(await status(page).innerText(), /hold/);
});

test("a lesson is not replaced until the run is asked for", async (t) => {
  const page = await search(t, 'consumer.timeout = "none"\nstep = [{ say = "Watch m1." }]');
  await says(page, "m1 is stuck");
  assert.match(await scenario(page), /Watch m1/);
  await button(page, "Play this run").click();
  assert.match(await scenario(page), /hang-consumer/);
});
