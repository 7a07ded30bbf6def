// Keeps a reader's work in the browser, where it has storage.
//
// Each tab has its own work in sessionStorage, for a reload. A guide's answers and settings are also in localStorage,
// for other tabs and other days. A lab that has been neither answered nor edited stores nothing.

/** @typedef {"localStorage" | "sessionStorage"} Place */

class Memory {
  #key;

  /** @param {string} text The scenario that the page gave the lab. */
  constructor(text) {
    const mark = [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);
    this.#key = `acklab-lab ${location.pathname} ${mark}`;
  }

  /** @param {Place} place @returns {Saved | null} */
  #read(place) {
    try {
      return JSON.parse(window[place].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {Place} place @param {Saved | null} saved */
  #write(place, saved) {
    try {
      if (saved) window[place].setItem(this.#key, JSON.stringify(saved));
      else window[place].removeItem(this.#key);
    } catch {
      // Without storage, the work lasts as long as the page.
    }
  }

  /** The newest answers of any tab. */
  get progress() {
    return this.#read("localStorage")?.progress;
  }

  /** The runs that any tab has tried, for a hand-in. */
  get attempts() {
    return this.#read("localStorage")?.attempts ?? [];
  }

  /** @param {StorageEvent} event */
  isChangedBy(event) {
    return event.key === this.#key;
  }

  /**
   * The work to take up again.
   * @param {string | undefined} given The answers, if the page keeps them itself. Settings that went with other
   *   answers are then someone else's, or from before a reset.
   */
  recall(given) {
    const fits = (/** @type {Saved | null} */ saved) => saved && (given === undefined || saved.own || saved.draft !== null || saved.progress === given);
    const saved = [this.#read("sessionStorage"), this.#read("localStorage")].find(fits);
    const attempts = [...(saved?.attempts ?? []), ...(given === undefined && !saved?.own ? this.attempts : [])];
    return saved && { ...saved, attempts, progress: given ?? ((saved.own ? null : this.progress) || saved.progress) };
  }

  /** @param {Saved} saved @param {boolean} withAnswers False if the page keeps them itself. @param {boolean} forOtherTabs */
  keep(saved, withAnswers, forOtherTabs) {
    const isLearnt = saved.progress !== null && (withAnswers || saved.run !== null || saved.attempts.length > 0);
    this.#write("sessionStorage", isLearnt || saved.own || saved.draft !== null ? saved : null);
    if (forOtherTabs && !saved.own) this.#write("localStorage", isLearnt ? { ...saved, draft: null } : null);
  }
}
