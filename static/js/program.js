// Starting the program, whose wasm travels inside its scripts so that no host has to serve or allow anything else.

/* exported reportPanic */

const TOOLS = Symbol.for("acklab.tools");
/** So much is unpacked at a time, in about 20 ms. */
const PIECE_BYTES = 262144;

const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
const base = new URL(".", script?.src || (location.protocol === "about:" ? "file:///" : location.href)).href;
/** Every lab has both. That of the tools is empty until they come. */
const sheets = [new CSSStyleSheet(), new CSSStyleSheet()];
sheets[0].replaceSync(PACKED.css);

/** Fires "panic" when the program stops. All the labs on a page share it. */
const panics = new EventTarget();

/** The program calls this by name. @param {string} message */
function reportPanic(message) {
  panics.dispatchEvent(new CustomEvent("panic", { detail: message }));
}

/** @param {string} base64 */
function bytesOf(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Runs a script from beside acklab.js, unless the page has it. @param {string} name @param {() => unknown} isThere */
async function loadScript(name, isThere) {
  // Under a bundler, the npm package's entry knows where the other scripts have gone.
  await Reflect.get(globalThis, Symbol.for("acklab.import"))?.(name);
  if (isThere()) return;
  await new Promise((onload, onerror) => {
    const tag = Object.assign(document.createElement("script"), { nonce: script?.nonce, onload, onerror });
    tag.src = base + name;
    document.head.append(tag);
  });
}

/** @returns {Promise<PackedModule>} */
async function fetchTools() {
  await loadScript("acklab-tools.js", () => Reflect.has(globalThis, TOOLS));
  return Reflect.get(globalThis, TOOLS);
}

async function startProgram() {
  const unzipped = new Blob([bytesOf(unpackerWasm())]).stream().pipeThrough(new DecompressionStream("gzip"));
  const unpackerBytes = await new Response(unzipped).arrayBuffer();
  const unpacker = unpackerGlue();
  await unpacker({ module_or_path: unpackerBytes });

  /** The tools are asked for only by a running lab, so two modules are never unpacked at once. @param {PackedModule} packed */
  const unpack = async ({ base64, length }) => {
    const bytes = new Uint8Array(length);
    unpacker.open(bytesOf(base64));
    for (let at = 0; at < length; at += PIECE_BYTES) {
      if (at) await new Promise((resolve) => setTimeout(resolve));
      unpacker.read(bytes.subarray(at, at + PIECE_BYTES));
    }
    return bytes;
  };

  const loadTools = async () => {
    const tools = await fetchTools();
    if (tools.build !== PACKED.build) return false;
    await WebAssembly.instantiate(await unpack(tools), { __wasm_split: shared });
    sheets[1].replaceSync(tools.css);
    return true;
  };

  // In place of the splitter's own loader, which fetches a .wasm file.
  const glue = labGlue(() => ({
    /** @param {number} callback Its place in the table of functions. @param {number} data */
    async __wasm_split_load_tools(callback, data) {
      const loaded = await loadTools().catch(() => false);
      /** @type {WebAssembly.Table} */ (shared.__indirect_function_table).get(callback)(data, loaded);
    },
  }));
  const shared = await glue({ module_or_path: await unpack(PACKED) });
  return glue;
}
