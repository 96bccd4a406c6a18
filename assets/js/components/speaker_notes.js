// The speaker's notes, in a window of their own. This is a helper of lecture.js. The window holds a whole page, with
// its own script, so it lives on while the lecture's page is reloaded.

const NOTES_PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>Notes</title>
<link rel="icon" href="data:,">
<style>
  body { display: flex; flex-direction: column; gap: 0.7em; box-sizing: border-box; height: 100vh; margin: 0; padding: 1em; font: 20px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; }
  header, footer { display: flex; align-items: center; gap: 0.5em; font-size: 0.8em; & > span { flex: 1; } }
  h1 { margin: 0; font-size: 1.2em; }
  #notes { flex: 1; overflow: auto; font-size: 1.2em; }
  button { padding: 0.3em 0.8em; font: inherit; font-variant-numeric: tabular-nums; }
</style>
<header><span id="place"></span><button id="clock" title="Start the clock again">00:00</button></header>
<h1 id="ask"></h1><div id="notes" class="lab-typeset"></div>
<footer><span id="next"></span><button value="PageUp">Back</button><button value="PageDown">Next</button></footer>`;

/**
 * Shows what the lecture broadcasts, and passes a clicker's keys back to it, since this window may have the focus.
 * The function is copied into the window as text, so it can use nothing from outside its own body.
 * @param {string} channelName
 * @param {string[]} keys
 */
function runNotesWindow(channelName, keys) {
  const channel = new BroadcastChannel(channelName);
  /** @type {(id: string, text: string) => void} */
  const setText = (id, text) => document.getElementById(id)?.replaceChildren(text);
  /** @type {(id: string, html: string) => unknown} */
  const setHtml = (id, innerHTML) => Object.assign(document.getElementById(id) ?? {}, { innerHTML });
  /** @param {MessageEvent<import("./lecture.js").LectureData & {count: number, isLastClick: boolean, isBlank: boolean}>} message */
  channel.onmessage = ({ data: { title, stops: [stop, next], missing, at, count, isLastClick, isBlank } }) => {
    const plan = stop.minute === null ? "" : ` · planned for minute ${stop.minute}`;
    document.title = `Notes: ${title}`;
    setText("place", `Stop ${at + 1} of ${count} · ${stop.place}${plan}`);
    setHtml("ask", stop.ask);
    if (stop.notes) setHtml("notes", stop.notes);
    else setText("notes", missing || "This stop has no notes.");
    if (isBlank) setText("next", "The screen is blank. The next click brings it back.");
    else if (!isLastClick) setText("next", `Next click: ${stop.lines ? "the next line" : "the numbers"}.`);
    else if (next?.ask) setHtml("next", `Next click: ${next.ask}`);
    else setText("next", next ? `Next click: ${next.place}` : "This is the last stop.");
  };
  addEventListener("keydown", (event) => {
    if (!keys.includes(event.key) || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    channel.postMessage({ key: event.key });
  });
  let startedAt = Date.now();
  for (const button of document.querySelectorAll("button")) {
    button.onclick = () => {
      if (button.id === "clock") startedAt = Date.now();
      else channel.postMessage({ key: button.value });
    };
  }
  setInterval(() => setText("clock", new Date(Date.now() - startedAt).toISOString().slice(11, 19).replace(/^00:/, "")), 500);
  channel.postMessage({}); // This asks the lecture where it is.
}

/** Returns the page's own styles for a teacher's text and its mathematics, as HTML. */
function textStyles() {
  const sheets = [...document.styleSheets];
  const links = sheets.filter(({ href }) => href?.endsWith("/katex.css")).map(({ href }) => `<link rel="stylesheet" href="${href}">`);
  const rules = sheets.flatMap((sheet) => (sheet.href && !sheet.href.startsWith(location.origin) ? [] : [...sheet.cssRules]));
  const ours = rules.map((rule) => rule.cssText).filter((rule) => /^(\.lab-(plain|typeset|untypeset|tex)\b|math|mtd|menclose)/.test(rule));
  return `${links.join("")}<style>${ours.join("")}</style>`;
}

/**
 * Opens the window, and returns false if the browser has blocked it.
 * @param {string} channelName
 * @param {string[]} keys
 */
export function openSpeakerNotes(channelName, keys) {
  const script = `(${runNotesWindow})(${JSON.stringify(channelName)}, ${JSON.stringify(keys)})`;
  const page = new Blob([`${NOTES_PAGE}${textStyles()}<script>${script}</script>`], { type: "text/html" });
  return Boolean(open(URL.createObjectURL(page), channelName, "popup,width=760,height=520"));
}
