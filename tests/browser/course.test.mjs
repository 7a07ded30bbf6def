// The course, taken through its controls.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";

import { unzipSync } from "fflate";
import { parse } from "smol-toml";

import { DIST, ROOT, serve, start, violations } from "./harness.mjs";

const { site, open, openLab } = await start(after);
const PHONE = { viewport: { width: 360, height: 740 } };
const byNumber = (a, b) => parseInt(a) - parseInt(b);
const LESSONS = readdirSync(join(ROOT, "lessons")).sort(byNumber).map((file) => ({
  name: file.replace(/^\d+-|\.md$/g, ""),
  labs: [...readFileSync(join(ROOT, "lessons", file), "utf8").matchAll(/```acklab\n(.*?)```/gs)].map(([, toml]) => parse(toml)),
}));
const INCIDENTS = readdirSync(join(ROOT, "scenarios")).filter((file) => file.startsWith("incident-"));
/** What commit 7400ded left in the browser's storage, after every lab was done and no lesson was ticked. */
const FIRST_RELEASE = readFileSync(join(ROOT, "tests/inputs/progress-7400ded.json"), "utf8");
/** What the lessons say that each chart shows. */
const CHART_CLAIMS = {
  confirms: /Waiting for each sends \d\d(\.\d)? and loses none\. A window of 100 sends \d,\d{3}, loses none/,
  storm: /backoff alone, the database is knocked down \d times.*With full jitter, the database is never knocked down/,
};

const press = (lab, name) => lab.locator(".coach").getByRole("button", { name, exact: true }).click();
const answer = (lab, index) => lab.locator(".answer").nth(index).click();

/** The run may end by itself first, and take the button with it. */
async function skip(lab) {
  await lab.evaluate((element) => [...element.shadowRoot.querySelectorAll(".coach button")].find((it) => it.textContent === "Skip to the end")?.click());
}

/** Changes a service or an API in the Services editor. */
async function redesign(lab, [, name, key], value) {
  const card = lab.locator(`.member[data-member="${name}"]`);
  await card.waitFor();
  if ((await card.getAttribute("open")) === null) await card.locator("> summary").click();
  if (key === "outbox") return card.getByRole("switch", { name: "Outbox" }).setChecked(value === "true");
  if (key === "idempotency-key") return card.locator("select").selectOption(value);
  for (const [place, step] of value.split(", ").entries()) {
    const from = (await card.locator("li code").allTextContents()).indexOf(step);
    for (let row = from; row > place; row--) {
      await card.locator("li .up").nth(row).click();
      await card.locator("li").nth(row - 1).getByText(step, { exact: true }).waitFor();
    }
  }
}

async function set(lab, change) {
  const [key, value] = change.split("=");
  if (/^(service|api)\./.test(key)) return redesign(lab, key.split("."), value);
  const control = lab.locator(`.side [name$=".${key}"]`).first();
  const type = await control.evaluate((element) => element.type);
  // Confirms have a switch, and after it their ways to wait.
  const choice = lab.locator(`.side [type=radio][name$=".${key}"][value="${value}"]`);
  if (await choice.count()) await choice.check();
  else if (type === "checkbox") await control.setChecked(value !== "false");
  else if (type === "text") await control.fill(value).then(() => control.press("Enter"));
  else await control.selectOption(value);
}

async function answerQuestions(lab, { question: questions = [], task: tasks = [] }) {
  for (const [index, { answer: answers }] of questions.entries()) {
    const right = answers.findIndex((it) => it.right);
    await answer(lab, Math.max(right, 0));
    await skip(lab);
    await lab.locator(".verdict strong").getByText(right < 0 ? /Just as you said|went another way/ : "Right.").waitFor();
    if (index + 1 < questions.length) await press(lab, "Next question");
    else if (tasks.length) await press(lab, "Your turn");
  }
}

