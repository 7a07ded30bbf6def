// The "Share or embed" panel. What it hands out is pasted or opened, as a teacher would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { parse } from "smol-toml";

import { cli, start, violations } from "./harness.mjs";
import { ONE_MESSAGE, breakLab, download, editAsText, share } from "./hosting.mjs";

const { site, open, openLab } = await start(after);

const TITLE = 'Zoë\'s </script><!-- <b id="loose">```</b> & "more"';
const AWKWARD = ONE_MESSAGE.replace('"One order"', JSON.stringify(TITLE));
const snippet = (page) => page.getByLabel("Text to paste").inputValue();

async function assertTitled(within, title) {
  assert.equal(await within.locator("ack-lab").evaluate((lab) => lab.scenarioTitle), title);
  assert.equal(await within.locator("#loose").count(), 0);
}

test("the link opens the same lab", async (t) => {
  const page = await openLab(t, AWKWARD);
  await share(page, "Link");
  const reader = await open(t, await snippet(page));
  await breakLab(reader);
  await assertTitled(reader, TITLE);
});

for (const [way, toml, title] of [["Iframe", AWKWARD, TITLE], ["Element", AWKWARD, TITLE], ["Element", ONE_MESSAGE, "One order"]]) {
  test(`${way}, pasted into a page, runs the lab titled ${title}`, async (t) => {
    const page = await openLab(t, toml);
    await share(page, way);
    site.pages["week/1.html"] = `<!doctype html>${await snippet(page)}<p id="after">Next</p>`;
    const reader = await open(t, "week/1.html");
    const within = way === "Iframe" ? reader.frameLocator("iframe") : reader;
    await breakLab(within);
    await assertTitled(within, title);
    assert.ok(await reader.locator("#after").isVisible());
    if (way === "Iframe") assert.equal(await reader.locator("iframe").getAttribute("title"), title);
  });
}

test("a fence holds a title with backticks", async (t) => {
  const page = await openLab(t, AWKWARD);
  await share(page, "Markdown");
  const [, toml] = (await snippet(page)).match(/^````acklab\n(.*)````\n\n<script src="[^"]+\/acklab.js" defer><\/script>$/s);
  assert.equal(parse(toml).title, TITLE);
});

test("the one file works from file:// with no network, panels included, and can make another", async (t) => {
  let page = await openLab(t, AWKWARD);
  for (const generation of [1, 2]) {
    await share(page, "One file");
    const file = await download(t, page, "Download the HTML file");
    page = await open(t, pathToFileURL(file.path).href, { offline: true });
    await editAsText(page);
    await assertTitled(page, TITLE);
    assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name)), [], `file ${generation}`);
  }
  await breakLab(page);
});

test("the exports are those of the command", async (t) => {
  const page = await openLab(t, ONE_MESSAGE);
  await share(page, "Link");
  for (const [button, format, name] of [["Mermaid", "mermaid", "one-order.mmd"], ["SVG", "svg", "one-order.svg"], ["JSON report", "json", "one-order.json"]]) {
    const file = await download(t, page, button);
    assert.deepEqual([file.name, String(file.bytes).trim()], [name, cli(["export", "-", "--format", format], ONE_MESSAGE).trim()]);
  }
  assert.equal(String((await download(t, page, "Scenario file")).bytes), ONE_MESSAGE);
});

