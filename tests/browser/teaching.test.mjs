// Present, Hand in, the student copy and marking, as a teacher and a student use them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { ROOT, cli, finish, link, start, violations } from "./harness.mjs";

const { site, open, openLab } = await start(after);
const input = (name) => readFileSync(join(ROOT, "tests/inputs", name), "utf8");
const [ASSIGNMENT, HAND_IN] = [input("homework.toml"), input("hand-in-1.json")];
const CRASH = 'consumer.ack = "on-receipt"\n[[action]]\ndo = "crash-consumer"\nmessage = 1\nwhen = "delivered"\n';
const PROJECTOR = { viewport: { width: 1280, height: 720 } };

const button = (page, name) => page.getByRole("button", { name, exact: true });
const position = (page) => page.locator("ack-lab").evaluate((lab) => lab.position);
const sentence = (page) => page.locator(".screen .sentence").innerText();

async function present(t, toml, options = PROJECTOR) {
  const page = await open(t, `embed.html#${link(toml)}`, options);
  await button(page, "Present").click();
  await page.locator(".screen .sentence").waitFor();
  return page;
}

async function download(page, press) {
  const [file] = await Promise.all([page.waitForEvent("download"), press()]);
  return { name: file.suggestedFilename(), path: await file.path(), text: readFileSync(await file.path(), "utf8") };
}

/** Drops files, each a name with its text or its bytes, on the lab. */
function drop(page, files) {
  return page.locator(".lab").first().evaluate((lab, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of files) dataTransfer.items.add(new File([Array.isArray(content) ? new Uint8Array(content) : content], name));
    lab.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, composed: true, cancelable: true }));
  }, files);
}

test("a clicker's keys step and go back, over the whole screen", async (t) => {
  const page = await present(t, CRASH);
  await page.waitForFunction(() => document.fullscreenElement);
  assert.deepEqual(await page.locator(".screen").boundingBox(), { x: 0, y: 0, ...PROJECTOR.viewport });
  for (const [on, back] of [["PageDown", "PageUp"], ["ArrowRight", "ArrowLeft"], ["ArrowDown", "ArrowUp"], ["Space", "Shift+Space"]]) {
    await page.keyboard.press(on);
    assert.ok((await position(page)) > 0, on);
    await page.keyboard.press(back);
    assert.deepEqual([await position(page), await sentence(page)], [0, "Ready."], back);
  }
  // A click on a button must not turn Space into that button.
  await button(page, "Show the picture").click();
  await page.keyboard.press("Space");
  assert.ok((await position(page)) > 0);
  assert.equal(await page.locator(".screen .scene").count(), 1);
  await page.keyboard.press("b");
  assert.equal(await page.locator(".screen .sentence").isVisible(), false);
  await page.keyboard.press("PageDown");
  await page.keyboard.press("Escape");
  await page.locator(".screen").waitFor({ state: "detached" });
  await page.locator("[data-tool=present]:focus").waitFor();
  await page.waitForFunction(() => !document.fullscreenElement);
});

test("at the end the crash is still in view, in type for the back of a room", async (t) => {
  const page = await present(t, CRASH);
  await page.keyboard.press("End");
  assert.match(await sentence(page), /^The end/);
  const crash = page.locator(".picture text", { hasText: "crash" }).first();
  await page.waitForFunction((text) => text.getBoundingClientRect().height >= 22, await crash.elementHandle());
  const [picture, row] = [await page.locator(".picture").boundingBox(), await crash.boundingBox()];
  assert.ok(picture.height >= 500 && row.y >= picture.y && row.y + row.height <= picture.y + picture.height);
  assert.ok(await page.locator(".screen .sentence").evaluate((it) => parseFloat(getComputedStyle(it).fontSize) >= 32));
  await page.keyboard.press("PageDown");
  assert.equal(await page.getByText(await sentence(page)).count(), 1);
  assert.deepEqual(await violations(page), []);
});

