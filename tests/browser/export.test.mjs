// Real Mermaid and a real XML parser read the exports.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { cli, ROOT, start } from "./harness.mjs";

const { open, site } = await start(after);

const AWKWARD = ["end", "a; b #35; %% c", '<img src=x onerror="alert(1)">', "A->>B: \"x\" 'y' `z` $$x$$", "one\ntwo\r\u0007", "%%{init: {}}%%", "wrap: 注文 é 😀", " ", "---", "&amp; \\ @{ }"];

function awkward(text) {
  const quoted = JSON.stringify(text);
  return `title = ${quoted}\n[names]\npublisher = ${quoted}\nconsumer = ${quoted}\nmessages = [${quoted}]\n[consumer]\ncount = 2`;
}

function readyScenarios() {
  const names = readdirSync(join(ROOT, "scenarios")).filter((file) => file.endsWith(".toml"));
  return names.map((name) => readFileSync(join(ROOT, "scenarios", name), "utf8"));
}

async function mermaidPage(t) {
  site.pages["mermaid.js"] = readFileSync(join(ROOT, "node_modules/mermaid/dist/mermaid.min.js"), "utf8");
  site.pages["mermaid.html"] = '<!doctype html><meta charset="utf-8"><body><script src="mermaid.js"></script>';
  return open(t, "mermaid.html");
}

test("Mermaid parses every export, and each SVG is well-formed", async (t) => {
  const page = await mermaidPage(t);
  for (const toml of [...readyScenarios(), ...AWKWARD.map(awkward)]) {
    const [mermaid, svg] = ["mermaid", "svg"].map((format) => cli(["export", "-", "--format", format], toml));
    assert.equal(await page.evaluate(async (text) => (await globalThis.mermaid.parse(text)).diagramType, mermaid), "sequence");
    const unwanted = await page.evaluate((text) => new DOMParser().parseFromString(text, "image/svg+xml").querySelector("parsererror, img, script")?.outerHTML, svg);
    assert.equal(unwanted, undefined);
  }
});

test("Mermaid draws awkward names as the text that they are", async (t) => {
  const page = await mermaidPage(t);
  for (const name of AWKWARD.filter((text) => /^[ -\uffff]+$/.test(text) && text.trim())) {
    const labels = await page.evaluate(async (text) => {
      document.body.innerHTML = (await globalThis.mermaid.render("diagram", text)).svg;
      return [...document.querySelectorAll(".messageText")].map((label) => label.textContent);
    }, cli(["export", "-", "--format", "mermaid"], awkward(name)));
    assert.equal(labels[0], `publish ${name}`);
  }
});
