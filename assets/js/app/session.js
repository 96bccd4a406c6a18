// Looks after a visit to the app: the browser's store, the address, the theme, and a restart of the server.

import { announceRunEnd } from "../components/host.js";
import { rescueClicks } from "../page/clicks.js";
import { letEscapeCloseDefinitions } from "../page/definitions.js";
import { preparePrinting } from "../page/printing.js";
import { readJson, writeJson } from "../store/local_storage.js";
import { hasAnythingToReport, onChangeInAnotherTab, openStore, readStore, saveChanges, writeValue } from "../store/store.js";
import { interceptHistory, writeAddress } from "./address.js";

/** @import { StreamlitComponent } from "./main.js" */

// Streamlit serves this file at ROOT/component/NAME/app/session.js.
const ROOT = new URL("../../..", import.meta.url).pathname;

/** @type {StreamlitComponent<{paths: string[], visit: string, waits: boolean}> | undefined} */
let session;
let lastRun = "";

/** Tells Python what the browser's store holds. */
function reportStore(refused = false) {
  session?.setStateValue("stored", { ...readStore(refused), when: Date.now() });
}

// After a restart Streamlit reconnects but runs nothing, so the user's next move would be spent on starting a session.
const reconnections = new MutationObserver(() => {
  const isConnected = document.querySelector("[data-test-connection-state=CONNECTED]");
  if (isConnected) session?.setStateValue("reconnected", Date.now());
});

/**
 * Moves the key from a teacher's link, which ends in #teacher=KEY, to the store, so that no projector shows it.
 * teaching/course/served.py checks it there. Returns whether the address had a key.
 */
function takeTeacherKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("teacher");
  if (!key) return false;
  writeValue("teacher-key", key);
  history.replaceState(history.state, "", location.pathname + location.search);
  return true;
}

/** Copies the theme to every lesson's path, since Streamlit files it under the path at which the page was loaded. */
function shareTheme() {
  const keyOf = (/** @type {string} */ path) => `stActiveTheme-${path}-v2`;
  const theme = readJson(keyOf(new URL(performance.getEntriesByType("navigation")[0].name).pathname));
  if (theme) for (const path of session?.data.paths ?? []) writeJson(keyOf(ROOT + path), theme);
}

/** Call this once, before any component is drawn. */
export function startSession() {
  openStore(ROOT);
  onChangeInAnotherTab(reportStore);
  interceptHistory();
  rescueClicks();
  letEscapeCloseDefinitions();
  preparePrinting();
  takeTeacherKey();
  addEventListener("hashchange", () => takeTeacherKey() && reportStore());
  addEventListener("pagehide", shareTheme);
  document.addEventListener("visibilitychange", shareTheme);
}

/**
 * Takes in a run of the whole page. Its element stands outside the step's fragment, which a restarted server would not
 * know.
 * @param {NonNullable<typeof session>} component
 */
export function updateSession(component) {
  const isNewVisit = component.data.visit !== session?.data.visit;
  session = component;
  // A report costs a run, so an empty store is reported only to a page that waits for it.
  if (component.data.waits || (isNewVisit && hasAnythingToReport())) reportStore();
  const app = document.querySelector("[data-test-connection-state]");
  if (app) reconnections.observe(app, { attributeFilter: ["data-test-connection-state"] });
  // In a frame on another site, the browser withholds the cookie that an upload needs. app.css then says so.
  document.body.classList.toggle("lab-no-uploads", window.top !== window && !document.cookie.includes("_streamlit_xsrf"));
}

/**
 * Takes in the last element of a run, which has the run's address and its changes to the store.
 * @param {StreamlitComponent<{run: string, query: string, store: import("../store/store.js").Changes}>} component
 */
export function endRun({ data: { run, query, store } }) {
  if (run === lastRun) return;
  lastRun = run;
  const path = location.pathname;
  announceRunEnd(() => {
    writeAddress(path, query);
    saveChanges(store, () => reportStore(true));
  });
}
