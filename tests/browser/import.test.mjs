import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { cli, finish, ROOT, start, violations } from "./harness.mjs";
import { drop, scratch } from "./hosting.mjs";

const { openLab } = await start(after);
const SHOP = join(ROOT, "tests/rabbitmq/exports/shop.json");
const THOUSAND = join(ROOT, "tests/rabbitmq/exports/thousand.json");

/** `content` is text, or a buffer. */
const exchangeMenu = (page) => page.getByRole("combobox", { name: "Exchange", exact: true });

async function openRoute(page, exchange, key) {
  await exchangeMenu(page).selectOption(exchange);
  await page.locator(".import").getByLabel("Routing key").fill(key);
  await page.getByRole("button", { name: "Open in the lab" }).click();
  await page.locator(".route").waitFor();
}

const scenarioOf = (page) => page.locator("ack-lab").evaluate((lab) => lab.scenario);
const taken = (page) => page.locator(".route .taken > .stop b").allTextContents();

test("a dropped export gives the scenario that the command prints, with no users in it", async (t) => {
  const [page, text] = [await openLab(t, ""), await readFile(SHOP, "utf8")];
  // The policy for this queue has a look-ahead, which the page and the command match with different engines.
  for (const [exchange, key] of [["limits", "unfit.quorum"], ["orders", "order.paid"]]) {
    await drop(page, text);
    await openRoute(page, exchange, key);
    const printed = cli(["import", SHOP, "--vhost", "shop", "--exchange", exchange, "--routing-key", key]);
    assert.equal(await scenarioOf(page), printed);
  }
  const linked = Buffer.from(page.url().split(".").at(-1), "base64url").toString();
  assert.match(linked, /billing/);
  for (const user of JSON.parse(text).users) assert.ok(!linked.includes(user.password_hash));
});

test("a key that is typed after an import goes where it does on the broker", async (t) => {
  const page = await openLab(t, "");
  await drop(page, await readFile(SHOP, "utf8"));
  await openRoute(page, "orders", "order.paid");
  await page.getByLabel("Routing key").fill("region.eu");
  await page.keyboard.press("Enter");
  await finish(page);
  await page.locator(".route").getByText("✓ acked").waitFor();
  assert.deepEqual(await taken(page), ["orders", "regions", "europe"]);
});