test("the names above the lifelines are whole and apart, on any screen", async (t) => {
  for (const [width, consumers] of [[360, 1], [480, 2], [700, 3], [1280, 3]]) {
    const page = await present(t, `consumer.count = ${consumers}`, { viewport: { width, height: 720 } });
    await page.waitForFunction(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const boxes = await page.locator(".screen .names text").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    const { y } = await page.locator(".screen .picture").boundingBox();
    assert.ok(boxes.length >= 4 && boxes.every((it) => it.top >= y - 1), `cut off at ${width} px`);
    const overlaps = (box, index) => boxes.slice(0, index).some((it) => Math.abs(it.bottom - box.bottom) < 6 && box.left < it.right);
    assert.equal(boxes.findIndex(overlaps), -1, `at ${width} px`);
  }
});

test("the room votes before the answer is revealed, and the lecturer's own answers stay as they were", async (t) => {
  const page = await present(t, ASSIGNMENT);
  const progress = await page.locator("ack-lab").getAttribute("progress");
  assert.equal(await sentence(page), "What will the publisher hear?");
  await button(page, "An ack").click({ clickCount: 2 });
  await page.getByLabel("Votes for A").fill("31");
  assert.equal(await page.locator(".poll .good").count(), 0);
  assert.deepEqual(await violations(page), []);
  for (const key of ["PageDown", "End", "PageDown"]) await page.keyboard.press(key);
  assert.match(await page.locator(".poll .good").innerText(), /An ack/);
  assert.deepEqual(await page.locator(".poll input").evaluateAll((all) => all.map((it) => it.value)), ["31", "2"]);

  // Leaving by accident loses neither the place nor the votes.
  await page.keyboard.press("Escape");
  await button(page, "Present").click();
  await page.locator(".poll .good").waitFor();
  while (!(await button(page, "Start again").count())) await page.keyboard.press("PageDown");
  assert.equal(await sentence(page), "Only the right key reaches the queue.");
  await button(page, "Leave the presentation").click();
  assert.equal(await page.locator("ack-lab").getAttribute("progress"), progress);
  assert.equal((await finish(page)).messages[0].fate, "lost");
});

test("in a frame that may not take the screen, it fills the frame", async (t) => {
  site.pages["deck.html"] = `<iframe title="Lab" allow="fullscreen 'none'" width="900" height="600" src="embed.html#${link(CRASH)}"></iframe>`;
  const page = await open(t, "deck.html");
  const frame = page.frameLocator("iframe");
  await button(frame, "Present").click();
  await frame.locator(".screen .sentence").waitFor();
  await page.keyboard.press("PageDown");
  assert.ok((await position(frame)) > 0);
  assert.equal((await frame.locator(".screen").boundingBox()).height, 600);
});

test("Share gives an assignment no control that its marking would refuse", async (t) => {
  const offered = async (toml) => {
    const page = await openLab(t, toml);
    await button(page, "Share or embed").click();
    await page.getByRole("checkbox", { name: "Ledger" }).waitFor();
    const counts = ["Settings", "Services", "Finder", "Compare", "Code"].map((name) => page.getByRole("checkbox", { name, exact: true }).count());
    return Promise.all(counts);
  };
  assert.deepEqual(await offered(ASSIGNMENT), [1, 0, 0, 0, 1]);
  assert.deepEqual(await offered(ASSIGNMENT.replace(/^panels = .*/m, "")), [1, 0, 1, 1, 1]);
  assert.deepEqual(await offered('view.panels = ["ledger"]'), [1, 1, 1, 1, 1]);
});

test("a student copy from Share is handed in after a reload, and is marked under the teacher's file", async (t) => {
  const teacher = await openLab(t, ASSIGNMENT);
  await button(teacher, "Share or embed").click();
  await teacher.getByLabel("Student copy").check();
  // A tick that was lost would put the answers back into the link.
  await teacher.reload();
  const copy = await download(teacher, () => button(teacher, "Scenario file").click());
  assert.equal(copy.text, cli(["student-copy", "-"], ASSIGNMENT));
  assert.equal((await download(teacher, () => button(teacher, "Download your own file").click())).text, ASSIGNMENT);

  const page = await open(t, await teacher.getByLabel("Text to paste").inputValue());
  await button(page, "Hand in").click();
  await page.getByText("You have not tried a run of your own yet.").waitFor();
  await button(page, "Back to the lab").click();
  await page.getByRole("button", { name: "A nack" }).click();
  await page.getByRole("button", { name: "An ack" }).click();
  await button(page, "Next question").click();
  await page.getByRole("button", { name: "A durable queue" }).click();
  await button(page, "Your turn").click();
  await page.getByRole("switch", { name: "Mandatory" }).check();
  await page.getByRole("switch", { name: "Mandatory" }).uncheck();
  await finish(page);
  assert.equal(await page.locator(".coach :is(.tasks .good, .bad, details, .verdict p)").count(), 0);
  await page.reload();
  await button(page, "Hand in").click();
  await button(page, "Save the file").click();
  await page.getByText("Type your name first").waitFor();
  await page.getByText(/The file will have the .*that you tried/).waitFor();
  await page.getByLabel("Your name").fill("  Jana  Nováková ");
  assert.deepEqual(await violations(page), []);
  const file = await download(page, () => page.keyboard.press("Enter"));
  assert.equal(file.name, "jana-nováková.week-3-the-typo.json");
  assert.match(cli(["grade", "-", file.path], ASSIGNMENT), /,Jana Nováková,2,4,1,0,1,0\n$/);

  await drop(teacher, [[file.name, file.text]]);
  await teacher.getByText("2 of 4").waitFor();
});

test("a run in another tab is handed in too, and a tick with no run is pointed out", async (t) => {
  site.pages["week.html"] = `<ack-lab link="${link(ASSIGNMENT)}"></ack-lab><script src="acklab.js"></script>`;
  const page = await open(t, "week.html");
  await page.getByRole("switch", { name: "Mandatory" }).check();
  await finish(page);
  await page.getByRole("switch", { name: "Mandatory" }).uncheck();
  // A new tab has only what all tabs share.
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await button(page, "Hand in").click();
  await page.getByText("It earns 1 of 4").waitFor();
  await page.locator("ack-lab").evaluate((lab) => lab.setAttribute("progress", lab.getAttribute("progress").replace(/10$/, "11")));
  await page.getByText("“Get the message done.” is ticked, but").waitFor();
});

test("files past the page's total are listed, and are marked when they are added again", async (t) => {
  const page = await openLab(t);
  await drop(page, [["week-3.toml", ASSIGNMENT], ["jana.json", HAND_IN]]);
  await page.getByText("Files marked: 1 of 1.").waitFor();
  const dropPadded = (first) => page.locator(".lab").first().evaluate((lab, [text, first]) => {
    const dataTransfer = new DataTransfer();
    for (let number = first; number <= 52; number++) dataTransfer.items.add(new File([text.padEnd(999000)], `${number}.json`));
    lab.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, composed: true, cancelable: true }));
  }, [HAND_IN, first]);
  await dropPadded(1);
  await page.getByText("Files marked: 51 of 53.").waitFor();
  assert.equal(await page.getByText("Add this file again.").count(), 2);
  await dropPadded(51);
  await page.getByText("Files marked: 53 of 53.").waitFor();
});