async function complete(lab, scenario) {
  await answerQuestions(lab, scenario);
  for (const [index, task] of (scenario.task ?? []).entries()) {
    const item = lab.locator(".tasks li").nth(index);
    await item.getByText("To do:").waitFor({ state: "attached" });
    for (const change of task.set ?? []) await set(lab, change);
    for (const action of task.action ?? []) {
      await lab.locator(".body").getByRole("button", { name: new RegExp(`^${action.do}`, "i") }).click();
      await skip(lab);
    }
    await skip(lab);
    await item.getByText("Done:").waitFor({ state: "attached", timeout: 120_000 });
  }
}

async function takeLesson(page, labs) {
  for (const [index, scenario] of labs.entries()) {
    const lab = page.locator("ack-lab").nth(index);
    if (scenario.view.chart) await lab.getByText(CHART_CLAIMS[scenario.view.chart]).first().waitFor();
    else await complete(lab, scenario);
  }
  await page.locator("#complete:checked").waitFor();
}

for (const [index, { name, labs }] of LESSONS.entries()) {
  test(`lesson ${index + 1} can be completed on a phone, and is remembered`, async (t) => {
    const page = await open(t, `learn/${name}.html`, { ...PHONE, colorScheme: index % 2 ? "dark" : "light" });
    await takeLesson(page, labs);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    assert.deepEqual(await violations(page), []);

    await page.reload();
    await page.locator("ack-lab").getByText("That is all of them").waitFor();
    await page.locator(".tasks li.good").first().waitFor();
    assert.ok(await page.getByLabel("Mark as complete").isChecked());
    await page.getByRole("link", { name: "The course", exact: true }).click();
    await page.locator(`[data-card=${name}]`).getByText("Complete").waitFor();
    assert.equal(await page.locator("#standing").textContent(), `1 of ${LESSONS.length} lessons complete`);
  });
}

test("every incident is reached from the index, and solved", async (t) => {
  const page = await open(t, "learn/", { viewport: { width: 700, height: 900 } });
  assert.deepEqual(await violations(page), []);
  for (const file of INCIDENTS) {
    const scenario = parse(readFileSync(join(ROOT, "scenarios", file), "utf8"));
    await page.getByRole("link", { name: scenario.title }).click();
    await complete(page.locator("ack-lab"), scenario);
    await page.getByRole("link", { name: "The course", exact: true }).click();
  }
  await page.locator(".incidents .done").nth(INCIDENTS.length - 1).waitFor();

  await page.getByText("Reset my progress").click();
  await page.getByRole("button", { name: /clear my answers/ }).click();
  await page.reload();
  assert.equal(await page.locator(".done").count(), 0);
});

test("a step pauses the run, and a change of setting keeps the prediction", async (t) => {
  const page = await open(t, "learn/confirmed-in-no-queue.html");
  const lab = page.locator("ack-lab").first();
  await lab.locator(".answer").first().waitFor();
  await page.evaluate(() => document.addEventListener("acklab-progress", (event) => (globalThis.last = event.detail)));
  await answer(lab, 1);
  await lab.locator(".remarks").getByText("looks for a binding").waitFor();
  assert.deepEqual(await lab.evaluate((element) => [element.playing, element.finished]), [false, false]);
  await press(lab, "Continue");
  await lab.getByText("Just as you said").waitFor();
  await set(lab, "mandatory=true");
  await skip(lab);
  await page.waitForFunction(() => globalThis.last.done === 2);
  assert.ok(await lab.getByText("Just as you said").isVisible());
  assert.deepEqual(await page.evaluate(() => ({ ...globalThis.last, state: "" })), { done: 2, total: 4, correct: 2, state: "" });

  await lab.evaluate((element) => element.setAttribute("progress", ""));
  await page.waitForFunction(() => globalThis.last.done === 0);
});

