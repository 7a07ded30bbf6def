// Which language a lab speaks, where its catalogue comes from, and what is handed out with it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { unzipSync } from "fflate";

import { cli, finish, link, start, violations } from "./harness.mjs";
import { download, drop, element, scratch, writeFiles } from "./hosting.mjs";
import { layoutFaults, spokenTexts } from "./pseudo.mjs";

const { site, open, openLab } = await start(after);

const PAUSED = "view.autoplay = false\n";
const CZECH = `${PAUSED}view.language = "cs"\n`;
const POLISH = "page-play = Graj\npage-pause = { $brak }\npage-step = Krok </script><!-- <b id=\"loose\">\n";
const PLAY = { en: "Play", cs: "Přehrát", pl: "Graj" };
const QUESTION = `[[question]]\nask = "m1?"
answer = [{ say = "Ano", expect = [{ message = 1, fate = "done" }] }, { say = "Ne", expect = [{ message = 1, fate = "lost" }] }]`;

function openPage(t, lang, body, { headers, ...options } = {}) {
  const name = `language-${Object.keys(site.pages).length}.html`;
  site.pages[name] = { body: `<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>Host</title><main><h1>Host</h1>${body}</main><script src="acklab.js"></script>`, headers };
  return open(t, name, options);
}

async function assertSpeaks(lab, tag) {
  await lab.locator(`.lab[lang=${tag}] .play`).first().getByText(PLAY[tag], { exact: true }).waitFor();
}

const fetched = (page) => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name.split("/course/")[1]).filter(Boolean));
const openShare = (page) => page.locator("ack-lab").first().evaluate((lab) => lab.showPanel("share"));

/** Chooses the nth way to share, and downloads its file. */
async function handOut(t, page, way) {
  await openShare(page);
  await page.locator(".ways input").nth(way).check();
  return download(t, page, await page.locator(".share .columns button.primary").first().textContent());
}

for (const lang of ["en-GB", "de", "", "../x"]) {
  test(`a page in "${lang}" has an English lab, and fetches no catalogue`, async (t) => {
    const page = await openPage(t, lang, element(PAUSED));
    await assertSpeaks(page, "en");
    assert.deepEqual(await fetched(page), ["acklab.js"]);
    assert.equal(await page.locator(".language-note").count(), 0);
  });
}

test("a Czech page has a Czech lab, which is labelled and says what the command says", async (t) => {
  const toml = `${PAUSED}consumer.work = "1250ms"`;
  const page = await openPage(t, "CS-cz", element(toml), { headers: { "content-security-policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'" } });
  await assertSpeaks(page, "cs");
  assert.match(await page.locator(".language-note").textContent(), /model/i);
  assert.deepEqual(await finish(page), JSON.parse(cli(["run", "-", "--json", "--language", "cs"], toml)));
  assert.match(await page.locator(".clock").textContent(), /^\d,\d+\ss$/);
  assert.deepEqual(await fetched(page), ["acklab.js", "acklab-cs.js"]);
  assert.deepEqual(await violations(page), []);
});

test("view.language beats the page, and no English is drawn first", async (t) => {
  const watch = `<script>addEventListener("acklab-ready", ({ target }) => (document.title = target.shadowRoot.querySelector(".lab").lang))</script>`;
  const page = await openPage(t, "en", watch + element(CZECH));
  await assertSpeaks(page, "cs");
  assert.equal(await page.title(), "cs");
  await assertSpeaks(await openPage(t, "cs", element(`${PAUSED}view.language = "en"`)), "en");
});

