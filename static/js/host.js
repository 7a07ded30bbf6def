// What a lab's program asks of the page around it. src/ui/host.rs declares the same.

/**
 * Reads as the command does: UTF-8, or UTF-16 with its mark. Replacing bad bytes would make different keys equal.
 * @param {Blob | Response} file
 */
async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const line = new TextDecoder(encoding).decode(bytes).split("\ufffd")[0].split("\n").length;
    throw new Error(`line ${line}: this is not UTF-8 text; save the file as UTF-8`);
  }
}

/** As `HAND_IN_BYTES_MAX` in src/homework/hand_in.rs. A larger file is not read into memory. */
const HAND_IN_BYTES_MAX = 1000000;
/** The most that is read of what is dropped or chosen at once. */
const DROPPED_BYTES_MAX = 50000000;

/** Reads files that are to be marked. One that cannot be read says why, and stops nothing. @param {Iterable<File>} files */
async function readAll(files) {
  const all = [];
  let bytes = 0;
  for (const file of [...files]) {
    const { name, size } = file;
    if (size > HAND_IN_BYTES_MAX) all.push({ name, text: { Err: "TooLarge" } });
    else if ((bytes += size) > DROPPED_BYTES_MAX) all.push({ name, text: { Err: { BeyondTotal: DROPPED_BYTES_MAX } } });
    else all.push({ name, text: await readText(file).then((Ok) => ({ Ok }), (error) => ({ Err: { Failed: error.message } })) });
  }
  return all;
}

class Host {
  /** The address of the folder that acklab.js came from. */
  base = base;
  readText = readText;
  readAll = readAll;

  #element;

  /** @param {Element} element @param {(name: string, detail: any) => void} emit */
  constructor(element, emit) {
    this.#element = element;
    this.emit = emit;
  }

  get language() {
    return languageOf(this.#element);
  }

  /** @param {string} tag @param {boolean} mayGuess */
  catalogue(tag, mayGuess) {
    return catalogues.find(tag, mayGuess);
  }

  /** @param {number} number */
  catalogueText(number) {
    return catalogues.texts[number];
  }

  /** The text of acklab.js and of acklab-tools.js, which no fetch could get from file:// or under a strict policy. */
  get scripts() {
    return [acklab, Reflect.get(globalThis, TOOLS).source].map((source) => `(${source})();`);
  }

  /** @param {string} name @param {string} type @param {Uint8Array<ArrayBuffer>} bytes */
  download(name, type, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      return false;
    }
  }
}
