// Compare: two set-ups under the same faults.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { start, violations } from "./harness.mjs";

const { open, openLab } = await start(after);

const CRASH = 'publisher.messages = 2\naction = [{ do = "crash-consumer", message = 1, when = "delivered" }]';
const COMPARED = `view.compare = ["consumer.ack=on-receipt"]\n${CRASH}`;

const button = (page, name) => page.locator(".compare").getByRole("button", { name, exact: true });
const side = (page, name) => page.getByRole("group", { name: `Set-up ${name}` });
const diagram = (page, name) => page.getByRole("group", { name: `Sequence diagram of ${name}` });
const ends = (page, name, summary) => side(page, name).getByText(`The end of ${name}: ${summary}.`).waitFor();

test("it shows the difference, the parting and both ledgers", async (t) => {
  const page = await openLab(t, COMPARED);
  await ends(page, "A", "2 done");
  await ends(page, "B", "1 done, 1 lost");
  assert.match(await page.locator(".compare-story").innerText(), /alike until 12 ms[^]*B: .*acks m1/);
  assert.match(await page.locator(".compare-differences tbody").innerText(), /Acknowledge\s+After work/);
  assert.deepEqual(await violations(page), []);
});

test("one clock drives both sides", async (t) => {
  const page = await openLab(t, COMPARED);
  await button(page, "To the parting").click();
  await page.locator(".compare .clock").getByText("12 ms").waitFor();
  for (const name of ["A", "B"]) await side(page, name).getByText(`${name} is still running.`).waitFor();
  const drawn = () => Promise.all(["A", "B"].map((name) => side(page, name).locator(".past").last().getAttribute("transform")));
  const before = await drawn();
  await page.keyboard.press("l");
  const next = await drawn();
  assert.ok(before[0] === before[1] && next[0] === next[1] && next[0] !== before[0]);
  await page.getByRole("slider", { name: "Position in both runs" }).press("End");
  await ends(page, "B", "1 done, 1 lost");
});

test("scrolling one diagram scrolls the other", async (t) => {
  const page = await openLab(t, COMPARED);
  await diagram(page, "B").click();
  await diagram(page, "B").press("Home");
  await page.waitForFunction(() => {
    const windows = document.querySelector("ack-lab").shadowRoot.querySelectorAll(".compare-window");
    return [...windows].every((window) => window.scrollTop === 0 && window.scrollHeight > window.clientHeight);
  });
});

test("differences are changed, added and removed, and the link holds them", async (t) => {
  const page = await openLab(t, COMPARED);
  await page.getByLabel("Acknowledge in B").selectOption("After work");
  await page.getByText("the differences change nothing").waitFor();
  await page.getByLabel("Another setting to differ in").selectOption("Attempts");
  await button(page, "Add a difference").click();
  await page.getByLabel("Attempts in B").fill("many");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("Attempts must be").waitFor();
  await page.getByLabel("Attempts in B").fill("1");
  await page.keyboard.press("Enter");
  await button(page, "Remove the difference in Acknowledge").click();
  await page.getByLabel("Acknowledge in B").waitFor({ state: "detached" });

  const shared = await open(t, page.url());
  await ends(shared, "A", "2 done");
  await ends(shared, "B", "1 done, 1 in dead/");
  assert.equal(await shared.locator(".compare-differences tbody tr").count(), 1);
});

test("opened on a run that goes wrong, it starts with the setting that mends it", async (t) => {
  const page = await openLab(t, `consumer.ack = "on-receipt"\n${CRASH}`);
  await page.getByRole("button", { name: "Compare" }).click();
  await ends(page, "A", "1 done, 1 lost");
  await ends(page, "B", "2 done");
  await button(page, "Open B in the lab").click();
  assert.ok(await page.getByRole("radio", { name: "After work" }).isChecked());
});

test("the sides stack on a phone", async (t) => {
  const page = await openLab(t, COMPARED, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  await ends(page, "A", "2 done");
  const [one, other] = await Promise.all(["A", "B"].map((name) => diagram(page, name).boundingBox()));
  assert.ok(other.y >= one.y + one.height - 1 && other.x + other.width <= 360);
  assert.deepEqual(await violations(page), []);
});

test("of an endless run, only the rows in view are drawn", async (t) => {
  const loop = 'broker.queue-type = "classic"\nconsumer.on-failure = "requeue"\naction = [{ do = "poison", message = 1 }]';
  const page = await openLab(t, `view.compare = ["on-failure=retry"]\npublisher.messages = 1\n${loop}`);
  await ends(page, "A", "1 stuck");
  await ends(page, "B", "1 in dead/");
  assert.ok((await page.locator(".compare .row").count()) < 100);
});
