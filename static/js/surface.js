// What a lab needs from the browser beside markup: its theme, whether it is on screen, focus, keys and dropped files.

const DARK_PAGE_TEXT_MIN = 0.6;

class Surface {
  #root;
  #lab;
  #sight = new IntersectionObserver((entries) => {
    this.#followTheme();
    this.#lab.setVisible(Boolean(entries.at(-1)?.isIntersecting));
  });
  #renders = new MutationObserver(() => this.#keepFocus());
  #languages = new MutationObserver(() => this.#lab.followPage());
  #listening = new AbortController();
  /** @type {Element | null} */
  #menu = null;
  /** The control that has the focus, and the one that had it before a menu opened. @type {HTMLElement[]} */
  #focused = [];

  /** @param {ShadowRoot} root @param {Lab} lab */
  constructor(root, lab) {
    this.#root = root;
    this.#lab = lab;
    /** @type {(target: EventTarget, types: string, listener: (event: any) => void) => void} */
    const on = (target, types, listener) => {
      for (const type of types.split(" ")) target.addEventListener(type, listener, { signal: this.#listening.signal });
    };
    this.#sight.observe(root.host);
    this.#renders.observe(root, { childList: true, subtree: true });
    this.#languages.observe(document, { attributeFilter: ["lang"], subtree: true });
    this.#languages.observe(root.host, { attributeFilter: ["lang"] });
    on(catalogues, "change", () => lab.followPage());
    // The labs on a page share one program, and a listener of this one may make words.
    for (const type of ["click", "change", "input", "keydown", "submit", "drop", "focusin", "focusout", "pointerdown", "pointermove"]) {
      root.addEventListener(type, () => lab.enterLanguage(), { capture: true, signal: this.#listening.signal });
    }
    this.#followTheme();
    on(root.children[0], "transitionend", (event) => event.target === event.currentTarget && this.#followTheme());
    on(root, "focusin", (event) => (this.#focused[0] = event.target));
    for (const type of ["click", "change"]) {
      root.addEventListener(type, (event) => revealEffect(root, event), { capture: true, signal: this.#listening.signal });
    }
    on(root, "keydown keyup keypress", (event) => this.#onKey(event));
    on(root, "dragover drop", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // The lab around this one would open the file too.
      if (isNested(root.host)) event.stopPropagation();
      if (event.type === "drop") void this.#open([...event.dataTransfer.files]);
    });
  }

  /** Several files at once are hand-ins, perhaps with their assignment. @param {File[]} files */
  async #open(files) {
    const [{ signal }, [file]] = [this.#listening, files];
    const grade = () => readAll(files).then((read) => signal.aborted || this.#lab.grade(read));
    if (files.length > 1 || this.#lab.saved().tool === "grade") return grade();
    if (file.size > DROPPED_BYTES_MAX) return this.#lab.fail(this.#lab.say("too-large", file.name, String(DROPPED_BYTES_MAX)));
    const text = await readText(file).catch((/** @type {Error} */ error) => error);
    if (signal.aborted) return;
    if (text instanceof Error) this.#lab.fail(`${file.name}: ${text.message}`);
    else if (/^\s*\{\s*"acklab-hand-in"/.test(text)) await grade();
    else if (/\.ftl$/i.test(file.name)) this.#takeCatalogue(file.name, text);
    else if (/\.json$/i.test(file.name) || text.trimStart().startsWith("{")) this.#lab.importDefinitions(text);
    else this.#lab.loadOwn(text);
  }

  /** @param {string} name @param {string} text */
  #takeCatalogue(name, text) {
    const tag = this.#lab.checkCatalogue(name, text);
    if (!tag) return;
    catalogues.replace(tag, text);
    this.#lab.speak(tag, name);
  }

  /** Many dark pages declare no color-scheme, but all have light text. */
  #followTheme() {
    const mount = this.#root.children[0];
    mount.classList.toggle("on-dark", parseFloat(getComputedStyle(mount).color.slice("oklab(".length)) > DARK_PAGE_TEXT_MIN);
  }

  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  #onKey(event) {
    // Slide decks and books turn the page on keys that are meant for a control here.
    // A presenter's clicker still works after a button has been pressed, and so do the host's shortcuts.
    const spare = event.ctrlKey || event.metaKey || (event.key.startsWith("Page") && event.target.matches("button"));
    if (!spare && !["Tab", "Shift"].includes(event.key)) event.stopPropagation();
    if (event.type !== "keydown" || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") this.#lab.closeMenu();
    if (/^[a-z]$/i.test(event.key) && !event.target.matches("textarea, select, [type=text], [type=search]")) {
      /** @type {HTMLElement | null} */ (this.#root.querySelector(`[data-key=${event.key.toUpperCase()}]`))?.click();
    }
  }

  /** Moves the focus into a menu as it opens, and back from a control that has gone. It never takes it from the host. */
  #keepFocus() {
    const menu = this.#root.querySelector(".menu");
    const [focused, opener] = this.#focused;
    if (menu && !this.#menu && this.#root.activeElement) {
      this.#focused[1] = focused;
      /** @type {HTMLElement | null} */ (menu.querySelector(".choices button"))?.focus({ preventScroll: true });
    } else if (focused && !focused.isConnected) {
      this.#focused = [];
      const next = /** @type {HTMLElement | null} */ (this.#menu && opener?.isConnected ? opener : this.#root.querySelector(".scroller"));
      if (document.activeElement === document.body) next?.focus({ preventScroll: true });
    }
    this.#menu = menu;
  }

  close() {
    this.#renders.disconnect();
    this.#sight.disconnect();
    this.#languages.disconnect();
    this.#listening.abort();
  }
}
