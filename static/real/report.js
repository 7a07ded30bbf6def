// The report of `acklab test`. Each step of a run is a template, and this shows one at a time.
{
  const STEP_MS = 900;
  const SLIDE_MS = 380;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)");

  /** @param {Element} player */
  const start = (player) => {
    const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (player.querySelector(selector));
    const [picture, caption, play] = [".picture", ".caption", "[data-play]"].map(part);
    const slider = /** @type {HTMLInputElement} */ (part("input"));
    const steps = [...player.querySelectorAll("template")];
    const end = steps.length - 1;
    let timer = 0;

    /** The objects of the picture that the styles show. */
    const objects = () => [...picture.querySelectorAll("[data-key]")].filter((it) => it.getClientRects().length > 0);

    /** @param {number} step */
    const show = (step) => {
      slider.valueAsNumber = step;
      const { content, dataset } = steps[slider.valueAsNumber];
      const places = new Map(objects().map((it) => [it.getAttribute("data-key"), getComputedStyle(it).transform]));
      picture.replaceChildren(content.cloneNode(true));
      for (const object of isStill.matches ? [] : objects()) {
        const transform = places.get(object.getAttribute("data-key"));
        if (transform) object.animate([{ transform, offset: 0 }], { duration: SLIDE_MS, easing: "ease-in-out" });
      }
      caption.textContent = dataset.caption ?? "";
      for (const diagram of player.querySelectorAll(".diagram")) {
        diagram.querySelectorAll(".row").forEach((row, index) => row.classList.toggle("ahead", index >= Number(dataset.rows)));
      }
    };

    const pause = () => {
      clearInterval(timer);
      timer = 0;
      play.textContent = play.dataset.play ?? "";
    };

    play.onclick = () => {
      if (timer) return pause();
      if (slider.valueAsNumber === end) show(0);
      play.textContent = play.dataset.pause ?? "";
      timer = setInterval(() => {
        show(slider.valueAsNumber + 1);
        if (slider.valueAsNumber === end) pause();
      }, STEP_MS);
    };
    slider.oninput = () => {
      pause();
      show(slider.valueAsNumber);
    };
    for (const button of player.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => {
        pause();
        show(slider.valueAsNumber + Number(button.getAttribute("data-step")));
      });
    }
    const details = player.closest("details");
    details?.addEventListener("toggle", () => details.open || pause());
    part(".controls").hidden = false;
    show(end);
  };

  /** Opens the run that a link names. @param {string} hash */
  const open = (hash) => document.getElementById(hash.slice(1))?.setAttribute("open", "");

  document.querySelectorAll(".player").forEach(start);
  document.querySelectorAll("a").forEach((link) => link.addEventListener("click", () => open(link.hash)));
  open(location.hash || (document.querySelector("a")?.hash ?? "#run-0"));
}
