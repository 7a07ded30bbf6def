// Keeps the reader's place through a reload or Back. A browser keeps it in pixels, and returns before the labs have grown.

{
  // Browsers refuse a history entry that is rewritten too often.
  const SAVE_DELAY_MS = 200;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const blocks = [...main.querySelectorAll(":scope > :not(ack-lab)")];
  /** The last block that starts above the window, and how far above. @type {[number, number] | undefined} */
  const place = history.state?.place;
  let isHeld = false;
  let saving = 0;

  const save = () => {
    const index = blocks.findLastIndex((block) => block.clientHeight > 0 && block.getBoundingClientRect().top <= 0);
    history.replaceState({ place: index < 0 ? undefined : [index, blocks[index].getBoundingClientRect().top] }, "");
  };

  if (place && blocks[place[0]]) {
    isHeld = true;
    new ResizeObserver(() => isHeld && scrollBy(0, blocks[place[0]].getBoundingClientRect().top - place[1])).observe(main);
  }
  for (const type of ["pointerdown", "wheel", "keydown", "focusin", "hashchange"]) {
    addEventListener(type, () => (isHeld = false), { capture: true, passive: true });
  }
  addEventListener("scroll", () => {
    clearTimeout(saving);
    if (!isHeld) saving = setTimeout(save, SAVE_DELAY_MS);
  });
}
