// The course's pages: keeps each lab's answers and each page's tick, on a learning platform or else in the browser.
//
// The browser keeps JSON. Every later release must read version 1, and this one leaves a later version as it is.
//
//   {"version": 1, "pages": {NAME: {"complete": true, "labs": {TITLE: [STATE, CORRECT, DONE]}}}}
//
// A platform stores at most 4,096 characters, so it gets the same in short, with a hash for each name and title.
// COMPLETE is 1, 0 or nothing. The JSON is read there too.
//
//   2;NAME:COMPLETE,TITLE:STATE:CORRECT:DONE,...;...

/** @typedef {[state: string, correct: number, done?: number]} LabProgress */
/** @typedef {{complete?: boolean, labs?: Record<string, LabProgress>}} PageProgress */
/** @typedef {Record<string, PageProgress>} Pages */

{
  const KEY = "acklab-course";
  const VERSION = 1;
  const SHORT_VERSION = 2;
  /** @type {ScormSession | undefined} */
  const scorm = Reflect.get(window, "acklabScorm");
  const platform = scorm?.connected ? scorm : undefined;
  /** Each lesson's name, and how many questions and tasks it has. */
  const lessons = (document.body.dataset.lessons ?? "").split(" ").map((pair) => pair.split(":"));
  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** What a page's name or a lab's title is kept under. @param {string} name */
  const keyOf = (name) =>
    platform ? [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 36 ** 5, 0).toString(36) : name;
  const labsOf = (/** @type {PageProgress | undefined} */ page) => Object.values(page?.labs ?? {});

  /** An entry without DONE counts each question that has an answer, and each tick. @param {LabProgress} lab */
  const doneIn = ([state, , done]) => {
    const [, , tries = "", ticks = ""] = String(state).split(".");
    return done ?? tries.split("-").filter(Boolean).length + ticks.replaceAll("0", "").length;
  };

  /** @param {Pages} pages */
  const shorten = (pages) => {
    const lab = (/** @type {[string, LabProgress]} */ [key, it]) => [key, it[0], it[1], doneIn(it)].join(":");
    const page = (/** @type {[string, PageProgress]} */ [key, { complete, labs }]) =>
      [`${key}:${complete === undefined ? "" : Number(complete)}`, ...Object.entries(labs ?? {}).map(lab)].join(",");
    return [SHORT_VERSION, ...Object.entries(pages).map(page)].join(";");
  };

  /** @param {string} text @returns {[string, PageProgress]} */
  const readShortPage = (text) => {
    const [[key, complete], ...labs] = text.split(",").map((part) => part.split(":"));
    const entries = labs.map(([title, state, correct, done]) => [title, [state, Number(correct), Number(done)]]);
    return [key, { complete: complete ? complete === "1" : undefined, labs: Object.fromEntries(entries) }];
  };

  /** @template T @param {Record<string, T> | undefined} named @param {(value: T) => T} change */
  const keyed = (named, change = (value) => value) =>
    Object.fromEntries(Object.entries(Object(named)).map(([name, value]) => [keyOf(name), change(value)]));

  /** Read afresh each time, as another tab may have written. @returns {{pages?: Pages, isLater?: boolean}} */
  const stored = () => {
    try {
      const text = (platform ? platform.load() : localStorage.getItem(KEY)) || "{}";
      const [short, ...shortPages] = text.split(";");
      if (Number(short) > SHORT_VERSION) return { isLater: true };
      if (Number(short) === SHORT_VERSION) return { pages: Object.fromEntries(shortPages.map(readShortPage)) };
      const { version, pages } = JSON.parse(text);
      if (version !== VERSION) return { isLater: version > VERSION };
      return { pages: keyed(pages, (/** @type {PageProgress} */ page) => ({ ...page, labs: keyed(page?.labs) })) };
    } catch {
      return {};
    }
  };

  const isLater = () => Boolean(stored().isLater);
  const load = () => stored().pages ?? {};

  /** Whether every question and task of a lesson is done. @param {Pages} pages @param {string} name */
  const isFinished = (pages, name) => {
    const points = Number(lessons.find(([lesson]) => lesson === name)?.[1]);
    return labsOf(pages[keyOf(name)]).reduce((sum, lab) => sum + doneIn(lab), 0) >= points;
  };

  /** The learner's own tick, or its removal, comes first. @param {Pages} pages @param {string} name */
  const isComplete = (pages, name) => pages[keyOf(name)]?.complete ?? isFinished(pages, name);

  /** @param {Pages} pages */
  const save = (pages) => {
    const correct = lessons.flatMap(([name]) => labsOf(pages[keyOf(name)])).reduce((sum, lab) => sum + lab[1], 0);
    const points = lessons.reduce((sum, lesson) => sum + Number(lesson[1]), 0);
    const completed = lessons.every(([name]) => isComplete(pages, name));
    try {
      if (platform) platform.save({ state: shorten(pages), score: Math.min(100, (100 * correct) / points), completed });
      else localStorage.setItem(KEY, JSON.stringify({ version: VERSION, pages }));
    } catch {
      // Without storage, answers last as long as the page. The index says so.
    }
  };

  /** @param {string} name */
  const runPage = (name) => {
    const box = /** @type {HTMLInputElement} */ (byId("complete"));
    const key = keyOf(name);
    /** The key of the title that each lab opened with. @type {Map<AckLab, string>} */
    const titles = new Map();
    /** What the labs have reported on this visit, which is all that a page without storage knows. @type {Record<string, LabProgress>} */
    const reported = {};
    /** @param {(page: PageProgress) => PageProgress} change */
    const update = (change) => isLater() || save({ ...load(), [key]: { ...load()[key], ...change(load()[key] ?? {}) } });

    const show = (/** @type {AckLab} */ lab) => lab.setAttribute("progress", load()[key]?.labs?.[titles.get(lab) ?? ""]?.[0] ?? "");
    // Another tab may have answered. A lab that did not know would erase those answers with its next one.
    const follow = () => {
      box.checked = isComplete(load(), name);
      if (stored().pages) [...titles.keys()].forEach(show);
    };

    addEventListener("pageshow", follow);
    addEventListener("storage", (event) => event.key === KEY && follow());
    box.addEventListener("change", () => update(() => ({ complete: box.checked })));
    document.addEventListener("acklab-change", (event) => {
      const lab = /** @type {AckLab} */ (event.target);
      if (titles.has(lab)) return;
      titles.set(lab, keyOf(lab.scenarioTitle));
      show(lab);
    });
    document.addEventListener("acklab-progress", (event) => {
      const { state, done, total, correct } = /** @type {CustomEvent} */ (event).detail;
      const title = titles.get(/** @type {AckLab} */ (event.target)) ?? keyOf("");
      const isLessonFinished = () => isFinished({ [key]: { labs: { ...reported, ...load()[key]?.labs } } }, name);
      const wasFinished = isLessonFinished();
      reported[title] = [state, correct, done];
      update(({ labs }) => ({ labs: { ...labs, [title]: reported[title] } }));
      // An incident is one lab, and solving it is all that there is to do.
      const finishes = lessons.some(([lesson]) => lesson === name) ? !wasFinished && isLessonFinished() : done === total;
      if (finishes && !box.checked) box.click();
    });
  };

  const keeping = () => {
    if (platform) return "Your learning platform keeps it.";
    if (isLater()) return "A newer version of this course saved it, so this one leaves it alone.";
    try {
      localStorage.getItem(KEY);
      return "It is kept in this browser, and sent to nobody.";
    } catch {
      return "This browser does not let the page store anything, so your answers last until you leave a lesson.";
    }
  };

  const showIndex = () => {
    const pages = load();
    for (const card of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-card]"))) {
      const name = card.dataset.card ?? "";
      const standing = isComplete(pages, name) ? "✓ Complete" : labsOf(pages[keyOf(name)]).length ? "Started" : "";
      card.classList.toggle("done", isComplete(pages, name));
      /** @type {HTMLElement} */ (card.querySelector(".standing")).textContent = standing;
    }
    const complete = lessons.filter(([name]) => isComplete(pages, name)).length;
    const next = lessons.findIndex(([name]) => !isComplete(pages, name));
    const verb = complete || pages[keyOf(lessons[0][0])] ? "Go on" : "Start";
    byId("resume").setAttribute("href", next < 0 ? "#incidents" : `${lessons[next][0]}.html`);
    byId("resume").textContent = next < 0 ? "Try the incidents" : `${verb} with lesson ${next + 1}`;
    byId("standing").textContent = `${complete} of ${lessons.length} lessons complete`;
    byId("keeping").textContent = keeping();
  };

  const name = document.querySelector("main")?.dataset.page;
  if (name) {
    runPage(name);
  } else {
    // Also when the back button brings the page out of the browser's cache.
    addEventListener("pageshow", showIndex);
    showIndex();
    byId("reset").addEventListener("click", () => {
      save({});
      showIndex();
      byId("resetting").removeAttribute("open");
      byId("resume").focus();
    });
  }
}
