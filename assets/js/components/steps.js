// The bar above a lesson: its steps, the menu “Go further”, how far the main path has come, and Next.

import { addElement, closestTarget, createElement, findElement, whenChanged } from "../utils.js";

/**
 * @typedef {{path: string, step: string | null, title?: string}} Place A whole lesson has no step.
 * @typedef {{path: string, value: string, back: Place | null, next: Place | null, disabled: boolean}} Ways The value
 * is the step on screen.
 */

/**
 * @typedef {object} Bar
 * @property {string} unnamedStep An address that has settings but names no step means this one.
 * @property {Record<string, string>} tabs The titles of the steps that are always in view, by their names.
 * @property {Record<string, string>} further
 * @property {number[]} lengths Each lesson has so many steps of the main path. Beyond the path there are none.
 * @property {number} reached
 * @property {boolean} isOnPath
 */

const isEmbedded = () => new URLSearchParams(location.search).get("embed") === "true";

/**
 * Adds an entry to the history, so that the browser's Back returns to the step that is being left. Each entry records
 * its own step, because a slow run may write its address into an entry that the user has moved to since.
 * @param {string} left
 * @param {string | null} entered
 */
function addToHistory(left, entered) {
  history.replaceState({ step: left }, "");
  History.prototype.pushState.call(history, { step: entered }, "", location.href);
}

/**
 * Returns a button that leads to a place. It is hidden if there is none, or if it would lead out of an embedded lesson.
 * @param {import("./types.js").Host} host
 * @param {Ways} ways
 * @param {Place | null} place
 * @param {import("../utils.js").Properties<"button">} properties
 * @param {(Node | string)[]} children
 */
export function createButtonTo(host, ways, place, properties, ...children) {
  const isWithinLesson = place?.path === ways.path;
  const onclick = () => {
    if (properties.ariaCurrent) return;
    if (isWithinLesson) addToHistory(ways.value, place.step);
    host.send(place);
    for (const scroller of [window, findElement('[data-testid="stMain"]')]) scroller.scrollTo(0, 0);
  };
  const hidden = !place || (!isWithinLesson && isEmbedded());
  return createElement("button", { type: "button", disabled: ways.disabled, hidden, onclick, ...properties }, ...children);
}

/**
 * Returns a dash for each step of the main path, grouped by lesson, with those that have been reached filled in.
 * @param {Bar} bar
 */
function createProgress({ lengths, reached }) {
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const values = { ariaValueMin: "0", ariaValueMax: String(total), ariaValueNow: String(reached), ariaValueText: `${reached} of ${total} steps` };
  const dashes = createElement("div", { role: "progressbar", ariaLabel: "The main path", ...values });
  let count = 0;
  for (const length of lengths) {
    const group = addElement(dashes, "span");
    for (let i = 0; i < length; i++) addElement(group, "i", { className: ++count <= reached ? "lab-reached" : "" });
  }
  return { dashes, total };
}

/** @type {import("./types.js").Component<Ways & Bar>} */
export default function createSteps(root, host, data) {
  const bar = addElement(root, "div", { className: "lab-steps", role: "navigation", ariaLabel: "Steps" });
  const options = { signal: host.signal };
  let pathname = location.pathname; // This is the address of the lesson that the bar shows.
  const closeMenu = () => bar.querySelector("details")?.removeAttribute("open");
  addEventListener("pointerdown", (event) => closestTarget(event, ".lab-further") || closeMenu(), options);
  addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu(), options);
  addEventListener("popstate", ({ state }) => {
    const address = new URLSearchParams(location.search);
    const isBare = [...address.keys()].every((name) => name.startsWith("embed"));
    const step = state?.step ?? address.get("step") ?? (isBare ? Object.keys(data.tabs)[0] : data.unnamedStep);
    if (location.pathname === pathname && (state?.step || step !== data.value)) host.send({ path: data.path, step });
  }, options);

  /** @param {Record<string, string>} titles */
  const createTabs = (titles) => Object.entries(titles).map(([step, title]) => {
    const ariaCurrent = step === data.value ? "step" : null;
    return createButtonTo(host, data, { path: data.path, step }, { ariaCurrent, name: step }, title);
  });

  const draw = whenChanged((/** @type {Ways & Bar} */ { tabs, further, value, lengths, reached, isOnPath, next }) => {
    const focused = /** @type {HTMLButtonElement | null} */ (bar.querySelector(":focus"))?.name;
    const row = createElement("div", { className: "lab-tabs" }, ...createTabs(tabs));
    if (Object.keys(further).length) {
      const summary = createElement("summary", { className: value in further ? "lab-current" : "" }, value in further ? `Further: ${further[value]}` : "Go further");
      addElement(row, "details", { className: "lab-further" }, summary, createElement("div", {}, ...createTabs(further)));
    }
    const way = createElement("div", { className: "lab-way" });
    if (lengths.length) {
      const { dashes, total } = createProgress(data);
      addElement(way, "div", {}, createElement("small", {}, isOnPath ? `Step ${reached} of ${total}` : "Off the main path"), dashes);
    }
    const onward = lengths.length && !isOnPath ? "To the path →" : "Next →";
    way.append(createButtonTo(host, data, next, { className: "lab-next", name: "next", title: next?.title }, onward));
    bar.replaceChildren(row, way);
    if (focused) findElement(focused in further ? "summary" : `[name="${focused}"]`, bar)?.focus();
  });
  return (latest) => {
    [data, pathname] = [latest, location.pathname];
    draw(latest);
  };
}
