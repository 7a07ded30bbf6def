// Where the release build of the command is.

import { join } from "node:path";

import { ROOT } from "../../tests/browser/harness.mjs";

export const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
export const ACKLAB = join(TARGET, "release/acklab");
