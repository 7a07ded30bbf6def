// Nothing that an author writes or a learner does is lost, and nothing happens unasked.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { finish, link, start, violations } from "./harness.mjs";
import { drop, editAsText, element, fates, hostPage, share } from "./hosting.mjs";

const { site, open, openLab } = await start(after);

const WRITTEN = '# For week 3.\ntitle = "Mine"  # as on the slides\n\n[publisher]\nmessages = 1\nmandatory = false # the point\n';
const GUIDED = `${WRITTEN}routing-key = "typo"

[[question]]
ask = "What will the publisher hear?"
answer = [{ say = "An ack", expect = [{ believed = "confirmed" }] }, { say = "A return", expect = [{ believed = "returned" }] }]

[[question]]
ask = "Which flag helps?"
answer = [{ say = "The mandatory one", right = true }, { say = "The persistent one" }]

[[task]]
goal = "Hear of the typo."
set = ["mandatory=true"]
expect = [{ believed = "returned" }]
`;

const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const mandatory = (page) => page.getByRole("switch", { name: "Mandatory" }).first();
const title = (page, text) => page.waitForFunction((text) => document.querySelector("ack-lab").scenarioTitle?.startsWith(text), text);
const sharedLink = (page) => page.getByLabel("Text to paste").inputValue();
const textOf = (address) => Buffer.from(address.split(".").at(-1), "base64url").toString();
const draft = (page) => page.getByLabel("Scenario as TOML");

function teachersPage(t, toml) {
  site.pages["teacher.html"] = hostPage(element(toml));
  return open(t, "teacher.html");
}

for (const [place, openIt] of [["the Lab page", openLab], ["a teacher's page", teachersPage]]) {
  test(`on ${place}, a draft with a mistake outlasts panels, controls and a reload`, async (t) => {
    const [page, mistaken] = [await openIt(t, WRITTEN), `${WRITTEN}windw = 3`];
    await (await editAsText(page)).fill(mistaken);
    for (const name of ["Code", "Compare", "Share or embed", "Back to the lab", "Poison (consumer)", "Edit as text"]) await press(page, name);
    assert.equal(await draft(page).inputValue(), mistaken);
    await page.reload();
    await page.getByText("line 7: unknown key `windw`").waitFor();
    assert.deepEqual([await draft(page).inputValue(), await fates(page.locator("ack-lab"))], [mistaken, ["dead"]]);
  });

  test(`on ${place}, a guide keeps its answers and its settings over a reload`, async (t) => {
    const page = await openIt(t, GUIDED);
    await press(page, "An ack");
    await press(page, "Skip to the end");
    await press(page, "Tasks, part 3");
    await mandatory(page).click();
    await finish(page);
    await page.reload();
    await page.getByRole("button", { name: "Tasks, part 3, done" }).waitFor();
    await press(page, "Question 1, done");
    await page.getByText("Your prediction was about the run before your changes").waitFor();
    assert.ok(await mandatory(page).isChecked());
    await press(page, "Play the run that I predicted");
    await finish(page);
    await page.getByText("Just as you said").waitFor();
  });

  test(`on ${place}, an author who hides every panel still has Edit and Share`, async (t) => {
    const page = await openIt(t, WRITTEN);
    await (await editAsText(page)).fill(`${WRITTEN}[view]\npanels = ["settings", "ledger"]`);
    await press(page, "Edit as text");
    await page.reload();
    await page.locator(".ledger").waitFor();
    assert.deepEqual(await page.locator(".openers button").allTextContents(), ["Edit as text", "Share or embed", "Present"]);
  });
}

test("the menu, a pasted link and a dropped file say so, and Undo, Back and Forward work", async (t) => {
  const page = await openLab(t, WRITTEN);
  await mandatory(page).click();
  const mine = page.url();
  const ways = [
    [() => page.getByRole("combobox", { name: "Scenario" }).selectOption("poison"), "Three attempts"],
    [() => page.goto(`${site.url}lab.html#${link('title = "Pasted"')}`), "Pasted"],
    [() => drop(page, 'title = "Dropped"', "dropped.toml"), "Dropped"],
  ];
  for (const [replace, name] of ways) {
    await replace();
    await page.locator(".notice").getByText(name).waitFor();
    await page.goBack();
    await title(page, "Mine");
    assert.deepEqual([page.url(), await mandatory(page).isChecked()], [mine, true]);
    await page.goForward();
    await title(page, name);
    await page.goBack();
    await title(page, "Mine");
    await replace();
    await press(page, "Take that back");
    assert.equal(page.url(), mine);
  }
  assert.equal(await (await editAsText(page)).inputValue(), WRITTEN);
});

test("what an author has written is still there after a visit to Learn", async (t) => {
  const [page, mistaken] = [await openLab(t), `${WRITTEN}windw = 3`];
  await (await editAsText(page)).fill(WRITTEN);
  await title(page, "Mine");
  await draft(page).fill(mistaken);
  for (const name of ["Learn", "Lab"]) await page.getByRole("link", { name, exact: true }).click();
  await title(page, "Mine");
  assert.equal(await draft(page).inputValue(), mistaken);
});