test("what is dropped starts afresh, with its own faults and guide, and can be undone", async (t) => {
  const page = await openLab(t, 'step = [{ say = "The old guide." }]\n[[action]]\ndo = "unbind"');
  const faultsAfterReset = async () => {
    await page.getByRole("button", { name: "Reset" }).click();
    return (await scenarioOf(page)).match(/(?<=do = ")[^"]+/g);
  };
  await drop(page, 'step = [{ say = "The new guide." }]\n[[action]]\ndo = "poison"', "lesson.toml");
  await page.getByText("The new guide.").waitFor();
  assert.deepEqual(await faultsAfterReset(), ["poison"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByText("The old guide.").waitFor();
  assert.deepEqual(await faultsAfterReset(), ["unbind"]);
  await drop(page, await readFile(SHOP, "utf8"));
  await openRoute(page, "orders", "order.paid");
  assert.equal(await faultsAfterReset(), null);
});

test("the panel lists what is not modelled, and names what is wrong with a file", async (t) => {
  const page = await openLab(t, "");
  await drop(page, '{"queues": [');
  await page.getByRole("alert").filter({ hasText: "this is not JSON" }).waitFor();
  await drop(page, await readFile(SHOP, "utf8"));
  await exchangeMenu(page).selectOption("orders");
  await page.getByText("max-priority").waitFor();
  assert.deepEqual(await violations(page), []);
  await exchangeMenu(page).selectOption("limits");
  await page.locator(".import").getByLabel("Routing key").fill("typo");
  await page.getByText("This route reaches no queue.").waitFor();
});

test("a file that is not UTF-8 is refused, whether dropped, chosen or fetched, and UTF-16 is read", async (t) => {
  const page = await openLab(t, 'title = "Kept"');
  const text = 'broker.binding = "grüße"\npublisher.routing-key = "größe"\n';
  const [buffer, cause] = [Buffer.from(text, "latin1"), "line 1: this is not UTF-8 text; save the file as UTF-8"];
  await drop(page, buffer, "keys.toml");
  await page.getByText(`keys.toml: ${cause}`).waitFor();
  await page.locator("ack-lab").evaluate((lab, base64) => lab.setAttribute("src", `data:;base64,${base64}`), buffer.toString("base64"));
  await page.getByText(`could not be fetched: ${cause}`).waitFor();
  assert.match(await scenarioOf(page), /Kept/);
  await drop(page, Buffer.from(`\ufeff${text}`, "utf16le"), "keys.toml");
  await page.waitForFunction(() => document.querySelector("ack-lab").scenario.includes('"größe"'));
  await page.locator("ack-lab").evaluate((lab) => lab.showPanel("import"));
  await page.locator(".import [type=file]").setInputFiles({ name: "keys.json", mimeType: "application/json", buffer });
  await page.locator(".import").getByText(cause).waitFor();
});

test("a file that is mended and chosen again is read again", async (t) => {
  const [page, path] = [await openLab(t, ""), join(await scratch(t), "definitions.json")];
  await page.locator("ack-lab").evaluate((lab) => lab.showPanel("import"));
  for (const [text, shown] of [["{", "this is not JSON"], ['{"queues": [{"name": "a`b", "auto_delete": true}]}', "`a`b`: auto-delete"]]) {
    await writeFile(path, text);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "Choose the file" }).click()]);
    await chooser.setFiles(path);
    await page.getByText(shown).waitFor();
  }
});

test("names stay text, and a pattern that the browser cannot read is listed", async (t) => {
  const page = await openLab(t, "");
  const name = "<img src=x onerror=console.error(1)>";
  await drop(page, JSON.stringify({ queues: [{ name }], policies: [{ name: "odd", pattern: "(?>x)", definition: {} }] }));
  await page.getByText("whose pattern cannot be read here").waitFor();
  await page.getByRole("button", { name: "Open in the lab" }).click();
  await page.locator(".route b", { hasText: name }).waitFor();
  assert.doesNotMatch(await scenarioOf(page), /there is also/);
});

test("the route of a chosen file with 1,000 queues fits a phone", async (t) => {
  const page = await openLab(t, "", { viewport: { width: 360, height: 800 } });
  await page.locator("ack-lab").evaluate((lab) => lab.showPanel("import"));
  await page.locator(".import [type=file]").setInputFiles(THOUSAND);
  await openRoute(page, "everyone", "");
  await finish(page);
  await page.getByText("985 more ways all taken").waitFor();
  assert.ok(await page.locator(".route").evaluate((route) => route.scrollWidth <= route.clientWidth));
});

test("the route follows the playhead and the selected message", async (t) => {
  const page = await openLab(t, await readFile(join(ROOT, "scenarios/delivery-limit.toml"), "utf8"));
  const lab = page.locator("ack-lab");
  await page.getByRole("button", { name: "Show exchanges and queues" }).click();
  await finish(page);
  await page.getByText("kept here").waitFor();
  assert.deepEqual(await taken(page), ["orders", "work", "work.dlx", "work.dead"]);
  assert.deepEqual(await violations(page), []);
  await lab.evaluate((lab) => (lab.selected = 3));
  await page.getByText("m3 took the solid arrows.").waitFor();
  assert.deepEqual(await taken(page), ["orders", "work"]);
  await lab.evaluate((lab) => (lab.position = 0));
  await page.getByText("m3 has not reached the broker yet.").waitFor();
  assert.deepEqual(await taken(page), []);
});
