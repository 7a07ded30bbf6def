// Every part of the lab in a pseudo-language. The author's own words here are Greek, so an ASCII word is untranslated.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { cli, start } from "./harness.mjs";
import { drop, element, scratch, writeFiles } from "./hosting.mjs";
import { layoutFaults, pseudoCatalogue, spokenTexts } from "./pseudo.mjs";

const { site, open } = await start(after);
site.pages["qps.ftl"] = pseudoCatalogue();

/** What is typed in a file or a program, and so is the same in every language. */
const TYPED = new RegExp(
  [
    /`[^`]*`|\([A-Z]\)$|^[A-Z]$|\b[AB]\b/,
    /accept = \[.*\]/,
    /\bm\d+\S*|\b\d+(us|ms|s|m|h)\b|^http\S+/,
    // A key with its value, a dotted name, a file's value in quotes, an action's word and a finding's id.
    /\S+=\S+|[a-z-]*(\.[a-z\d#*-]+)+|“[a-z-]+”|(?<=\d )\([a-z-]+\)|^[a-z-]+\/[a-z-]+(?=\/|$)/,
    /\b(inbox|processing|done|dead)\/|(?<=: )nack(?=,)|\b(orders|work|topic|fanout|direct|quorum|RabbitMQ)\b/,
    /(^|[(“]|, |: )(call \p{L}+|publish|write|ack)(?![a-z])/,
  ].map((part) => part.source).join("|"),
  "gu",
);
const PRESSES_MAX = 70;

const untranslated = (texts) => texts.filter((text) => /[A-Za-z]/.test(text.replace(TYPED, "")));

const CRASH = '[[action]]\ndo = "crash-consumer"\nmessage = 1\nwhen = "delivered"\n';
const LABS = {
  "a lost message": `title = "Τίτλος"\nconsumer = { ack = "on-receipt", count = 2 }\n${CRASH}[[action]]\ndo = "poison"\nmessage = 2`,
  "AMPS": 'broker.kind = "amps"\n[[action]]\ndo = "revoke"\nmessage = 2',
  "a cluster": 'broker.nodes = 3\n[[action]]\ndo = "isolate"\nnode = 1\nmessage = 2',
  "folders": 'broker.kind = "folders"\npublisher.keys = ["α", "α"]\n[[action]]\ndo = "poison"\nmessage = 1',
  "queues": `exchange = [{ name = "orders", type = "fanout" }]
    queue = [{ name = "άλφα" }, { name = "βήτα", consumers = 0 }]
    binding = [{ exchange = "orders", queue = "άλφα" }, { exchange = "orders", queue = "βήτα" }]`,
  "services": `publisher.messages = 2
    service = [{ name = "Πληρωμή", on = "order.created", steps = ["call Κάρτα", "write", "publish order.paid", "ack"], outbox = false }, { name = "Αποστολή", on = "order.paid" }]
    api = [{ name = "Κάρτα", idempotency-key = false }]
    action = [{ do = "lose-reply", api = "Κάρτα", message = 1 }]`,
  "a guide": `consumer.ack = "on-receipt"\nview.controls = ["ack"]\n${CRASH}
    [[question]]
    ask = "Τι γίνεται;"
    answer = [{ say = "Ναι", expect = [{ message = 1, fate = "done" }] }, { say = "Όχι", expect = [{ message = 1, fate = "lost" }] }]
    [[task]]
    goal = "Σώσε το."
    set = ["ack=after-work"]
    expect = [{ fate = "done" }]`,
  "a story": `[[chapter]]\ntitle = "Ένα"\n[[chapter.move]]\nlabel = "Σπάσε"\nsay = "Χάθηκε"
    action = [{ do = "poison", message = 1 }]\nexpect = [{ message = 1, fate = "dead" }]`,
  ...Object.fromEntries(["confirms", "window", "acks", "storm"].map((chart) => [`the ${chart} chart`, `view.chart = "${chart}"`])),
};

async function openPseudo(t, toml, width) {
  const name = `pseudo-${Object.keys(site.pages).length}.html`;
  site.pages[name] = `<!doctype html><html lang="qps"><meta charset="utf-8"><body style="margin: 0">${element(toml)}
    <script type="text/x-fluent" lang="qps" src="qps.ftl"></script><script src="acklab.js"></script>`;
  const page = await open(t, name, { viewport: { width, height: 900 }, reducedMotion: "reduce" });
  await page.locator(".lab[lang=qps] :is(.stage, .measure, .coach)").first().waitFor();
  return page;
}

/** Presses the first control that has not been pressed, and gives false if there is none. */
function pressNext(lab) {
  const pressed = (globalThis.pressed ??= new Set());
  const nameOf = (control) => `${control.className} ${control.name ?? ""} ${control.ariaLabel ?? control.closest("label, button, summary").textContent}`.replace(/\d/g, "");
  const all = [...lab.shadowRoot.querySelectorAll("button, summary, .ways input")].filter((it) => it.checkVisibility() && !pressed.has(nameOf(it)));
  // What has just opened comes before the buttons that would close it. One fault of each list is enough.
  const rank = (control) => [".tool", ".coach", ".ledger", ".side", ".caption", ".faults, .aimed", "*"].findIndex((part) => control.closest(part));
  const isSkipped = (control) => control.closest(".choices, .exports, .bars, .presets") && pressed.has(control.parentElement.className);
  const [next] = all.filter((it) => !isSkipped(it)).sort((one, other) => rank(one) - rank(other));
  if (!next) return false;
  pressed.add(nameOf(next)).add(next.parentElement.className);
  next.click();
  return true;
}

test("the pseudo-language is a whole catalogue", async (t) => {
  const folder = await scratch(t);
  await writeFiles(folder, { "qps.ftl": site.pages["qps.ftl"] });
  assert.match(cli(["language", "check", join(folder, "qps.ftl")]), /0 missing, 0 wrong, 0 doubtful/);
});

for (const [name, toml] of Object.entries(LABS)) {
  for (const width of [360, 1280]) {
    test(`${name} at ${width} px has no English, and no layout that longer words break`, async (t) => {
      const page = await openPseudo(t, toml, width);
      const [lab, found] = [page.locator("ack-lab").first(), new Set()];
      const look = async () => {
        await lab.evaluate(() => new Promise(requestAnimationFrame));
        const english = untranslated(await lab.evaluate(spokenTexts));
        for (const fault of [...english.map((text) => `untranslated: ${text}`), ...(await lab.evaluate(layoutFaults))]) found.add(fault);
      };
      for (let step = 0; step < 3; step++) {
        await lab.evaluate((lab) => (lab.pause(), (lab.position += 9)));
        await look();
      }
      let presses = 0;
      do {
        await lab.evaluate((lab) => lab.finish());
        await page.waitForFunction(() => !document.querySelector("ack-lab").shadowRoot.querySelector(".tool > .help:only-child, [aria-busy=true], .finder-progress"), null, { timeout: 120000 });
        await look();
      } while (++presses < PRESSES_MAX && (await lab.evaluate(pressNext)));
      assert.deepEqual([...found], []);
    });
  }
}

test("the import panel has no English", async (t) => {
  const page = await openPseudo(t, "view.autoplay = false", 360);
  const [lab, vhost] = [page.locator("ack-lab"), "/"];
  const bindings = [{ vhost, source: "άλφα", destination: "βήτα", destination_type: "queue", routing_key: "γάμμα" }];
  await drop(page, JSON.stringify({ exchanges: [{ vhost, name: "άλφα", type: "direct" }], queues: [{ vhost, name: "βήτα", durable: true }], bindings }));
  await lab.locator(".alone select").first().waitFor();
  assert.deepEqual([...untranslated(await lab.evaluate(spokenTexts)), ...(await lab.evaluate(layoutFaults))], []);
});

test("the checks notice English and a button that is too narrow", async (t) => {
  const page = await openPseudo(t, "view.autoplay = false", 1280);
  const lab = page.locator("ack-lab");
  await lab.locator(".play").evaluate((play) => ((play.ariaLabel = "Play now"), (play.style.cssText = "min-width: 0; width: 8px; padding: 0")));
  assert.deepEqual(untranslated(await lab.evaluate(spokenTexts)), ["Play now"]);
  assert.match((await lab.evaluate(layoutFaults)).join(), /spills/);
});
