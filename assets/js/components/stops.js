// The stops of a lecture, as a list to order and to write on. The list lives here while it is edited, and is sent whole.

import { addElement, closestTarget, createElement, findElement } from "../utils.js";
import { showTypeset } from "./typeset.js";
import { Typing } from "./typing.js";

/**
 * A stop's `table` has its fields as the course file spells them, and its `place` names its lesson and step.
 * @typedef {{table: Record<string, string | number>, place: string, link: string, previews?: Record<string, string>}} Stop
 *   A slide of text has no link. The previews are HTML, by the names of the fields.
 * @typedef {{stops: Stop[], editable: boolean, markdown: boolean, storeName: string, maxLengths: Record<string, number>}} StopsData
 */

const ROW = `<b></b><a target="_blank"></a>
  <span class="lab-stop-tools">
    <label>minute <input name="minute" type="number" min="0" max="1000" step="any" placeholder=" "></label>
    <button name="play" title="Play from here">▶</button><button name="up" title="Move up">↑</button>
    <button name="down" title="Move down">↓</button><button name="remove" title="Remove">✕</button>
  </span>
  <textarea name="ask" rows="2" placeholder="A question for the room"></textarea>
  <textarea name="notes" rows="2" placeholder="Notes, which only you see"></textarea>
  <span class="lab-notes-placeholder">These notes are hidden.</span>
  <textarea name="text" rows="1" placeholder="Text for the room, in Markdown, with mathematics such as $\\frac{\\epsilon}{2}$"></textarea>
  <div data-preview="ask"></div><div data-preview="notes"></div><div data-preview="text"></div>`;

/**
 * Shows a stop in its row.
 * @param {Element} row
 * @param {Stop[]} stops
 * @param {number} index
 * @param {StopsData} data
 */
function showStop(row, stops, index, { editable, markdown, maxLengths }) {
  const { table, place, link, previews = {} } = stops[index];
  const href = location.pathname.replace(/\/lecture(\/(index\.html)?)?$/, "") + link;
  findElement(":scope > b", row).textContent = String(index + 1);
  Object.assign(findElement(":scope > a", row), { textContent: place, title: link, href });
  if (!link) findElement(":scope > a", row).removeAttribute("href");
  findElement("[name=text]", row).hidden = !markdown || !(editable || table.text);
  for (const preview of /** @type {NodeListOf<HTMLElement>} */ (row.querySelectorAll("[data-preview]"))) {
    const html = previews[preview.dataset.preview ?? ""] ?? "";
    if (preview.dataset.html !== html) showTypeset(preview, html);
    Object.assign(preview, { className: "lab-typeset lab-typeset-preview", hidden: !html }).dataset.html = html;
  }
  for (const box of [...row.querySelectorAll("input"), ...row.querySelectorAll("textarea")]) {
    const text = String(table[box.name] ?? "");
    if (box.value.trim() !== text.trim()) box.value = text;
    Object.assign(box, { readOnly: !editable, ariaLabel: `Stop ${index + 1}: ${box.name}` });
    if (box.name in maxLengths) box.maxLength = maxLengths[box.name];
  }
  for (const button of row.querySelectorAll("button")) {
    button.ariaLabel = `Stop ${index + 1}: ${button.title}`;
    button.disabled = (button.name === "up" && index === 0) || (button.name === "down" && index === stops.length - 1);
  }
}

/** @type {import("./types.js").Component<StopsData>} */
function createList(root, host, data) {
  // Escape leads here from a lecture, when the projector may still be on. So notes are hidden until they are asked for.
  const notesSwitch = createElement("input", { type: "checkbox", onchange: () => show(true) });
  const notesLabel = addElement(root, "label", { className: "lab-notes-switch" }, notesSwitch, " Show the speaker’s notes");
  const list = addElement(root, "ol", { className: data.editable ? "lab-stops" : "lab-stops lab-read-only" });
  const slideButton = addElement(root, "button", { type: "button", className: "lab-add-slide", onclick: addSlide }, "Add a slide of text");
  /** @type {Stop[]} */
  let stops = [];
  /** @type {Set<number>} The notes that have just been typed in these rows stay in sight. */
  const rowsWrittenIn = new Set();
  /** @type {(event: Event) => number} */
  const indexOfRow = (event) => [...list.children].findIndex((row) => event.composedPath().includes(row));

  function show(hidesWrittenNotes = false) {
    if (hidesWrittenNotes) rowsWrittenIn.clear();
    while (list.children.length > stops.length) list.lastChild?.remove();
    while (list.children.length < stops.length) addElement(list, "li", { innerHTML: ROW });
    slideButton.hidden = !(data.editable && data.markdown);
    notesLabel.hidden = !data.editable && !stops.some(({ table }) => table.notes);
    for (const [index, row] of [...list.children].entries()) {
      const showsNotes = !stops[index].table.notes || notesSwitch.checked || rowsWrittenIn.has(index);
      row.classList.toggle("lab-hides-notes", !showsNotes);
      showStop(row, stops, index, data);
    }
  }

  /** @param {MouseEvent} event */
  function addSlide({ detail }) {
    if (detail > 1) return; // A double click adds only one.
    stops.push({ table: { text: "" }, place: "A slide of text", link: "" });
    show();
    findElement("li:last-child > [name=text]", list).focus();
    typing?.send();
  }

  // This listener comes before that of `Typing`, which must read the new text.
  list.oninput = (event) => {
    const { name, value, validity } = /** @type {HTMLInputElement} */ (event.target);
    if (name === "notes") rowsWrittenIn.add(indexOfRow(event));
    if (!validity.valid) return; // A minute that is out of range must not cost the rest of the edit.
    const { table } = stops[indexOfRow(event)];
    if (value === "") delete table[name];
    else table[name] = value;
  };
  // The draft says how many stops it replaces, since a lesson's page may add more before the draft is recovered.
  const typing = !data.editable ? null : new Typing(list, {
    name: data.storeName,
    isWork: true,
    sendsAtPauses: true,
    read: () => JSON.stringify({ stops, replaces: data.stops.length }),
    write(text) {
      const draft = JSON.parse(text);
      stops = [...draft.stops, ...data.stops.slice(draft.replaces)];
    },
    send: (extra) => host.send({ stops: stops.map((stop) => stop.table), ...extra }),
  });
  list.onclick = (event) => {
    const [action, index] = [closestTarget(event, "button")?.getAttribute("name"), indexOfRow(event)];
    if (!action || (action === "remove" && event.detail > 1)) return; // A double click removes only one stop.
    if (action === "play") return (typing ?? host).send({ play: index });
    const [stop] = stops.splice(index, 1);
    const newIndex = action === "up" ? index - 1 : index + 1;
    if (action !== "remove") stops.splice(newIndex, 0, stop);
    show(true);
    if (action !== "remove") findElement(`[name=${action}]`, list.children[newIndex]).focus();
    typing?.send();
  };
  return (latest, status) => {
    data = latest;
    if (!typing?.isAheadOf(status)) stops = structuredClone(data.stops);
    show();
  };
}

/**
 * The list is built anew when the page turns from the teacher's own lecture to one that cannot be edited, or back.
 * @type {import("./types.js").Component<StopsData>}
 */
export default function createStops(root, host, firstData) {
  const container = addElement(root, "div");
  let [editable, updateList] = [firstData.editable, createList(container, host, firstData)];
  return (data, status) => {
    if (data.editable !== editable) {
      container.replaceChildren();
      [editable, updateList] = [data.editable, createList(container, host, data)];
    }
    updateList(data, status);
  };
}