test("a quiz shows a run only when a wrong answer's offer is taken", async (t) => {
  const page = await open(t, "learn/plain-publish.html");
  const quiz = page.locator("ack-lab").last();
  await answer(quiz, 0);
  await quiz.getByText("Not quite").waitFor();
  assert.equal(await quiz.locator(".stage").count(), 0);
  await press(quiz, "Show me the run");
  await skip(quiz);
  await quiz.locator(".ledger").getByText("lost").waitFor();
  await answer(quiz, 1);
  await quiz.locator(".stage").waitFor({ state: "detached" });
});

test("the guide and its answers stay while the finder's panel plays its own run", async (t) => {
  const page = await openLab(t, `consumer.ack = "on-receipt"\nquestion = [{ ask = "Q", answer = [{ say = "a", right = true }, { say = "b" }] }]`);
  const lab = page.locator("ack-lab");
  await answer(lab, 0);
  await page.getByRole("button", { name: "Find a way to break it" }).click();
  await page.getByRole("button", { name: "Play this run" }).click();
  await page.waitForFunction(() => document.querySelector("ack-lab").report.messages[0].fate === "lost");
  await lab.locator(".verdict").getByText("Right.").waitFor();
});

test("answers are kept under the title that a lab opened with, whatever it plays later", async (t) => {
  const page = await open(t, "learn/plain-publish.html");
  const quiz = page.locator("ack-lab").last();
  await quiz.locator(".answer").first().waitFor();
  await quiz.evaluate((lab) => lab.amend(lab.scenario.replace(/^title = .*/m, 'title = "Another run"')));
  await answer(quiz, 0);
  await quiz.getByText("Not quite").waitFor();
  await page.reload();
  await quiz.getByText("Not quite").waitFor();
});

test("an author's text stays text", async (t) => {
  const say = "<img src=x> `<b>`";
  const page = await openLab(t, `[[question]]\nask = "${say}"\nanswer = [{ say = "${say}", right = true }, { say = "b" }]`);
  assert.equal(await page.locator(".ask").textContent(), "<img src=x> <b>");
  assert.equal(await page.locator(".coach img, .coach b").count(), 0);
});

test("progress of version 1 opens, a later version is left alone, and rubbish starts afresh", async (t) => {
  const page = await open(t, "learn/");
  const standingWith = async (text) => {
    await page.evaluate((kept) => localStorage.setItem("acklab-course", kept), text);
    await page.reload();
    return page.locator("#standing").textContent();
  };
  assert.match(await standingWith('{"version":1,"pages":{"done-twice":{"complete":true,"labs":{"Quiz":["1.0.1-2.",2]}}}}'), /^1 of/);
  for (const text of ["{", "null", '{"version":1,"pages":7}', '{"version":2}']) assert.match(await standingWith(text), /^0 of/);
  await page.getByRole("link", { name: "Start with lesson 1" }).click();
  await page.getByLabel("Mark as complete").check();
  assert.equal(await page.evaluate(() => localStorage.getItem("acklab-course")), '{"version":2}');
});

test("all that the first release stored opens, and its finished lessons are complete", async (t) => {
  const page = await open(t, "learn/");
  await page.evaluate((kept) => localStorage.setItem("acklab-course", kept), FIRST_RELEASE);
  await page.reload();
  assert.match(await page.locator("#standing").textContent(), /^7 of/);
  assert.equal(await page.locator(".incidents .done").count(), 16);
  // This one has a new title and a reworded goal.
  await page.getByRole("link", { name: "Still vanishing" }).click();
  await page.locator(".tasks li.good").nth(1).waitFor();

  await page.goto(`${site.url}learn/confirmed-in-no-queue.html`);
  await page.locator(".tasks li.good").nth(3).waitFor();
  await page.getByLabel("Mark as complete").uncheck();
  await page.reload();
  await page.locator("ack-lab").getByText("That is all of them").waitFor();
  assert.ok(!(await page.getByLabel("Mark as complete").isChecked()));
});