test("labs in two languages that are drawn together keep their own words", async (t) => {
  const body = `<div lang="cs">${element(PAUSED)}</div>${element(PAUSED)}`;
  const [mixed, czech, english] = await Promise.all([openPage(t, "en", body), openPage(t, "cs", element(PAUSED)), openPage(t, "en", element(PAUSED))]);
  const texts = async (page) => {
    await page.locator(".play").last().waitFor();
    await page.locator("ack-lab").evaluateAll((labs) => {
      for (const act of [(lab) => lab.act({ do: "poison", message: 2 }), (lab) => lab.finish(), (lab) => (lab.selected = 2), (lab) => lab.showPanel("compare")]) labs.forEach(act);
    });
    for (const lab of await page.locator("ack-lab").all()) await lab.locator(".compare .ledger").last().waitFor();
    const compared = await Promise.all((await page.locator("ack-lab").all()).map((lab) => lab.evaluate(spokenTexts)));
    await page.locator("ack-lab").evaluateAll((labs) => labs.forEach((lab) => lab.showPanel("")));
    const plain = await Promise.all((await page.locator("ack-lab").all()).map((lab) => lab.locator(".side.right").textContent()));
    return compared.map((all, index) => [...all.sort(), plain[index]]);
  };
  assert.deepEqual(await texts(mixed), [...(await texts(czech)), ...(await texts(english))]);
});

test("a lab follows a change of lang, and keeps its answers and its place, also over a reload", async (t) => {
  const page = await openPage(t, "en", element(QUESTION));
  await page.getByRole("button", { name: "Ne", exact: true }).click();
  await finish(page);
  const state = () => page.locator("ack-lab").evaluate((lab) => [lab.position, lab.saved]);
  const [before, english] = [await state(), await page.locator(".coach .verdict").textContent()];
  await page.evaluate(() => (document.documentElement.lang = "cs"));
  await page.locator(".lab[lang=cs]").waitFor();
  const why = JSON.parse(cli(["run", "-", "--json", "--language", "cs"], "")).messages[0].why;
  assert.ok((await page.locator(".coach .verdict").textContent()).includes(why));
  assert.deepEqual(await state(), before);
  await page.reload();
  await page.locator(".coach .verdict p").first().waitFor();
  assert.equal(await page.locator(".coach .verdict").textContent(), english);
});

test("typing a language in the editor changes the lab, and the editor keeps the focus", async (t) => {
  const page = await openLab(t, PAUSED);
  await page.getByRole("button", { name: "Edit as text" }).click();
  await page.getByLabel("Scenario as TOML").fill(CZECH);
  await page.locator(".lab[lang=cs]").waitFor();
  assert.ok(await page.locator(".editor textarea").evaluate((field) => field.matches(":focus")));
});

test("a teacher's one file is found by a tag, within a tag, or beside the script", async (t) => {
  site.pages["polski.ftl"] = site.pages["languages/pl.ftl"] = `\ufeff${POLISH.replaceAll("\n", "\r\n")}`;
  for (const [lang, body] of [
    ["pl-PL", `${element(PAUSED)}<script type="text/x-fluent" lang="pl" src="polski.ftl"></script>`],
    ["pl", `${element(PAUSED)}<script type="text/x-fluent" lang="PL">\n    page-play =\n        Graj\n  </script>`],
    ["en", element(`${PAUSED}view.language = "pl"`)],
  ]) {
    const page = await openPage(t, lang, body);
    await assertSpeaks(page, "pl");
    await page.locator(".play").click();
    await page.getByRole("button", { name: /^(Pause|Replay)$/ }).waitFor();
  }
});

test("without its catalogue a lab is in English, and says why", async (t) => {
  site.pages["languages/sk.ftl"] = "<!doctype html><title>Not found</title>";
  for (const [tag, note] of [["tlh", /No catalogue was found for the language “tlh”/], ["sk", /sk.ftl: this is no catalogue/]]) {
    const page = await open(t, `embed.html#${link(`${PAUSED}view.language = "${tag}"`)}`);
    await assertSpeaks(page, "en");
    assert.match(await page.locator(".language-note").textContent(), note);
    page.errors = page.errors.filter((error) => !error.includes("404"));
  }
});