test("a review's fix is shared with or without the finder's run, and the choices outlast a reload", async (t) => {
  const design = 'consumer.ack = "on-receipt"\ncheck.faults = ["crash-consumer"]\naction = [{ do = "poison", message = 2 }]\n';
  const page = await openLab(t, design, { viewport: { width: 360, height: 800 } });
  const file = async () => String((await download(t, page, "Scenario file")).bytes);
  await page.getByRole("button", { name: "Find a way to break it" }).click();
  await page.getByRole("button", { name: "Fix it with" }).click();
  await share(page, "Iframe");
  assert.equal(await file(), design);
  await page.getByRole("radio", { name: /^The current experiment.*Crash the consumer/ }).check();
  const { consumer, publisher, action } = parse(await file());
  assert.deepEqual([consumer.ack, publisher.messages, action.map((it) => it.do)], ["after-work", 1, ["crash-consumer"]]);
  await page.getByRole("radio", { name: /^With your settings.*Acknowledge: After work$/ }).check();
  assert.equal(await file(), design.replace("on-receipt", "after-work"));
  await page.locator("ack-lab ack-lab .toolbar").waitFor();
  assert.deepEqual(await violations(page), []);
  assert.ok(await page.locator(".alone").evaluate((panel) => panel.scrollWidth <= panel.clientWidth));

  await page.getByRole("checkbox", { name: "Ledger" }).uncheck();
  await page.getByLabel("acklab is hosted at").fill("https://school.example/lab");
  const before = await snippet(page);
  await page.reload();
  assert.equal(await snippet(page), before);
  await page.locator("ack-lab").first().evaluate((lab) => lab.act({ do: "outage" }));
  assert.ok(await page.getByRole("radio", { name: "The lab as written" }).isChecked());
});

test("the ticks write [view] and change the preview, but not the teacher's own lab", async (t) => {
  const page = await openLab(t, ONE_MESSAGE);
  const address = page.url();
  await share(page, "Markdown");
  const preview = page.getByRole("group", { name: "Preview" });
  await preview.getByText("Belief and truth").waitFor();
  for (const name of ["Ledger", "Share or embed", "Autoplay"]) await page.getByRole("checkbox", { name }).click();
  await page.getByRole("radio", { name: "Dark" }).check();

  const { view } = parse((await snippet(page)).split("```")[1].replace("acklab", ""));
  assert.deepEqual(Object.keys(view), ["faults", "panels", "theme"]);
  assert.deepEqual([view.theme, ...["ledger", "share", "folders"].map((panel) => view.panels.includes(panel))], ["dark", false, false, true]);
  await preview.getByText("Belief and truth").waitFor({ state: "detached" });
  await breakLabInPreview(preview);
  assert.equal(await page.locator("ack-lab").first().evaluate((lab) => lab.scenario), ONE_MESSAGE);
  assert.equal(page.url(), address);
});

async function breakLabInPreview(preview) {
  await preview.getByRole("button", { name: "Poison (consumer)" }).click();
  assert.match(await preview.locator("ack-lab").evaluate((lab) => lab.scenario), /do = "poison"/);
}

test("Copy fills the clipboard", async (t) => {
  const page = await openLab(t, ONE_MESSAGE, { permissions: ["clipboard-read", "clipboard-write"] });
  await share(page, "Iframe");
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await snippet(page));
});

test("where the clipboard is refused, the older command copies, or else the text is selected", async (t) => {
  const page = await openLab(t, ONE_MESSAGE, { permissions: ["clipboard-read"] });
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await share(page, "Link");
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await snippet(page));

  await page.evaluate(() => (document.execCommand = () => false));
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Ctrl+C").waitFor();
  await page.getByLabel("Text to paste").and(page.locator(":focus")).waitFor();
  const selected = await page.getByLabel("Text to paste").evaluate((field) => field.matches(":focus") && field.value.slice(field.selectionStart, field.selectionEnd));
  assert.equal(selected, await snippet(page));
});

test("a local address is pointed out, and another can be given", async (t) => {
  const page = await openLab(t, ONE_MESSAGE);
  await share(page, "Element");
  await page.getByText(/Only this computer.*One file or SCORM/).waitFor();
  await page.getByLabel("acklab is hosted at").fill("https://school.example/lab");
  assert.match(await snippet(page), /src="https:\/\/school.example\/lab\/acklab.js"/);
  assert.equal(await page.getByText("Only this computer").count(), 0);
  await page.getByLabel("acklab is hosted at").fill("school.example/lab");
  await page.getByText("Without https://").waitFor();
});

for (const [width, colorScheme] of [[1280, "light"], [360, "dark"]]) {
  test(`it is accessible and fits at ${width} px, ${colorScheme}`, async (t) => {
    const page = await openLab(t, ONE_MESSAGE, { viewport: { width, height: 800 }, colorScheme });
    await share(page, "Iframe");
    await page.locator("ack-lab ack-lab .toolbar").waitFor();
    assert.deepEqual(await violations(page), []);
    assert.ok(await page.locator(".alone").evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
  });
}
