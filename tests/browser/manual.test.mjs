import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";

import { start, violations } from "./harness.mjs";

const { open, site } = await start(after);
const PAGES = readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => name.replace(".md", ".html"));

test("every page is in the contents, fits a phone, runs its labs, and has no broken link", async (t) => {
  const page = await open(t, "docs/index.html", { viewport: { width: 360, height: 700 } });
  const listed = await page.locator(".contents a").evaluateAll((links) => links.map((it) => it.getAttribute("href")));
  assert.deepEqual([...listed, "index.html"].sort(), [...PAGES].sort());
  assert.deepEqual(await violations(page), []);

  const [targets, links] = [new Set(), new Map()];
  for (const name of PAGES) {
    await page.goto(`${site.url}docs/${name}`);
    const fences = await page.locator("code.language-acklab").count();
    await page.waitForFunction((count) => document.querySelectorAll("ack-lab").length === count, fences);
    for (const lab of await page.locator("ack-lab").all()) {
      await lab.scrollIntoViewIfNeeded();
      await lab.locator(".body").waitFor();
      assert.equal(await lab.locator("[role=alert]").count(), 0, name);
    }
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    const cut = await page.locator(".wide").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.innerText));
    assert.deepEqual(cut, [], name);
    const ids = await page.evaluate(() => [...document.querySelectorAll("main [id]")].map((it) => it.id));
    ids.forEach((id) => targets.add(`${page.url()}#${id}`));
    const found = await page.evaluate(() => [...document.querySelectorAll("main a, main img")].map((it) => it.href ?? it.src));
    found.filter((it) => it.startsWith(site.url)).forEach((it) => links.set(it, name));
  }
  for (const [link, name] of links) {
    const isThere = link.includes("/docs/") && link.includes("#") ? targets.has(link) : (await fetch(link)).ok;
    assert.ok(isThere, `${name} links to ${link}`);
  }
});

test("Next leads through the pages in the order of the contents", async (t) => {
  const page = await open(t, "docs/index.html");
  const listed = await page.locator(".contents a").evaluateAll((links) => links.map((it) => it.href));
  for (const [index, address] of listed.entries()) {
    await page.goto(address);
    assert.deepEqual(await page.locator(".onward").evaluateAll((links) => links.map((it) => it.href)), listed.slice(index + 1, index + 2));
  }
});

test("on a phone, a table's cell names its column, an option stays whole, and a file has its name", async (t) => {
  const page = await open(t, "docs/cli.html", { viewport: { width: 360, height: 700 } });
  const heading = await page.locator("th").nth(1).textContent();
  assert.ok((await page.locator("td").nth(1).evaluate((it) => getComputedStyle(it, "::before").content)).includes(heading));
  const lines = await page.getByText(/^\[?--\w+\]?$/).evaluateAll((all) => all.map((it) => it.getClientRects().length));
  assert.deepEqual([...new Set(lines)], [1]);
  assert.deepEqual(await violations(page), []);
  await page.goto(`${site.url}docs/learn.html`);
  assert.equal(await page.locator(".file-name").first().textContent(), "typo.toml");
});
