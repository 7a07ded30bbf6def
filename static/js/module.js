// Loading a wasm module that travels inside its script, so that no host has to serve or allow anything else.

/**
 * @typedef {object} PackedModule
 * @property {((options: {module_or_path: BufferSource}) => Promise<unknown>) & Record<string, any>} bindings
 * @property {string} wasm Compressed, in base64.
 * @property {number} length Of the wasm, unpacked.
 * @property {string} css
 */

/** So much is unpacked at a time, in about 20 ms. */
const PIECE_BYTES = 262144;

/** Where a script's wasm module reports a panic. */
const panics = new EventTarget();

/**
 * A panic is a trap in whichever call comes to it, after which the module can do nothing more.
 * @param {WebAssembly.Exports} exports
 */
function watchForTraps(exports) {
  const watched = (/** @type {Function} */ call) => (/** @type {unknown[]} */ ...values) => {
    try {
      return call(...values);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) panics.dispatchEvent(new Event("panic"));
      throw error;
    }
  };
  return Object.fromEntries(Object.entries(exports).map(([name, it]) => [name, it instanceof Function ? watched(it) : it]));
}

/** @param {string} css */
function styleSheet(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** @param {string} base64 */
function bytesOf(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** @param {PackedModule} packed */
async function instantiate({ bindings, wasm, length }) {
  const unzipped = new Blob([bytesOf(UNPACKER.wasm)]).stream().pipeThrough(new DecompressionStream("gzip"));
  await UNPACKER.bindings({ module_or_path: await new Response(unzipped).arrayBuffer() });
  // The tools are asked for only by a running lab, so two modules are never unpacked at once.
  const bytes = new Uint8Array(length);
  UNPACKER.bindings.open(bytesOf(wasm));
  for (let at = 0; at < length; at += PIECE_BYTES) {
    if (at) await new Promise((resolve) => setTimeout(resolve));
    UNPACKER.bindings.read(bytes.subarray(at, at + PIECE_BYTES));
  }
  await bindings({ module_or_path: bytes });
  return bindings;
}

/** @param {string} message */
function errorParagraph(message) {
  return Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: message });
}
