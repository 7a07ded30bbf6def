// The whole Lab page under seeded random hands. ACKLAB_SEEDS and ACKLAB_STEPS ask for a longer test.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { start } from "./harness.mjs";
import { drop } from "./hosting.mjs";

const { open, openLab } = await start(after);

const SEEDS = Number(process.env.ACKLAB_SEEDS ?? 4);
const STEPS = Number(process.env.ACKLAB_STEPS ?? 120);
const PLAIN = `# For week 3.
title = "Mine"   # as on the slides

[publisher]
# The point of it.
mandatory = false
messages = 2

[[action]] # a deploy
do = "unbind"
message = 2

[[action]]
do = "fix"   # soon after
at = "45ms"

[check]
faults = ["unbind", "crash-consumer"]
`;
const GUIDED = `${PLAIN}
[[question]] # first
ask = "What happens to m2?"
answer = [{ say = "Lost", expect = [{ message = 2, fate = "lost" }] }, { say = "Done", expect = [{ message = 2, fate = "done" }] }]

[[question]]
ask = "What helps?"
answer = [{ say = "Mandatory", right = true }, { say = "Waiting", set = ["confirms=each"] }]

[[task]]
goal = "Leave no way to lose one."
needs = "finder"
set = ["mandatory=true"]
`;
const VALUES = ["", "0", "1", "2", "7", "none", "1ms", "90s", "#", "order.created"];
/** The only buttons that may change the text or take a draft away. */
const EDITING = /^(Undo|Take that back|Write these into the text|Write only the settings|Accept this risk|Back to what is running)$/;

function random(seed) {
  let state = 2027 + seed * 7919;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return { next, pick: (items) => items[Math.floor(next() * items.length)] };
}

/** What is on screen, once the lab has nothing left to do by itself. */
async function look(page) {
  await page.waitForFunction(() => {
    const lab = document.querySelector("ack-lab");
    const busy = [...(lab.shadowRoot?.querySelectorAll(".finder-progress, .finding.help, .tool > .help") ?? [])];
    return lab.report && lab.saved && !busy.length;
  });
  return page.evaluate(async () => {
    const lab = document.querySelector("ack-lab");
    lab.pause();
    await new Promise((resolve) => setTimeout(resolve));
    const { text, draft, run } = lab.saved;
    const [editor, report] = [lab.shadowRoot.querySelector(".editor textarea")?.value, JSON.stringify(lab.report)];
    return { work: { text, draft, run, report }, editor, position: lab.position, address: location.href, compares: Boolean(lab.shadowRoot.querySelector(".compare")) };
  });
}

/** Uses one control of one panel, each panel being as likely as any other. Gives its panel and its name. */
function useControl(page, dice) {
  return page.evaluate(async ([[first, second, third], values]) => {
    const root = document.querySelector("ack-lab").shadowRoot;
    const at = (items, share) => items[Math.floor(share * items.length)];
    const controlsOf = (panel) => [...root.querySelectorAll(`${panel} :is(button, select, summary, [data-row], input:not([type=file]))`)];
    const PANELS = [".toolbar", ".toolbar", ".banners", ".coach", ".left", ".participants", ".window", ".caption", ".transport", ".right", ".finder", ".editor", ".code-panel", ".compare", ".share", ".import"];
    const panel = at(PANELS.filter((panel) => controlsOf(panel).length), first);
    const control = at(controlsOf(panel), second);
    const name = control.ariaLabel || control.name || control.textContent;
    if (control.matches("select, [type=text], [type=range]")) {
      control.value = control.options ? at([...control.options], third).value : at(values, third);
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    } else {
      control.dispatchEvent(new MouseEvent("click", { bubbles: true, composed: true }));
    }
    return [panel, name];
  }, [dice, VALUES]);
}

async function type(page, text) {
  await page.locator("ack-lab").first().evaluate((lab) => lab.showPanel("text"));
  await page.getByLabel("Scenario as TOML").fill(text);
  await page.getByLabel("Scenario as TOML").blur();
}

const comments = (text) => text.match(/#.*/g)?.sort() ?? [];

for (let seed = 0; seed < SEEDS; seed++) {
  test(`seed ${seed}: the text stays, Undo restores, and the address opens what is on screen`, async (t) => {
    const [{ next, pick }, written] = [random(seed), seed % 2 ? GUIDED : PLAIN];
    const [page, reader] = [await openLab(t, written, { acceptDownloads: false }), await open(t, "embed.html")];
    const [story, panels] = [[], new Set()];
    let [before, undone] = [await look(page), 0];

    for (let step = 0; step < STEPS; step++) {
      const kind = pick([...Array(14).fill("control"), "edit", "mistake", "reload", "drop", "finish", "import"]);
      let { text, draft } = before.work;
      let [name, mayEdit] = [kind, false];
      if (kind === "control") {
        const [panel, control] = await useControl(page, [next(), next(), next()]);
        [name, mayEdit] = [`${panel} ${control}`, EDITING.test(control)];
        panels.add(panel);
      }
      if (kind === "edit") await type(page, ([text, draft] = [`# Step ${step}\n${text.replace(/Mine\d*/, `Mine${step}`)}`, null])[0]);
      if (kind === "mistake") await type(page, (draft = `${text}\n= step ${step}`));
      if (kind === "reload") await page.reload();
      if (kind === "finish") await page.locator("ack-lab").first().evaluate((lab) => lab.finish());
      if (kind === "import") await page.getByRole("combobox", { name: "Scenario", exact: true }).selectOption("import");
      if (kind === "drop") {
        await drop(page, ([text, draft] = [`${written}# Dropped at ${step}\n`, null])[0], "lab.toml");
        await page.waitForFunction((text) => document.querySelector("ack-lab").saved.text === text, text);
      }
      story.push(name);
      const [now, where] = [await look(page), `after ${story.slice(-12).join(" > ")}`];

      if (!mayEdit) assert.deepEqual([now.work.text, now.work.draft], [text, draft], where);
      if (now.editor !== undefined) assert.equal(now.editor, now.work.draft ?? now.work.text, where);
      if (kind === "reload") assert.deepEqual([now.work.text, now.work.draft, now.work.run], [text, draft, before.work.run], where);

      const linked = await reader.locator("ack-lab").first().evaluate(async (lab, link) => {
        await (lab.saved ? null : new Promise((resolve) => lab.addEventListener("acklab-keep", resolve, { once: true })));
        lab.link = link;
        return { report: JSON.stringify(lab.report), text: lab.scenario, compares: lab.saved.tool === "compare" };
      }, new URL(now.address).hash.slice(1));
      assert.ok(linked.report === now.work.report && (now.compares || !linked.compares), where);
      assert.deepEqual(comments(linked.text), comments(now.work.text), where);

      const changed = now.work.text !== before.work.text || now.work.report !== before.work.report;
      const goesBack = /Undo|Take that back|reload/.test(name);
      if (changed && !goesBack && next() < 0.5) {
        await page.locator("ack-lab").first().evaluate((lab) => lab.undo());
        const back = await look(page);
        // A draft that was typed over is the one thing that only the field's own Undo has.
        assert.deepEqual(back.work, { ...before.work, draft: kind === "edit" ? null : before.work.draft }, `undoing ${where}`);
        story.push("(undo)");
        [before, undone] = [back, undone + 1];
      } else {
        before = now;
      }
    }
    assert.ok(panels.size >= 8 && undone >= 5, `only ${[...panels]} were used, and ${undone} steps undone`);
  });
}
