// The npm package's entry. It defines <ack-lab>, and has the bundler make the panels a chunk that loads on demand.

import "../../dist/acklab.js";

Reflect.set(globalThis, Symbol.for("acklab.import"), () => import("../../dist/acklab-tools.js"));
