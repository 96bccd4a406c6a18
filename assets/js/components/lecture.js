// Plays a lecture from a clicker. Each stop takes two clicks: one for its question and picture, and one for its
// numbers. Those are on the page already, and presenter.css hides them until the body has the class `lab-revealed`.
// A proof instead takes a click for each of its lines, and hides nothing. A slide of text takes one.

import { keepFitted } from "../page/fit.js";
import { tabId } from "../store/store.js";
import { addElement, clamp, closestTarget, createElement, findElement, isShortcut } from "../utils.js";
import { openSpeakerNotes } from "./speaker_notes.js";
import { showTypeset } from "./typeset.js";

/**
 * @typedef {object} LectureData
 * @property {string} title
 * @property {{place: string, ask: string, notes: string, minute: number | null, lines: number}[]} stops
 *   Its `ask` and `notes` are HTML. A stop at a proof has so many `lines` to go through, a slide has one, and any other none.
 * @property {number} line This is the one of those that the page shows.
 * @property {number} at This is the stop that the page shows.
 * @property {string} missing If the notes have been withheld, this says how their teacher gets them.
 */

/** @type {Record<string, number>} */
const CLICKS_BY_KEY = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const BLANKING_KEYS = [".", "b", "B"];

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  change?.catch(() => {}); // A frame may not allow it.
}

/**
 * Returns whether the control that has the focus needs this key for itself.
 * @param {KeyboardEvent} event
 */
function isKeyForControl(event) {
  const isArrow = event.key.startsWith("Arrow");
  if (closestTarget(event, "[type=range]")) return isArrow;
  if (closestTarget(event, "input, textarea, select")) return isArrow || event.key.length === 1;
  return Boolean(closestTarget(event, "button")) && event.key === " ";
}

/** @type {import("./types.js").Component<LectureData>} */
export default function createLecture(root, host, data) {
  let [at, click] = [data.at, data.line]; // The clicker may be ahead of the stop that the page shows.
  const clicksAt = (/** @type {number} */ stop) => data.stops[stop].lines || 2;
  /** @type {{at: number, line: number} | null} */
  let awaited = null;
  const notesChannel = new BroadcastChannel(`lab-notes-${tabId()}`);

  const bar = addElement(root, "div", { className: "lab-presenting" });
  const position = addElement(bar, "span");
  addElement(bar, "button", { type: "button", ariaLabel: "Back", onclick: () => move(-1) }, "‹");
  addElement(bar, "button", { type: "button", ariaLabel: "Next", onclick: () => move(1) }, "›");
  const notesButton = addElement(bar, "button", { type: "button", onclick: openNotes }, "Notes");
  addElement(bar, "button", { type: "button", onclick: toggleFullScreen }, "Full screen");
  addElement(bar, "button", { type: "button", ariaLabel: "Esc: leave the lecture", onclick: leave }, "Esc ✕");

  const blank = addElement(document.body, "div", { className: "lab-blank", hidden: true, onclick: toggleBlank });

  function show() {
    const isLastClick = click === clicksAt(at) - 1;
    const hasEnded = isLastClick && data.at === at && at === data.stops.length - 1;
    position.textContent = `${data.at + 1} of ${data.stops.length}${hasEnded ? " · The end" : ""}`;
    document.body.classList.toggle("lab-revealed", data.stops[data.at].lines > 0 || (click > 0 && at === data.at));
    const typeset = (/** @type {string} */ html) => showTypeset(createElement("div"), html).innerHTML;
    const stops = data.stops.slice(at, at + 2).map((stop) => ({ ...stop, ask: typeset(stop.ask), notes: typeset(stop.notes) }));
    notesChannel.postMessage({ ...data, stops, at, count: data.stops.length, isLastClick, isBlank: !blank.hidden });
  }

  function toggleBlank() {
    blank.hidden = !blank.hidden;
    show();
  }

  /**
   * Returns what a key does, if anything. Any key of ours ends a blank screen, and does no more.
   * @param {string} key
   */
  function actionOf(key) {
    if (BLANKING_KEYS.includes(key)) return toggleBlank;
    const action = key in CLICKS_BY_KEY ? () => move(CLICKS_BY_KEY[key]) : actions[key.toLowerCase()];
    return action !== undefined && !blank.hidden ? toggleBlank : action;
  }

  /** @param {number} clicks */
  function move(clicks) {
    const previous = at;
    click += clicks;
    if (click >= clicksAt(at) && at < data.stops.length - 1) [at, click] = [at + 1, 0];
    else if (click < 0 && at > 0) [at, click] = [at - 1, clicksAt(at - 1) - 1];
    click = clamp(click, 0, clicksAt(at) - 1);
    if (at !== previous || data.stops[at].lines) {
      awaited = { at, line: data.stops[at].lines && click };
      host.send(awaited);
    }
    show();
  }

  function openNotes() {
    const hasOpened = openSpeakerNotes(notesChannel.name, [...Object.keys(CLICKS_BY_KEY), ...BLANKING_KEYS]);
    notesButton.textContent = hasOpened ? "Notes" : "Allow pop-ups for the notes";
  }

  function leave() {
    if (document.fullscreenElement) toggleFullScreen();
    host.send("leave");
  }

  /** @type {Record<string, () => void>} A clicker's own button for full screen sends F5. */
  const actions = { n: openNotes, f: toggleFullScreen, f5: toggleFullScreen, escape: leave };
  const options = { capture: true, signal: host.signal };
  addEventListener("keydown", (event) => {
    const action = actionOf(event.key);
    if (!action || isShortcut(event) || isKeyForControl(event)) return;
    event.preventDefault();
    action();
  }, options);
  // Some clickers send arrows, which a slider would take if it kept the focus after a drag.
  addEventListener("click", (event) => {
    const { activeElement } = document;
    if (event.detail && closestTarget(event, "[type=range], button, .lab-layer") && activeElement instanceof HTMLElement) activeElement.blur();
  }, options);
  notesChannel.onmessage = ({ data: { key } }) => (key ? actionOf(key)() : show());
  keepFitted(findElement('[data-testid="stMainBlockContainer"]'), host.signal);
  host.signal.addEventListener("abort", () => {
    notesChannel.close();
    blank.remove();
    document.body.classList.remove("lab-revealed");
  });
  return (latest) => {
    data = latest;
    at = Math.min(at, data.stops.length - 1);
    if (awaited?.at === data.at && awaited.line === data.line) awaited = null;
    if (!awaited && data.stops[at].lines) click = data.line; // The proof's own buttons move it too.
    show();
  };
}