test("an incident gives nothing away, hints in steps, and refuses a wrong cure with its reason", async (t) => {
  const page = await open(t, "learn/incident-one-ack-for-three.html");
  const lab = page.locator("ack-lab");
  const settings = () => lab.locator(".side.left").innerHTML();
  await answer(lab, 0);
  await lab.getByText("Not quite").waitFor();
  assert.doesNotMatch(await settings(), /cover every earlier/);
  await answer(lab, 2);
  await press(lab, "Your turn");
  assert.match(await settings(), /cover every earlier/);

  for (const step of ["Hint 1 of 2", "Hint 2 of 2", "Show the answer"]) {
    assert.ok(!(await lab.getByText("One way:").isVisible()));
    await lab.getByText(step).click();
  }
  assert.ok(await lab.getByText("One way:").isVisible());

  await set(lab, "resend=true");
  await skip(lab);
  await lab.locator(".refusal").getByText("only as second copies").waitFor();
  assert.equal(await lab.locator(".tasks li.good").count(), 0);
  assert.deepEqual(await violations(page), []);
  await set(lab, "honour-multiple=true");
  await skip(lab);
  await lab.locator(".praise").getByText("You met it with “Honour “multiple” on”.").waitFor();
  await set(lab, "honour-multiple=false");
  await lab.getByText("You met this earlier").waitFor();
  assert.equal(await lab.locator(".praise").count(), 0);
});

test("a task that was passed by says what is in its way, and takes that back", async (t) => {
  const page = await open(t, "learn/incident-unheard-return.html");
  const lab = page.locator("ack-lab");
  await answer(lab, 0);
  await press(lab, "Your turn");
  await set(lab, "routing-key=order.created");
  await set(lab, "return-listener=true");
  await skip(lab);
  await press(lab, "Take back what is in the way");
  await skip(lab);
  await lab.locator(".tasks li.good").nth(1).waitFor();
});

test("a prediction's verdict waits for its own run, if a switch makes it untrue", async (t) => {
  const page = await open(t, "learn/plain-publish.html");
  const lab = page.locator("ack-lab").first();
  await answer(lab, 2);
  await set(lab, "confirms=window");
  await skip(lab);
  await lab.getByText("the run before your changes").waitFor();
  assert.equal(await lab.locator(".verdict strong, .answer.good").count(), 0);
  await press(lab, "Play the run that I predicted");
  await lab.getByText("Just as you said").waitFor();
});

test("after the challenge is won the finder goes on, and the praise goes with the cure", async (t) => {
  const page = await open(t, "learn/done-twice.html");
  const lab = page.locator("ack-lab").last();
  await complete(lab, LESSONS[6].labs.at(-1));
  await lab.getByText("Well done").waitFor();
  await set(lab, "ack=on-receipt");
  await lab.getByRole("button", { name: "Watch it break" }).waitFor();
  assert.equal(await lab.getByText("Well done").count(), 0);
});

test("a lesson works alone in a sandbox with no storage, and tells its height", async (t) => {
  site.pages["host.html"] = `<script>onmessage = ({ data }) => (globalThis.height = data.height ?? globalThis.height)</script>
    <iframe sandbox="allow-scripts" src="learn/plain-publish.embed.html" width="700" height="700"></iframe>`;
  const page = await open(t, "host.html");
  const frame = page.frameLocator("iframe");
  await complete(frame.locator("ack-lab").first(), LESSONS[0].labs[0]);
  await frame.getByLabel("Mark as complete").check();
  assert.equal(await frame.getByRole("link").count(), 0);
  await page.waitForFunction(() => globalThis.height > 2000);
});

