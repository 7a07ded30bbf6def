// ```acklab fences, in the markup that each generator writes.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { start } from "./harness.mjs";

const { site, open } = await start(after);

const TOML = 'title = "a < b"\n[publisher]\nmessages = 2';
const HTML = TOML.replace("<", "&lt;");
const LINES = HTML.split("\n").map((line) => `<span class="token-line">${line}<br></span>`);
const MARKUP = {
  CommonMark: `<pre><button>Copy</button><code class="language-acklab">${HTML}</code></pre>`,
  SuperFences: `<pre class="acklab"><code>${HTML}</code></pre>`,
  "reveal.js": `<pre><code class="acklab language-ini"><span>${HTML}</span></code></pre>`,
  Docusaurus: `<div class="language-acklab"><div><pre class="language-acklab"><code>${LINES.join("")}</code></pre></div></div>`,
};

async function openWith(t, body) {
  site.pages["fences.html"] = `<!doctype html><script src="acklab.js"></script><main>${body}</main>`;
  return open(t, "fences.html");
}

const titles = (page) => page.locator("ack-lab .title").allTextContents();

for (const [generator, markup] of Object.entries(MARKUP)) {
  test(`a fence from ${generator} becomes a lab, and other code is left alone`, async (t) => {
    const page = await openWith(t, `${markup}<pre id="other"><code class="language-toml">a = 1</code></pre>`);
    await page.getByText("a < b", { exact: true }).waitFor();
    assert.deepEqual(await page.locator("ack-lab").evaluateAll((labs) => labs.map((lab) => lab.scenario)), [TOML]);
    assert.deepEqual(await page.locator("main pre:visible").evaluateAll((all) => all.map((pre) => pre.id)), ["other"]);
  });
}

test("labs follow their fences on a site that navigates without a reload", async (t) => {
  const page = await openWith(t, MARKUP.CommonMark);
  const main = page.locator("main").first();
  await page.locator("ack-lab .title").waitFor();

  await main.evaluate((main) => (main.querySelector("code").firstChild.data = 'title = "Edited"'));
  assert.deepEqual(await titles(page), ["Edited"]);

  // Some sites keep a page as markup, to come back to it.
  await main.evaluate((main) => (main.innerHTML = String(main.innerHTML)));
  await page.locator("ack-lab .title").waitFor();
  assert.deepEqual(await titles(page), ["Edited"]);

  await main.evaluate((main, markup) => (main.querySelector("pre").outerHTML = markup), MARKUP.Docusaurus);
  await page.getByText("a < b", { exact: true }).waitFor();
  assert.deepEqual(await titles(page), ["a < b"]);

  await main.evaluate((main) => main.firstElementChild.remove());
  assert.equal(await page.locator("ack-lab").count(), 0);
});

test("a block that is used again for other code is shown again", async (t) => {
  const page = await openWith(t, MARKUP.CommonMark);
  await page.locator("ack-lab .title").waitFor();
  await page.locator("main > pre > code").evaluate((code) => Object.assign(code, { className: "language-go", textContent: "go" }));
  assert.equal(await page.locator("ack-lab").count(), 0);
  assert.ok(await page.locator("main > pre").isVisible());
});
