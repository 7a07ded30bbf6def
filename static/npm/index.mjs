// The npm package's entry. It defines <ack-lab>, and has the bundler make the panels and each language a chunk that loads on demand.

import "../../dist/acklab.js";

/** @type {Record<string, (() => Promise<unknown>) | undefined>} */
const chunks = {
  "acklab-tools.js": () => import("../../dist/acklab-tools.js"),
  "acklab-cs.js": () => import("../../dist/acklab-cs.js"),
};

Reflect.set(globalThis, Symbol.for("acklab.import"), (/** @type {string} */ name) => chunks[name]?.());
