// Finds the catalogue of a language. The program reads it, and decides which language a lab speaks.

const CATALOGUES = Symbol.for("acklab.catalogues");
/** After this long a lab opens in English, and changes over if its catalogue still comes. */
const CATALOGUE_WAIT_MS = 5000;

/** The nearest `lang`, also from within a shadow root. @param {Element | undefined} element @returns {string} */
function languageOf(element) {
  if (!element) return "";
  return element.closest("[lang]")?.getAttribute("lang") ?? languageOf(/** @type {ShadowRoot} */ (element.getRootNode()).host);
}

/** Fires "change" when a catalogue has come, or will not. */
class Catalogues extends EventTarget {
  /** The program knows a text by its place here. At 0 there is none. */
  texts = [""];
  /** By tag, the number of each text that has been asked for, or `undefined` until it comes. @type {Map<string, number | undefined>} */
  #numbers = new Map();
  /** @type {Promise<unknown>[]} */
  #loading = [];

  /** Resolves once nothing is on its way. */
  get settled() {
    return Promise.all(this.#loading);
  }

  /** @param {string} tag @param {string | undefined} text */
  add(tag, text) {
    this.#numbers.set(tag, text === undefined ? 0 : this.texts.push(text) - 1);
  }

  /** Takes a catalogue in place of any other for its language, in every lab. @param {string} tag @param {string | undefined} text */
  replace(tag, text) {
    this.add(tag, text);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} tag @param {boolean} mayGuess Whether to try the server for one that nobody has listed. */
  find(tag, mayGuess) {
    if (this.#numbers.has(tag)) return this.#numbers.get(tag);
    const given = [...document.querySelectorAll("script[type='text/x-fluent' i]")];
    const own = given.find((it) => it.getAttribute("lang")?.trim().replaceAll("_", "-").toLowerCase() === tag.toLowerCase());
    const [src, packed] = [own?.getAttribute("src"), () => Reflect.get(globalThis, CATALOGUES)?.[tag]];
    if (src) this.#load(tag, fetchCatalogue(src));
    else if (own || packed()) this.add(tag, own ? unindented(own.textContent) : packed());
    else if (SHIPPED.includes(tag)) this.#load(tag, loadScript(`acklab-${tag}.js`, packed).then(packed));
    else if (mayGuess) this.#load(tag, fetchCatalogue(`${base}languages/${tag}.ftl`));
    else return 0;
    return this.#numbers.get(tag);
  }

  /** @param {string} tag @param {Promise<string | undefined>} text */
  #load(tag, text) {
    this.#numbers.set(tag, undefined);
    const take = (/** @type {string | undefined} */ text) => this.#numbers.get(tag) || this.replace(tag, text);
    const late = new Promise((resolve) => setTimeout(resolve, CATALOGUE_WAIT_MS));
    this.#loading.push(Promise.race([text.catch(() => undefined).then(take), late.then(() => take(undefined))]));
  }
}

/** Fluent's ids start in the first column, and a page's markup is often indented. @param {string} text */
function unindented(text) {
  const indent = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  return text.replaceAll(`\n${indent}`, "\n");
}

/** @param {string} src */
async function fetchCatalogue(src) {
  const response = await fetch(src);
  // One that is not UTF-8 counts as empty, so that the lab says that it cannot be used.
  return response.ok ? readText(response).catch(() => "") : undefined;
}

const catalogues = new Catalogues();
