// `cargo install`, from the packaged crate and from a git URL.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { ROOT, cli } from "../browser/harness.mjs";
import { run, scratch } from "../browser/hosting.mjs";
import { TARGET, repository } from "./repository.mjs";

// The crate and the npm package have one version.
const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** The installs share their compiled dependencies. Their folder is their own, as each moves its binary out. */
async function installAndRun(t, ...source) {
  const [root, scenario] = [await scratch(t), join(ROOT, "scenarios/opening.toml")];
  await run(root, "cargo", "install", "--locked", "--debug", "--target-dir", join(TARGET, "packages"), "--root", root, ...source);
  assert.deepEqual(readdirSync(join(root, "bin")), ["acklab"]);
  assert.equal(await run(root, join(root, "bin/acklab"), "run", scenario, "--json"), cli(["run", scenario, "--json"]));
}

test("the packaged crate has every file that its source includes, installs, and runs a scenario", async (t) => {
  const folder = await scratch(t);
  await run(ROOT, "cargo", "package", "--locked", "--allow-dirty", "--no-verify");
  // With today's dates, so that Cargo cannot take an earlier build for this one.
  await run(folder, "tar", "-xmf", join(TARGET, `package/acklab-${version}.crate`), "--strip-components=1");

  // Some are only in the browser's code, which an install does not compile.
  const sources = readdirSync(join(folder, "src"), { recursive: true }).filter((name) => name.endsWith(".rs"));
  const included = sources.flatMap((name) => {
    const path = join(folder, "src", name);
    return [...readFileSync(path, "utf8").matchAll(/include_(?:str|bytes)!\(\s*"([^"]+)"/g)].map((match) => join(dirname(path), match[1]));
  });
  assert.ok(included.length > 0);
  assert.deepEqual(included.filter((path) => !existsSync(path)), []);

  await installAndRun(t, "--path", folder);
});

test("it installs from a git URL, and runs a scenario", async (t) => {
  await installAndRun(t, "--git", await repository(t), "acklab");
});
