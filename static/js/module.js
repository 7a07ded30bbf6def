// Loading a wasm module that travels inside its script, so that no host has to serve or allow anything else.

/**
 * @typedef {object} PackedModule
 * @property {((options: {module_or_path: ArrayBuffer}) => Promise<unknown>) & Record<string, any>} bindings
 * @property {string} wasm Gzipped, in base64.
 * @property {string} css
 */

/** Where a script's wasm module reports a panic. */
const panics = new EventTarget();

/** @param {string} place @param {number} line */
function wasmPanicked(place, line) {
  panics.dispatchEvent(new CustomEvent("panic", { detail: `${place}:${line}` }));
}

/** @param {string} css */
function styleSheet(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** @param {PackedModule} packed */
async function instantiate({ bindings, wasm }) {
  const binary = atob(wasm);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  await bindings({ module_or_path: await new Response(stream).arrayBuffer() });
  return bindings;
}

/** @param {string} message */
function errorParagraph(message) {
  return Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: message });
}
