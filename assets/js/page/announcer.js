// Tells a screen reader the numbers and the verdicts that have changed. It waits until a move has ended, so that a drag
// or a held key is announced once, and not at every step.

import { addElement } from "../utils.js";

const RESULTS = ".lab-counts, .lab-numbers, .lab-verdict, .lab-now, .lab-line-now :is(h3, .lab-formula), .lab-message:not([role]), .st-key-lab-results .lab-plain";
const PAUSE_MS = 600;

/** @type {string[] | null} These are the results as they last stood. Those of the first page are not news. */
let known = null;
let isPressed = false;
let timer = 0;
/** @type {HTMLElement | undefined} */
let region;

/** Returns the text of each result that can be seen. One that stands under a panel begins with that panel's title. */
function readResults() {
  /** @type {NodeListOf<HTMLElement>} */
  const elements = document.querySelectorAll(RESULTS);
  return [...elements].filter((element) => element.textContent && element.checkVisibility({ visibilityProperty: true })).map((element) => {
    const title = element.closest(".lab-panel")?.querySelector(".lab-panel-title")?.textContent;
    const text = [...element.childNodes].map((part) => part.textContent).join(" ").trim();
    return `${title ? `${title}: ` : ""}${text}${text.endsWith(".") ? "" : "."}`;
  });
}

function announce() {
  if (isPressed || !region || document.querySelector("[data-test-script-state=running], main[aria-busy=true]")) return wait();
  const results = readResults();
  const news = results.filter((text) => known && !known.includes(text));
  if (news.length) region.textContent = news.join(" ");
  known = results;
}

function wait() {
  clearTimeout(timer);
  timer = setTimeout(announce, PAUSE_MS);
}

/** Announces what is new, once nothing more has happened for a moment. Call it at the end of each run. */
export function announceResults() {
  if (!region) {
    region = addElement(document.body, "div", { className: "lab-announcer", role: "status" });
    for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"]) {
      addEventListener(type, () => {
        isPressed = type === "pointerdown";
        wait();
      }, { capture: true });
    }
  }
  wait();
}