test("a question that is being written moves neither the editor nor the run", async (t) => {
  const page = await openLab(t, WRITTEN);
  await editAsText(page);
  const boxes = () => Promise.all([".side.wide", ".window"].map(async (part) => (await page.locator(part).boundingBox()).y));
  const before = await boxes();
  await draft(page).fill(GUIDED);
  await page.locator(".coach").getByText("What will the publisher hear?").waitFor();
  assert.deepEqual(await boxes(), before);
  await press(page, "Edit as text");
  assert.ok((await page.locator(".window").boundingBox()).height >= 150);
});

test("Back from the first choice of the menu is the opening run", async (t) => {
  const page = await openLab(t);
  await page.getByRole("combobox", { name: "Scenario" }).selectOption("poison");
  await title(page, "Three attempts");
  assert.deepEqual(await violations(page), []);
  await page.goBack();
  await title(page, "The customer paid us");
});

test("what is pressed before the lab has come is kept", async (t) => {
  const page = await open(t, "about:blank");
  const script = new Promise((resolve) => page.route("**/acklab.js", resolve));
  await page.goto(`${site.url}lab.html`, { waitUntil: "commit" });
  await page.locator("#scenarios optgroup").first().waitFor({ state: "attached" });
  await mandatory(page).click();
  await press(page, "Poison a message");
  await (await script).continue();
  await page.locator(".actions").getByText("Poison").waitFor();
  assert.deepEqual(await fates(page.locator("ack-lab")), ["dead", "failed"]);
});

test("the finder searches once, however often its place is taken", async (t) => {
  const page = await openLab(t, WRITTEN);
  await press(page, "Find a way to break it");
  await page.locator(".notice").getByText("The finder's run").waitFor();
  await press(page, "Take that back");
  for (const name of ["Code", "Code", "Compare", "Back to the lab"]) await press(page, name);
  await page.getByRole("button", { name: /^Fix it with/ }).waitFor();
  assert.equal(await page.locator("ack-lab").evaluate((lab) => lab.scenario), WRITTEN);
});

test("a shared lab is as written, whatever its author has tried, and shows no answers", async (t) => {
  const page = await openLab(t, GUIDED);
  await press(page, "Compare");
  await page.getByLabel("Mandatory in B").waitFor();
  await press(page, "Back to the lab");
  await press(page, "Find a way to break it");
  await press(page, "Play this run");
  await mandatory(page).click();
  await page.reload();
  await share(page, "Link");
  assert.equal(textOf(await sharedLink(page)), GUIDED);
  assert.deepEqual(await violations(page), []);

  const learner = await open(t, await sharedLink(page));
  await press(learner, "An ack");
  await press(learner, "Skip to the end");
  await learner.getByText("Just as you said").waitFor();
  assert.deepEqual(await learner.locator(".openers button").allTextContents(), ["Code", "Present", "Hand in"]);

  await page.getByRole("radio", { name: "The current experiment" }).check();
  await page.getByText("their answers may change").waitFor();
  assert.match(textOf(await sharedLink(page)), /mandatory = true # the point[^]*What will the publisher hear/);
});

test("Share remembers its ticks, and shares a comparison only when asked", async (t) => {
  const page = await openLab(t, `${WRITTEN}routing-key = "typo"\n`);
  await press(page, "Compare");
  await page.getByLabel("Mandatory in B").waitFor();
  await share(page, "Link");
  await page.getByRole("checkbox", { name: "Ledger" }).uncheck();
  await press(page, "Back to the lab");
  await press(page, "Share or embed");
  assert.doesNotMatch(textOf(await sharedLink(page)), /ledger|compare =/);
  await page.getByRole("checkbox", { name: "Opens with A and B" }).check();
  assert.match(textOf(await sharedLink(page)), /compare = \["publisher.mandatory=true"\]/);
});

for (const [place, path] of [["a lesson", "learn/plain-publish.html"], ["a teacher's page", "two.html"]]) {
  test(`two tabs of ${place} keep each other's answers`, async (t) => {
    site.pages["two.html"] = hostPage(element(GUIDED));
    const first = await open(t, path);
    const [second] = await Promise.all([first.waitForEvent("popup"), first.evaluate(() => void window.open(location.href))]);
    const guide = (page) => page.locator("ack-lab").last();
    await guide(second).locator(".answer").first().waitFor();
    await guide(first).locator(".answer").first().click();
    await second.waitForFunction(() => /\.0-/.test([...document.querySelectorAll("ack-lab")].at(-1).getAttribute("progress")));
    await press(guide(second), "Question 2");
    await guide(second).locator(".answer").nth(1).click();
    await first.reload();
    await guide(first).locator(".answer").first().waitFor();
    assert.match(await guide(first).getAttribute("progress"), /\.0-1/);
  });
}

test("a page that keeps the answers gets no other learner's settings", async (t) => {
  site.pages["platform.html"] = hostPage(element(GUIDED, 'progress=""'));
  const page = await open(t, "platform.html");
  await mandatory(page).click();
  await finish(page);
  await page.getByRole("button", { name: "Tasks, part 3, done" }).waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Tasks, part 3", exact: true }).waitFor();
  assert.equal(await mandatory(page).isChecked(), false);
});
