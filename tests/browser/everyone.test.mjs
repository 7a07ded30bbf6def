// Every view, for every reader: axe-core, narrow screens, zoom, screen readers and reduced motion.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { finish, start, violations } from "./harness.mjs";

const { open, openLab } = await start(after);

const BUSY = `title = "Everything at once"
[publisher]
outbox = false
[consumer]
count = 2
idempotent = false
[view]
autoplay = false
[[action]]
do = "poison"
message = 1
[[action]]
do = "crash-consumer"
message = 2
when = "worked"
[[action]]
do = "crash-publisher"
message = 4
[[action]]
do = "cut-publisher"
message = 4
`;

const scrollsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

/** Controls and text that stick out of the page, where the lab would clip them unseen. */
function clipped(page) {
  return page.locator("ack-lab").first().evaluate((lab) => {
    const inScroller = (node) => node && (/auto|scroll/.test(getComputedStyle(node).overflowX) || inScroller(node.parentElement));
    const all = [...lab.shadowRoot.querySelectorAll("button, input, select, p, strong")];
    return all.filter((node) => node.getBoundingClientRect().right > innerWidth + 1 && !inScroller(node)).map((node) => node.outerHTML);
  });
}

// 640 px is also what 200% zoom leaves of a 1280 px window.
for (const [width, colorScheme] of [[1280, "light"], [1280, "dark"], [640, "light"], [360, "dark"]]) {
  const options = { viewport: { width, height: 800 }, colorScheme, reducedMotion: "reduce" };

  test(`the lab and its panels at ${width} px, ${colorScheme}`, async (t) => {
    const page = await openLab(t, BUSY, options);
    const check = async (view) => {
      await page.getByText("Loading…").waitFor({ state: "detached" });
      assert.deepEqual(await violations(page), [], view);
      assert.deepEqual([await scrollsSideways(page), await clipped(page)], [false, []], view);
    };
    await finish(page);
    await page.locator("[data-message='4']").click();
    for (const summary of await page.locator("summary:visible").all()) await summary.click();
    await page.getByRole("button", { name: "More broker faults" }).click();
    await check("the lab");
    await page.keyboard.press("Escape");
    for (const name of ["Show exchanges and queues", "Find a way to break it", "Code", "Edit as text", "Share or embed", "Compare"]) {
      await page.getByRole("button", { name, exact: true }).first().click();
      await check(name);
    }
  });

  test(`the other pages at ${width} px, ${colorScheme}`, async (t) => {
    for (const path of ["embed.html", "measure.html", "learn/index.html"]) {
      const page = await open(t, path, options);
      await page.waitForLoadState("networkidle");
      assert.deepEqual([await violations(page), await scrollsSideways(page)], [[], false], path);
    }
  });
}

test("as the browser lays them out, no two labels in the diagram overlap", async (t) => {
  for (const width of [360, 1280]) {
    const page = await openLab(t, BUSY, { viewport: { width, height: 800 }, reducedMotion: "reduce" });
    const clashes = await page.locator("ack-lab").evaluate(async (lab) => {
      const clashes = [];
      while (!lab.finished) {
        lab.step();
        await Promise.resolve();
        const texts = [...lab.shadowRoot.querySelectorAll(".scroller text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
        const picture = lab.shadowRoot.querySelector(".scroller").getBoundingClientRect();
        texts.forEach(([text, box], index) => {
          const hit = texts.slice(0, index).find(([, other]) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom);
          if (hit || box.left < picture.left || box.right > picture.right) clashes.push([text, hit?.[0]]);
        });
      }
      return clashes;
    });
    assert.deepEqual(clashes, []);
  }
});

test("a screen reader gets the diagram as sentences, and hears outcomes but not frames", async (t) => {
  const page = await openLab(t, "publisher.messages = 1\nview.autoplay = false");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1600");
  await page.locator("ack-lab").evaluate((lab) => {
    const status = lab.shadowRoot.querySelector(".lab > [role=status]");
    globalThis.heard = [];
    new MutationObserver(() => globalThis.heard.push(status.textContent)).observe(status, { subtree: true, characterData: true, childList: true });
  });
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByRole("button", { name: "Replay" }).waitFor();
  assert.deepEqual((await page.evaluate(() => globalThis.heard)).map((words) => words.split(".")[0]), ["The end: 1 done"]);
  const sentences = await page.getByRole("list", { name: "The diagram in sentences" }).getByRole("listitem").allTextContents();
  assert.deepEqual([sentences[0], sentences.at(-1)], ["The publisher publishes m1.", "The consumer acks m1."]);
});

test("arrows travel, unless motion is reduced", async (t) => {
  for (const [reducedMotion, moves] of [["no-preference", true], ["reduce", false]]) {
    const page = await openLab(t, "view.autoplay = false", { reducedMotion });
    const animations = await page.locator("ack-lab").evaluate(async (lab) => {
      lab.step();
      await Promise.resolve();
      return lab.shadowRoot.getAnimations().length;
    });
    assert.equal(animations > 0, moves);
  }
});