test("the SCORM package reports a score and completion, and resumes", async (t) => {
  const files = unzipSync(readFileSync(join(DIST, "learn/acklab-course-scorm.zip")));
  const pages = Object.fromEntries(Object.entries(files).map(([name, body]) => [name, { body }]));
  pages["run-time.js"] = readFileSync(createRequire(import.meta.url).resolve("scorm-again/scorm12"), "utf8");
  pages["platform.html"] = `<script src="run-time.js"></script>
    <script>globalThis.API = new Scorm12API({ logLevel: 5 }); API.cmi.suspend_data = decodeURIComponent(location.search.slice(1));</script>
    <iframe src="scorm.html" width="900" height="700"></iframe>`;
  const platform = await serve(join(ROOT, "no-such-folder"), pages);
  t.after(platform.close);
  const page = await open(t, `${platform.url}platform.html`);
  const course = page.frameLocator("iframe").frameLocator("iframe");
  const cmi = () => page.evaluate(() => ({ status: globalThis.API.cmi.core.lesson_status, score: Number(globalThis.API.cmi.core.score.raw), state: globalThis.API.cmi.suspend_data }));

  await course.getByRole("link", { name: "Start with lesson 1" }).click();
  await answerQuestions(course.locator("ack-lab").last(), LESSONS[0].labs.at(-1));
  const points = LESSONS.flatMap(({ labs }) => labs).flatMap((lab) => [...(lab.question ?? []), ...(lab.task ?? [])]).length;
  assert.equal((await cmi()).score, Math.round((100 * LESSONS[0].labs.at(-1).question.length) / points));
  // Every page is opened, so that the state is near its longest.
  for (const [index, { name }] of [...LESSONS, ...INCIDENTS.map(() => ({}))].entries()) {
    if (index) await course.locator(".onward").click();
    await course.locator(".kicker").getByText(name ? `Lesson ${index + 1}` : `Incident ${index + 1 - LESSONS.length}`).waitFor();
    await course.locator(".coach").last().waitFor();
    assert.equal((await cmi()).status, name ? "incomplete" : "completed");
    await course.getByLabel("Mark as complete").check();
  }
  const { state } = await cmi();
  // A question's tries take at most one digit more than it has answers, and each lab's two counts one more each.
  const labs = [...LESSONS.flatMap((it) => it.labs), ...INCIDENTS.map((file) => parse(readFileSync(join(ROOT, "scenarios", file), "utf8")))];
  const longest = labs.flatMap((lab) => lab.question ?? []).reduce((sum, it) => sum + it.answer.length + 1, state.length + 2 * labs.length);
  t.diagnostic(`at most ${longest} characters`);
  assert.ok(longest <= 4096, `${longest} characters`);

  // The first release gave the platform the same text as the browser.
  await page.goto(`${platform.url}platform.html?${encodeURIComponent(FIRST_RELEASE)}`);
  await course.getByText(`7 of ${LESSONS.length} lessons complete`).waitFor();
  await course.getByRole("link", { name: "Not entitled" }).click();
  await course.getByText("That is all of them").waitFor();
  await page.goto(`${platform.url}platform.html?${encodeURIComponent((await cmi()).state)}`);
  await course.getByText(`7 of ${LESSONS.length} lessons complete`).waitFor();
  await course.getByRole("link", { name: "Still vanishing" }).click();
  await course.locator(".tasks li.good").nth(1).waitFor();

  await page.goto(`${platform.url}platform.html?${encodeURIComponent(state)}`);
  await course.getByText(`${LESSONS.length} of ${LESSONS.length} lessons complete`).waitFor();
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("a reload and Back return to the same place in a lesson", async (t) => {
  const page = await open(t, "learn/what-a-majority-promises.html", PHONE);
  const heading = page.getByRole("heading", { name: "Cut off, and not told" });
  const topOnceDrawn = async () => {
    await page.locator("ack-lab").nth(3).locator(".coach").waitFor();
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    return (await heading.boundingBox()).y;
  };
  await topOnceDrawn();
  await heading.evaluate((it) => scrollBy(0, it.getBoundingClientRect().top - 100));
  await page.waitForFunction(() => history.state?.place);
  await page.reload();
  assert.ok(Math.abs((await topOnceDrawn()) - 100) < 40);
  await page.goto(`${site.url}learn/index.html`);
  await page.goBack();
  assert.ok(Math.abs((await topOnceDrawn()) - 100) < 40);
});