test("a lab does not wait for ever for its catalogue, and takes it when it comes", async (t) => {
  const page = await open(t, "embed.html");
  const asked = new Promise((resolve) => void page.route("**/acklab-cs.js", resolve));
  await page.goto("about:blank");
  await page.goto(`${site.url}embed.html#${link(CZECH)}`, { waitUntil: "commit" });
  await assertSpeaks(page, "en");
  await (await asked).continue();
  await assertSpeaks(page, "cs");
});

test("a dropped catalogue is used, its mistake is named, and it goes into an offline file as text", async (t) => {
  const page = await openLab(t, PAUSED);
  await drop(page, POLISH, "polski.ftl");
  assert.match(await page.getByRole("alert").textContent(), /as in `pl.ftl`/);
  await drop(page, POLISH, "pl.ftl");
  await assertSpeaks(page, "pl");
  assert.match(await page.getByRole("alert").textContent(), /pl.ftl, line 2: page-pause: .*\$brak/);
  const offline = await open(t, pathToFileURL((await handOut(t, page, 4)).path).href, { offline: true });
  await assertSpeaks(offline, "pl");
  await offline.getByRole("button", { name: 'Krok </script><!-- <b id="loose">' }).waitFor();
});

test("the page's Czech goes into a link, an offline file and a SCORM zip, and not into English ones", async (t) => {
  const page = await openPage(t, "cs", element(PAUSED));
  await assertSpeaks(page, "cs");
  await openShare(page);
  await assertSpeaks(await open(t, await page.locator(".share textarea").inputValue()), "cs");

  const file = await handOut(t, page, 4);
  const offline = await open(t, pathToFileURL(file.path).href, { offline: true });
  await assertSpeaks(offline, "cs");
  assert.equal(await offline.locator("html").getAttribute("lang"), "cs");

  const [files, folder] = [unzipSync((await handOut(t, page, 5)).bytes), await scratch(t)];
  assert.match(Buffer.from(files["imsmanifest.xml"]).toString(), /catalogue\.js/);
  await writeFiles(folder, files);
  await assertSpeaks((await open(t, pathToFileURL(join(folder, "scorm.html")).href, { offline: true })).frameLocator("iframe"), "cs");

  const english = await handOut(t, await openLab(t, PAUSED), 4);
  assert.ok(file.bytes.includes("page-play = P") && !english.bytes.includes("page-play = P"));
});

for (const width of [320, 360, 700, 1280]) {
  test(`no name is broken or cut short at ${width} px`, async (t) => {
    const names = 'names = { publisher = "Nováková", broker = "Zprostředkovatel", consumer = "Customer Identity", database = "Dvořáčková", messages = ["Nováková", "Šťastný", "Procházková"] }';
    const toml = `${PAUSED}${names}\npublisher.messages = 3\nconsumer.ack = "on-receipt"\n[[action]]\ndo = "crash-consumer"\nmessage = 1\nwhen = "delivered"`;
    const page = await openPage(t, "cs", element(toml), { viewport: { width, height: 900 }, reducedMotion: "reduce" });
    await assertSpeaks(page, "cs");
    await finish(page);
    await page.locator(".ledger button").first().click();
    const drawn = await page.locator(".scene .name").allTextContents();
    assert.deepEqual(drawn.join(" ").split(" ").sort(), ["Customer", "Dvořáčková", "Identity", "Nováková", "Zprostředkovatel"]);
    assert.deepEqual(await page.locator("ack-lab").evaluate(layoutFaults), []);
  });
}

test("a participant's buttons stay on one line in Czech", async (t) => {
  const page = await openLab(t, CZECH);
  await assertSpeaks(page, "cs");
  for (const width of [1280, 1100, 700, 560]) {
    await page.setViewportSize({ width, height: 800 });
    const tops = await page.locator(".faults button:visible").evaluateAll((buttons) => buttons.map((it) => it.getBoundingClientRect().top));
    assert.equal(new Set(tops).size, 1, `at ${width} px: ${tops}`);
  }
});
