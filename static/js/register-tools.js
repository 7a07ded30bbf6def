// The end of acklab-tools.js: leaves the module where acklab.js looks for it.

Reflect.set(globalThis, Symbol.for("acklab.tools"), { ...PACKED, panics, source: acklab });