test("dropped files get the command's marks, with a row for each bad one", async (t) => {
  const page = await openLab(t);
  const named = (name) => HAND_IN.replace("Jana Nováková", name);
  const many = Array.from({ length: 500 }, (_, number) => [`${number}.json`, named(`Student ${number}`)]);
  await drop(page, [["jana.json", HAND_IN], ["sum.json", named("=1+1 <b>x</b>")], ["photo.jpg", [255, 216, 255]], ["big.json", " ".repeat(1000001)]]);
  await page.getByText("Add the teacher's file.").waitFor();
  await drop(page, [["week-3.toml", ASSIGNMENT]]);
  await page.getByText("Files marked: 2 of 4.").waitFor();
  assert.deepEqual(await violations(page), []);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose files").click()]);
  assert.equal(await page.locator(".grade input").isVisible(), false);
  await chooser.setFiles([...many, ["jana.json", HAND_IN]].map(([name, text]) => ({ name, mimeType: "application/json", buffer: Buffer.from(text) })));
  await page.getByText("Files marked: 502 of 504.").waitFor();
  assert.equal(await page.locator(".grade b").count(), 0);
  const lines = (await download(page, () => button(page, "Download the CSV").click())).text.trimEnd().split("\n");
  const [heading, jana] = cli(["grade", "-", join(ROOT, "tests/inputs/hand-in-1.json")], ASSIGNMENT).split("\n");
  assert.deepEqual([lines.length, lines[0], lines.at(-1)], [505, `\ufeff${heading},note`, `${jana.replace(/^[^,]*/, "jana.json")},`]);
  assert.match(lines.slice(1, 4).join("\n"), /^sum.json,'=1\+1.*\nphoto.jpg,,,.*not UTF-8.*\nbig.json,,,.*size limit/);
});

test("a prediction says how its run starts, and keeps its number when it is missed", async (t) => {
  const page = await openLab(t, ASSIGNMENT);
  await page.locator(".caption").getByText("Choose an answer, and the run starts.").waitFor();
  await page.getByRole("button", { name: "A nack" }).click();
  await finish(page);
  assert.equal(await button(page, "Question 1, done: not as you predicted").innerText(), "1");
});

test("the course, and a lab with no guide, have no Hand in", async (t) => {
  for (const path of ["learn/plain-publish.html", "learn/plain-publish.embed.html", `embed.html#${link(CRASH)}`]) {
    const page = await open(t, path);
    await button(page, "Present").first().waitFor();
    assert.equal(await button(page, "Hand in").count(), 0);
  }
});
