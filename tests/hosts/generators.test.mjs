// The recipes of docs/embedding.md, built by the generators themselves.

import assert from "node:assert/strict";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { DIST, ROOT, serve, start } from "../browser/harness.mjs";
import { ONE_MESSAGE, breakLab, editAsText, isDark, run, scratch, writeFiles } from "../browser/hosting.mjs";

const { open } = await start(after);

const TITLE = "One </script> & ```order```";
const FENCE = `\`\`\`\`acklab\n${ONE_MESSAGE.replace("One order", TITLE)}\`\`\`\`\n`;

/** A project with these files and a copy of dist/, and a server for the folder that it is built into. */
async function project(t, { files, acklab, output }) {
  const folder = await scratch(t);
  const site = await serve(join(folder, output));
  t.after(site.close);
  await cp(DIST, join(folder, acklab), { recursive: true });
  await writeFiles(folder, files(site.url));
  return { folder, url: site.url };
}

async function useLab(page) {
  await breakLab(page);
  assert.equal(await page.locator("ack-lab .title").textContent(), TITLE);
  assert.equal(await page.locator("pre:visible").count(), 0);
  await editAsText(page);
}

test("mdBook", async (t) => {
  const { folder, url } = await project(t, {
    acklab: "src/acklab",
    output: "book",
    files: () => ({
      "book.toml": '[book]\ntitle = "Course"',
      "theme/head.hbs": '<script src="{{ path_to_root }}acklab/acklab.js" defer></script>',
      "src/SUMMARY.md": "- [Acks](week/acks.md)\n- [Next](next.md)",
      "src/week/acks.md": `# Acks\n\n${FENCE}`,
    }),
  });
  await run(folder, "mdbook", "build");
  const page = await open(t, `${url}week/acks.html`);
  await useLab(page);

  await page.getByRole("slider").press("ArrowRight");
  assert.equal(await isDark(page.locator("ack-lab")), false);
  await page.getByRole("button", { name: "Change theme" }).click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  assert.equal(await isDark(page.locator("ack-lab")), true);
  assert.match(page.url(), /acks.html$/);
});

function mkdocs(t, settings) {
  return project(t, {
    acklab: "docs/acklab",
    output: "site",
    files: (url) => ({
      "mkdocs.yml": `site_name: Course\nsite_url: ${url}\nextra_javascript: [acklab/acklab.js]\n${settings}`,
      "docs/index.md": "# Home\n\n[To the lab](acks.md)",
      "docs/acks.md": `# Acks\n\n${FENCE}\n[To the start](index.md)`,
    }),
  });
}

test("MkDocs", async (t) => {
  // Its highlighter would come from the network.
  const { folder, url } = await mkdocs(t, "theme: { name: mkdocs, highlightjs: false }");
  await run(folder, "mkdocs", "build", "--quiet");
  await useLab(await open(t, `${url}acks/`));
});

test("Material for MkDocs, with SuperFences, a dark palette and instant navigation", async (t) => {
  const { folder, url } = await mkdocs(t, `
theme: { name: material, font: false, palette: { scheme: slate }, features: [navigation.instant] }
markdown_extensions:
  - pymdownx.superfences:
      custom_fences:
        - name: acklab
          class: acklab
          format: !!python/name:pymdownx.superfences.fence_code_format
`);
  await run(folder, "mkdocs", "build", "--quiet");
  const page = await open(t, url);
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => (window.sameDocument = true));
  await page.getByRole("link", { name: "To the lab" }).click();
  await useLab(page);
  assert.equal(await isDark(page.locator("ack-lab")), true);
  await page.getByRole("link", { name: "To the start" }).click();
  await page.locator("ack-lab").waitFor({ state: "detached" });
  assert.equal(await page.evaluate(() => window.sameDocument), true);
});

test("reveal.js", async (t) => {
  const { folder, url } = await project(t, {
    acklab: "acklab",
    output: ".",
    files: () => ({
      "slides.md": `# Acks\n\n---\n\n<!-- .slide: data-prevent-swipe -->\n\n${FENCE.replace("[view]", "[view]\npanels = ['ledger', 'text']")}\n---\n\n# The end`,
      "index.html": `<!doctype html><meta charset="utf-8">
        <link rel="stylesheet" href="reveal/reveal.css"><link rel="stylesheet" href="reveal/theme/black.css">
        <div class="reveal"><div class="slides"><section data-markdown="slides.md"></section></div></div>
        <script src="reveal/reveal.js"></script>
        <script src="reveal/plugin/markdown.js"></script><script src="reveal/plugin/highlight.js"></script>
        <script src="acklab/acklab.js"></script>
        <script>
          Reveal.initialize({ width: 1280, height: 800, hash: true, plugins: [RevealMarkdown, RevealHighlight] });
          addEventListener("acklab-ready", () => Reveal.layout());
        </script>`,
    }),
  });
  await cp(join(ROOT, "node_modules/reveal.js/dist"), join(folder, "reveal"), { recursive: true });
  const page = await open(t, `${url}#/1`);
  const slide = () => page.evaluate(() => globalThis.Reveal.getIndices().h);
  await useLab(page);
  const { y, height } = await page.locator("ack-lab").boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, "the lab fits its slide");
  assert.equal(await isDark(page.locator("ack-lab")), true);

  await page.getByRole("slider").press("ArrowLeft");
  await page.getByLabel("Scenario as TOML").pressSequentially("# no pause\n");
  assert.equal(await slide(), 1);
  await page.getByRole("button", { name: "Poison (consumer)" }).press("PageDown");
  assert.equal(await slide(), 2);
});
