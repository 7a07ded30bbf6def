// <ack-lab>: where its scenario comes from, its methods and its events.

/** @type {ReturnType<typeof startProgram> | undefined} */
let program;

const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("readystatechange", resolve, { once: true });
  else resolve(undefined);
});

/** Whether a lab is within another's panel, as a preview is. @param {Element} lab */
function isNested(lab) {
  return /** @type {ShadowRoot} */ (lab.getRootNode()).host instanceof AckLab;
}

class AckLab extends HTMLElement {
  static observedAttributes = ["src", "link", "progress"];

  #root = this.attachShadow({ mode: "open" });
  /** @type {Lab | undefined} */
  #lab;
  /** @type {Surface | undefined} */
  #surface;
  /** @type {Memory | undefined} */
  #memory;
  /** @type {AbortController | undefined} */
  #life;
  /** The scenario on show, or until there is one, the last that was given. @type {string | undefined} */
  #text;
  /** A copy of the work, which outlasts the program. @type {Saved | undefined} */
  #saved;
  /** @type {object | null | undefined} */
  #report;
  /** What was asked for before there was a run. @type {((lab: Lab) => void)[] | undefined} */
  #waiting = [];
  /** Takes up the stored work, once the scenario that it belongs to is open. @type {((lab: Lab) => void) | undefined} */
  #afterOpening;
  /** Counts the scenarios asked for, so that a slow download cannot replace a later one. */
  #requests = 0;
  #error = "";
  /** The answers that the lab last put in its own `progress` attribute. @type {string | undefined} */
  #reflected;
  /** Whether the page keeps the answers, as one does that sets `progress`. */
  #pageKeepsAnswers = false;
  /** Whether the lab is taking up what is stored, which it then need not tell other tabs of. */
  #isRecalling = false;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = sheets;
    this.#showFallback();
    // A page may have set a property before this script came.
    for (const name of ["scenario", "link", "saved"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  #showFallback() {
    const slots = ["heading", ""].map((name) => Object.assign(document.createElement("slot"), { name }));
    this.#root.replaceChildren(...slots);
  }

  async connectedCallback() {
    // It may have been moved to a part of the page that has another language.
    if (this.#life) return this.#lab?.followPage();
    const { signal } = (this.#life = new AbortController());
    panics.addEventListener("panic", (event) => this.#die(`The lab has stopped on a bug: ${/** @type {CustomEvent} */ (event).detail}.`), { signal });
    addEventListener("storage", (event) => this.#memory?.isChangedBy(event) && this.#followOtherTabs(), { signal });
    addEventListener("pageshow", () => this.#followOtherTabs(), { signal });
    try {
      // The page's catalogue comes while the program is unpacked.
      const catalogue = parsed.then(() => this.#prefetchCatalogue());
      const [{ Lab }] = await Promise.all([(program ??= startProgram()), catalogue]);
      if (signal.aborted) return;
      const mount = Object.assign(document.createElement("div"), { className: "mount" });
      this.#root.replaceChildren(mount);
      this.#lab = new Lab(mount, new Host(this, (name, detail) => this.#onEvent(name, detail)), this.hasAttribute("author"), Boolean(this.closest("[data-practice]")));
      this.#surface = new Surface(this.#root, this.#lab);
      this.#start(this.#lab);
    } catch (error) {
      if (!signal.aborted) this.#die(`The lab could not start. It needs WebAssembly, and under a Content Security Policy 'wasm-unsafe-eval'. ${error}`);
    }
  }

  #prefetchCatalogue() {
    catalogues.find(languageOf(this).trim().split(/[-_]/)[0].toLowerCase(), false);
    return catalogues.settled;
  }

  disconnectedCallback() {
    // Moving an element disconnects and connects it at once, and the run should go on.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#stop()?.close();
      this.#life = undefined;
      this.#showFallback();
    });
  }

  /** @param {string} name @param {string | null} before @param {string | null} value */
  attributeChangedCallback(name, before, value) {
    if (name === "progress") {
      if (value === this.#reflected) return;
      [this.#pageKeepsAnswers, this.#reflected] = [true, undefined];
      this.#recalling(() => this.#lab?.restoreProgress(value ?? ""));
    } else if (value === null || (value === before && name === "src")) {
      return;
    } else if (!this.#lab) {
      // An attribute that came with the markup is older than a property that a script has set.
      if (this.#life) [this.#text, this.#saved] = [undefined, undefined];
    } else if (name === "src") {
      void this.#fetch(value);
    } else {
      this.#replace(this.#lab.decode(value));
    }
  }

  #stop() {
    const lab = this.#lab;
    this.#life?.abort();
    this.#surface?.close();
    [this.#lab, this.#surface, this.#waiting] = [undefined, undefined, []];
    return lab;
  }

  /** Opens the first of the element's sources that can be read. @param {Lab} lab */
  #start(lab) {
    const [saved, src, link, inline] = [this.#saved, this.getAttribute("src"), this.getAttribute("link"), this.#inline()];
    if (saved && this.#succeeds(() => lab.restore(saved))) return;
    if (this.#text !== undefined) return this.#open(this.#text);
    if (!link) return src ? void this.#fetch(src) : this.#open(inline ?? "");
    if (this.#succeeds(() => this.#replace(lab.decode(link))) || !inline) return;
    // An unreadable link says so, above the element's own scenario.
    const error = this.#error;
    this.#open(inline);
    lab.fail(error);
  }

  /** @param {() => void} attempt */
  #succeeds(attempt) {
    this.#error = "";
    attempt();
    return !this.#error;
  }

  #inline() {
    return this.querySelector(":scope > script[type='application/toml' i]")?.textContent?.replace(/^[ \t]*\r?\n/, "");
  }

  /** @param {string} src */
  async #fetch(src) {
    const request = ++this.#requests;
    try {
      const response = await fetch(src);
      if (!response.ok) throw new Error(this.#lab?.say("answered", src, String(response.status)));
      const text = await readText(response);
      if (request === this.#requests) this.#replace(text);
    } catch (error) {
      if (request === this.#requests) this.#lab?.fail(this.#lab.say("fetch-failed", src, /** @type {Error} */ (error).message));
    }
  }

  /** A new `src` or `link`. On an author's page, what it replaces may be hours of work. @param {string | undefined} text */
  #replace(text) {
    if (text === undefined) return;
    if (this.hasAttribute("author") && !this.#waiting) this.load(text);
    else this.#open(text);
  }

  /** @param {string} text */
  #open(text) {
    this.#requests++;
    if (this.#waiting) [this.#text, this.#saved] = [text, undefined];
    // An author's page keeps the work in its history.
    const memory = this.hasAttribute("author") || isNested(this) ? undefined : new Memory(text);
    const isFirst = Boolean(this.#waiting);
    this.#memory = undefined;
    this.#afterOpening = (lab) => {
      const saved = isFirst && memory?.recall(this.#pageKeepsAnswers ? (lab.saved().progress ?? "") : undefined);
      this.#memory = memory;
      if (saved && (saved.own || saved.run !== null || saved.draft !== null || saved.attempts.length)) this.#recalling(() => lab.restore(saved));
    };
    this.#lab?.open(text, this.getAttribute("progress") ?? (isFirst && memory?.progress ? memory.progress : ""));
  }

  /** @param {() => void} recall */
  #recalling(recall) {
    this.#isRecalling = true;
    recall();
    this.#isRecalling = false;
  }

  #followOtherTabs() {
    const progress = !this.#pageKeepsAnswers && !this.#saved?.own && this.#memory?.progress;
    if (!progress) return;
    this.#recalling(() => {
      this.#lab?.restoreProgress(progress);
      this.#lab?.restoreAttempts(this.#memory?.attempts ?? []);
    });
  }

  /** Runs a command now, or as soon as there is a run. @param {(lab: Lab) => void} command */
  #command(command) {
    if (this.#waiting) this.#waiting.push(command);
    else if (this.#lab) command(this.#lab);
  }

  /** A nested lab's events stay with it, or the page would take them for the outer one's. @param {string} name @param {unknown} detail */
  #fire(name, detail) {
    const spreads = !isNested(this);
    this.dispatchEvent(new CustomEvent(`acklab-${name}`, { detail, bubbles: spreads, composed: spreads }));
  }

  /** @param {string} name @param {any} detail */
  #onEvent(name, detail) {
    const lab = this.#lab;
    if (!lab) return;
    if (name === "ready") return queueMicrotask(() => this.#fire(name, detail));
    if (name === "change") return this.#onChange(lab);
    if (name === "error") this.#error = detail.message;
    if (name === "progress") this.setAttribute("progress", (this.#reflected = detail.state));
    if (name === "keep") this.#onKeep(lab);
    this.#fire(name, detail);
  }

  /** @param {Lab} lab */
  #onChange(lab) {
    const waiting = [this.#afterOpening, ...(this.#waiting ?? [])];
    [this.#text, this.#report, this.#waiting, this.#afterOpening] = [lab.text(), undefined, undefined, undefined];
    this.#fire("change", null);
    waiting.forEach((command) => command?.(lab));
  }

  /** @param {Lab} lab */
  #onKeep(lab) {
    const before = this.#saved;
    this.#saved = lab.saved();
    // Compare's differences are part of the text while it is open.
    if ([before?.tool, this.#saved.tool].includes("compare")) this.#text = lab.text();
    if (before) this.#memory?.keep(this.#saved, !this.#pageKeepsAnswers, !this.#isRecalling);
  }

  /** With no working wasm, says why and gives the scenario back. @param {string} message */
  #die(message) {
    this.#stop();
    const text = this.#saved?.draft ?? this.#text ?? this.#inline();
    const box = Object.assign(document.createElement("div"), { className: "lab themed" });
    const textContent = `${message} ${text ? "Your scenario is below." : ""}`;
    box.append(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent }));
    if (text) box.append(Object.assign(document.createElement("textarea"), { value: text, rows: 12, readOnly: true, ariaLabel: "Scenario" }));
    this.#showFallback();
    this.#root.prepend(box);
    this.#fire("error", { message });
  }

  /** The author's text, with the experiment written into it. */
  get scenario() {
    return this.#text ?? this.#inline() ?? "";
  }

  set scenario(text) {
    this.#open(String(text));
  }

  /** The text, the experiment and the answers, as plain data. */
  get saved() {
    return this.#saved ?? null;
  }

  set saved(saved) {
    this.#requests++;
    if (saved && this.#lab) this.#lab.restore(saved);
    else this.#saved = saved ?? this.#saved;
  }

  /** Changes the scenario, as a step that can be undone. @param {string} text */
  amend(text) {
    this.#requests++;
    if (this.#waiting) this.scenario = text;
    else this.#lab?.amend(String(text));
  }

  /** Opens another scenario, as a step that can be undone. @param {string} text */
  load(text) {
    this.#requests++;
    if (this.#waiting) this.scenario = text;
    else this.#lab?.load(String(text));
  }

  get report() {
    // It is of the whole run, so one that is being simulated is finished first.
    this.#lab?.settle();
    return (this.#report ??= this.#lab?.report()) ?? null;
  }

  /** The part of an address after "#" that holds the scenario. @returns {string} */
  get link() {
    return this.#lab && !this.#waiting ? this.#lab.encode(this.scenario) : (this.getAttribute("link") ?? "");
  }

  set link(link) {
    this.setAttribute("link", link);
  }

  get scenarioTitle() {
    return this.#lab?.title() ?? "";
  }

  get position() {
    return this.#lab?.position() ?? 0;
  }

  set position(position) {
    this.#command((lab) => lab.seek(Number(position)));
  }

  /** @returns {number | null} */
  get selected() {
    return this.#lab?.selected() ?? null;
  }

  set selected(message) {
    this.#command((lab) => lab.select(message));
  }

  get playing() {
    return Boolean(this.#lab?.playing());
  }

  get finished() {
    return Boolean(this.#lab?.finished());
  }

  play() {
    this.#command((lab) => lab.play());
  }

  pause() {
    this.#command((lab) => lab.pause());
  }

  step() {
    this.#command((lab) => lab.step());
  }

  finish() {
    this.#command((lab) => lab.finish());
  }

  reset() {
    this.#command((lab) => lab.reset());
  }

  undo() {
    this.#command((lab) => lab.undo());
  }

  /** @param {Record<string, string | number | undefined>} action The keys of an [[action]]. */
  act(action) {
    const pairs = Object.entries(action).filter(([, value]) => value !== undefined && value !== null);
    this.#command((lab) => lab.act(pairs.map((pair) => pair.map((part) => JSON.stringify(part)).join("=")).join("\n")));
  }

  /** @param {string} name */
  showPanel(name) {
    this.#command((lab) => lab.showPanel(String(name ?? "")));
  }
}
