// A pseudo-language, and what it shows up in a lab: words that came from no catalogue, and layout that longer ones break.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { DIST } from "./harness.mjs";

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED = "áƀčďéƒğĥíĵķłɱňóþɋřšťúʋŵẋýžÁƁČĎÉƑĞĤÍĴĶŁṀŇÓÞɊŘŠŤÚṼŴẊÝŽ";
/** Translations of short labels commonly run this much longer than the English. */
const GROWTH = 0.4;

function stretched(word) {
  const letters = [...word].map((letter) => ACCENTED[PLAIN.indexOf(letter)]);
  return letters.join("") + "ěů".repeat(word.length).slice(0, Math.round(word.length * GROWTH));
}

/** The English catalogue with every word longer, and without one ASCII letter. It is made as a teacher would make one. */
export function pseudoCatalogue() {
  const syntax = /^#.*|^[\w-]+ =|^ +\.[\w-]+ =|^ +\*?\[[\w-]+\]|\{ ?\$[\w-]+|([A-Za-z]+)/gm;
  return readFileSync(join(DIST, "languages/en.ftl"), "utf8").replace(syntax, (all, word) => (word ? stretched(word) : all));
}

/** Runs in the page. Gives all that can be seen or heard in a lab, but for code. */
export function spokenTexts(lab) {
  const SPOKEN = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt", "data-label"];
  const texts = [];
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return texts.push(node.data);
    if (node.matches?.("input[type=text]")) texts.push(node.value);
    texts.push(...SPOKEN.map((name) => node.getAttribute?.(name) ?? ""));
    if (!node.matches?.("textarea, pre, style")) (node.shadowRoot ?? node).childNodes.forEach(visit);
  };
  visit(lab);
  return [...new Set(texts)];
}

/** Runs in the page. Gives each word that is broken across lines, spills out of its control, is cut off or lies on another. */
export function layoutFaults(lab) {
  const SLACK = 2;
  const [faults, root] = [[], lab.shadowRoot];
  const note = (fault, element, words) => faults.push(`${fault}: "${words.slice(0, 40)}" in ${element.parentElement?.classList[0] ?? ""} > ${element.localName}.${element.classList[0] ?? ""}`);
  const isWithin = (inner, outer) => inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK;
  const overlaps = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > one.height / 2;
  const clipperOf = (element) => (element && getComputedStyle(element).overflowX === "visible" ? clipperOf(element.parentElement) : element);
  const placed = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (element.closest(".unseen, pre, textarea, select, title") || element.matches("details:not([open])") || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const [control, clipper] = [element.closest("button, label, .tile"), clipperOf(element)];
    // What can be scrolled to, or ends in an ellipsis, is not cut off. Tips and moving objects lie over other things on purpose.
    const style = clipper && getComputedStyle(clipper);
    const frame = style && style.overflowX !== "auto" && style.textOverflow !== "ellipsis" ? clipper : null;
    const floats = element.closest(".tip, .objects, .labels, .menu, .banners");
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{M}]{2,}/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width > 0);
      if (!boxes.length) continue;
      if (boxes.at(-1).top - boxes[0].top > boxes[0].height / 2) note("broken", element, word);
      else if (control && !floats && !isWithin(boxes[0], control.getBoundingClientRect())) note("spills", element, word);
      else if (frame && !element.closest(".objects") && !isWithin(boxes[0], frame.getBoundingClientRect())) note("cut off", element, word);
      else if (!floats) placed.push({ element, word, clipper, box: boxes[0] });
    }
  }
  for (const [index, one] of placed.entries()) {
    const other = placed.slice(0, index).find((it) => it.element !== one.element && it.clipper === one.clipper && overlaps(it.box, one.box));
    if (other) note(`lies on "${other.word}"`, one.element, one.word);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}
