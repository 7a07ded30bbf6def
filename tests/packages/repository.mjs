// A git repository of the working tree as it is now, to install from.

import { existsSync } from "node:fs";
import { cp, symlink } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { ROOT } from "../browser/harness.mjs";
import { run, scratch } from "../browser/hosting.mjs";

export const TARGET = join(ROOT, "target");

/** With `sharesTarget`, a clone builds in the checkout's target/, where the dependencies are already compiled. */
export async function repository(t, { sharesTarget = false } = {}) {
  const folder = await scratch(t);
  const names = (await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0");
  for (const name of names.filter((name) => name && existsSync(join(ROOT, name)))) await cp(join(ROOT, name), join(folder, name));
  if (sharesTarget) await symlink(TARGET, join(folder, "target"));
  await run(folder, "git", "init", "--quiet");
  await run(folder, "git", "add", "--all", "--force");
  await run(folder, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--no-gpg-sign", "--message", "Test");
  return pathToFileURL(folder).href;
}
