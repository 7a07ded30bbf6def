// Turns each ```acklab fence into a lab. The fence is hidden and not replaced, as a framework may own its nodes.

const FENCES = "pre > code:is(.language-acklab, .acklab), :is(pre.acklab, .language-acklab) code";

/** The fence that each lab stands for, and its text when last read. @type {WeakMap<Element, [HTMLElement, string]>} */
const fences = new WeakMap();

function upgradeFences() {
  const stale = new Set(document.querySelectorAll("ack-lab[data-fence]"));
  const hidden = new Set();
  for (const code of document.querySelectorAll(FENCES)) {
    const block = /** @type {HTMLElement | null} */ (code.closest("div.language-acklab") ?? code.closest("pre"));
    if (!block || hidden.has(block)) continue;
    hidden.add(block);
    // Docusaurus ends its lines with <br>, which is no part of the text.
    const lines = [...code.querySelectorAll(".token-line")];
    const text = (lines.length ? lines : [code]).map((line) => line.textContent).join("\n");
    let lab = /** @type {AckLab} */ (block.nextElementSibling);
    if (!lab?.matches("[data-fence]")) block.after((lab = new AckLab()));
    lab.dataset.fence = "";
    stale.delete(lab);
    if (fences.get(lab)?.[1] !== text) lab.scenario = text;
    fences.set(lab, [block, text]);
    block.style.setProperty("display", "none", "important");
  }
  for (const lab of stale) {
    const block = fences.get(lab)?.[0];
    if (!hidden.has(block)) block?.style.removeProperty("display");
    lab.remove();
  }
}

/** Some sites change pages without a reload. */
function watchFences() {
  upgradeFences();
  new MutationObserver(upgradeFences).observe(document, { childList: true, characterData: true, subtree: true });
}
