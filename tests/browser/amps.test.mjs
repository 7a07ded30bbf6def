import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { ROOT, finish, start } from "./harness.mjs";

const { openLab } = await start(after);
const ready = (name) => readFileSync(`${ROOT}/scenarios/${name}.toml`, "utf8");

/** The different ends that the run's messages have. */
async function ends(page) {
  const { messages } = await finish(page);
  return [...new Set(messages.map(({ believed, fate }) => `${believed}, ${fate}`))];
}

test("the controls alone lead from silence to a reported failure", async (t) => {
  const page = await openLab(t, ready("amps-silent"));
  assert.deepEqual(await ends(page), ["sent, lost"]);
  await page.getByText("nobody ever knew").first().waitFor();

  await page.getByRole("combobox", { name: "Handler" }).selectOption("failed-write");
  assert.deepEqual(await ends(page), ["sent, lost"], "a handler alone hears nothing");

  await page.getByRole("combobox", { name: "Request an ack" }).selectOption("every");
  assert.deepEqual(await ends(page), ["refused, failed"]);
  await page.getByText("failed, told").first().waitFor();

  await page.getByRole("button", { name: "Code", exact: true }).click();
  await page.getByText("Not run.").waitFor();
  assert.match(await page.locator(".code-listing").textContent(), /set_failed_write_handler[^]*add_ack_type\("persisted"\)/);
});

test("a run of 5,000 messages says how many went before anyone knew", async (t) => {
  const page = await openLab(t, ready("amps-sampling"));
  await finish(page);
  await page.getByText(/5[01]\d messages went without entitlement before anyone knew/).first().waitFor();
});
