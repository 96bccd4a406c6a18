// The site's entry point. It shows a lesson's opening picture, starts Python behind it, and from then on draws what
// Python sends. All lessons share this one page, so Python starts only once.

import { announceRunEnd } from "../components/host.js";
import { loadPlotly } from "../components/picture.js";
import { rescueClicks } from "../page/clicks.js";
import { letEscapeCloseDefinitions } from "../page/definitions.js";
import { preparePrinting } from "../page/printing.js";
import { onChangeInAnotherTab, openStore, readStore, saveChanges } from "../store/store.js";
import { saveFile } from "../utils.js";
import { ABOUT, EMBEDDING, OUR_FILES, ROOT, addressOf, currentPlace } from "./addresses.js";
import { Boxes } from "./boxes.js";
import { buildFrame, showLesson, showProgress } from "./frame.js";
import { drawImage } from "./image.js";
import { completeOfflineCopy, startServiceWorker } from "./offline_copy.js";
import { Python } from "./python.js";

/** @import { Action, Head, Message } from "./types.js" */

const DIM_AFTER_MS = 600; // A run that takes longer makes the old results faint.

/** @type {Head} This is the first message of the latest run. */
let head;
let hasChosenSettings = false; // Settings follow the student into other lessons, whose opening pictures are then wrong.
let currentPath = ""; // This is the lesson that the student last went to, which may not have been drawn yet.
let hasAnswered = false;
let dimTimer = 0;

const dimResults = () => document.body.classList.add("lab-outdated");
/** @type {(refused?: boolean) => Action} */
const restoreAction = (refused) => ({ do: "restore", ...readStore(refused) });
/** @param {Head["store"]} changes */
const saveToStore = (changes) => saveChanges(changes, () => python.act(restoreAction(true)));

/** @type {Python} */
const python = new Python({
  onMessage(message) {
    if (message.do === "save") download(message);
    else if (!python.hasWaitingAction((action) => action.do === "go")) show(message);
  },
  onStart: () => showProgress({ text: "Computing…" }),
  onRestart() {
    showProgress({ text: "Stopping that, and starting Python again…" });
    return [restoreAction(), { do: "go", path: head.path, address: Object.fromEntries(new URLSearchParams(head.query)) }];
  },
  onFailure(reason) {
    const what = python.isReady ? "Python has stopped" : "Python could not start";
    showProgress({ failed: true, text: `${what} (${reason.slice(-160)}). Check your connection, and reload the page.` });
  },
});

const boxes = new Boxes({
  act(action) {
    const place = /^(steps|onward)-/.test(action.key ?? "") && /** @type {import("../components/steps.js").Place} */ (action.value);
    hasChosenSettings ||= !place;
    python.act(action);
    if (place && !python.isReady) showOpening({ path: place.path, address: place.step ? { step: place.step } : {} }).catch(() => {});
    if (action.do === "set") dimTimer ||= setTimeout(dimResults, python.isReady ? DIM_AFTER_MS : 0);
    if (!python.isReady) showProgress({ text: "Python is still starting. Your moves are kept." });
  },
  hasWaitingAction: (key) => python.hasWaitingAction((action) => action.key === key),
  lastMoveId: (key) => python.lastMoveIds.get(key),
});

/** @param {Message} message */
function show(message) {
  switch (message.do) {
    case "head": {
      const { path, query, heading, presenting, ticks, store } = message;
      if (path !== currentPlace().path) history.pushState(null, "", addressOf(path, query, EMBEDDING));
      if (path !== head?.path) scrollTo(0, 0);
      currentPath = path;
      head = message;
      showLesson({ path, heading, presenting, ticks });
      saveToStore({ ...store, heard: [] }); // The drafts stay until the address has been written too.
      return boxes.beginRun();
    }
    case "put":
      return boxes.put(message);
    case "close":
      return boxes.removeStale(message.box);
    case "tick":
      dimResults();
      writeAddress();
      return showProgress({ ...message, canCancel: true });
    case "end":
      boxes.removeStale();
      clearTimeout(dimTimer);
      dimTimer = 0;
      document.body.classList.remove("lab-outdated");
      showProgress(null);
      writeAddress();
      saveToStore(head.store);
      if (!hasAnswered) completeOfflineCopy(); // This waits for Python's first answer, so as not to slow it.
      hasAnswered = true;
      if (head.ahead) python.actIfIdle({ do: "ahead" });
      return announceRunEnd();
  }
}

function writeAddress() {
  const url = addressOf(head.path, head.query, EMBEDDING);
  try {
    if (head.path === currentPlace().path && url.href !== location.href) history.replaceState(history.state, "", url);
  } catch {
    setTimeout(writeAddress, 1000); // Safari refuses more than 100 changes in 10 seconds.
  }
}

/**
 * Saves a file that Python has sent in base 64. For an image, Python sends only the scene to draw.
 * @param {{name: string, content: string}} file
 */
async function download({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const format = name.split(".").at(-1);
  const isImage = format === "svg" || format === "png";
  saveFile(name, isImage ? await drawImage(JSON.parse(new TextDecoder().decode(bytes)), format) : bytes);
}

/**
 * Shows the screen that was drawn when publishing, if it is true for this address.
 * @param {ReturnType<typeof currentPlace>} place
 */
async function showOpening({ path, address }) {
  const shownFrom = currentPlace().path;
  const name = `openings/${path || "start"}`;
  const ofStep = `${name}-${address.step}.json`;
  const response = await fetch(new URL(ABOUT.files.some((file) => file.endsWith(`/${ofStep}`)) ? ofStep : `${name}.json`, OUR_FILES));
  /** @type {{settings: Record<string, string>, unnamedStep: string, messages: Message[]}} */
  const { settings, unnamedStep, messages } = await response.json();
  const wanted = Object.keys(address).length ? { step: unnamedStep, ...address } : {};
  const fits = Object.entries(wanted).every(([key, value]) => settings[key] === value);
  if (!fits || hasChosenSettings || python.isReady || shownFrom !== currentPlace().path) return;
  messages.forEach(show);
  boxes.removeStale();
  document.body.classList.remove("lab-outdated");
  if (document.querySelector(".lab-picture")) await loadPlotly(); // Python's far larger files would hold it up.
}

/** Goes to the lesson that the address names. */
async function arrive() {
  const place = currentPlace();
  currentPath = place.path;
  python.act({ do: "go", ...place });
  showLesson({ path: place.path });
  boxes.beginRun();
  boxes.removeStale();
  if (!python.isReady) await showOpening(place).catch(() => {}); // Python will draw the lesson in any case.
  hasChosenSettings ||= Object.keys(place.address).some((name) => name !== "step");
}

buildFrame({
  follow(path) {
    if (path === currentPlace().path) return;
    history.pushState(null, "", addressOf(path, EMBEDDING));
    arrive();
  },
  cancel: () => python.act({ do: "cancel" }),
});
addEventListener("popstate", () => currentPlace().path === currentPath || arrive()); // Within a lesson, its bar of steps acts.
rescueClicks();
letEscapeCloseDefinitions();
preparePrinting();
showProgress({ text: "Starting Python in your browser…" });
openStore(ROOT.pathname);
python.act(restoreAction());
onChangeInAnotherTab(() => python.act(restoreAction()));
await Promise.all([arrive(), startServiceWorker()]);
python.start();
