// How the site draws each kind of block that site/renderer.py sends. The plain controls are in controls.js.

import { createHost } from "../components/host.js";
import { COMPONENTS } from "../components/index.js";
import { addElement, createElement, saveFile, whenChanged } from "../utils.js";
import { ABOUT, ROOT } from "./addresses.js";
import { CONTROLS } from "./controls.js";
import { drawImage } from "./image.js";
import { renderMarkdown } from "./markdown.js";

/** @import { BlockKind } from "./types.js" */

const INSTALLED_APP = "http://localhost:8501/";

/**
 * Draws one of the components that the site shares with the app, and connects it to Python in the worker.
 * @type {BlockKind<{script: string, data: unknown}>}
 */
function component(container, { key, script, data }, page, signal) {
  const host = createHost((move) => page.act({ do: "set", key, ...move }), signal);
  const update = COMPONENTS[script](addElement(container, "div"), host, data);
  return (block) => update(block.data, { lastMoveId: page.lastMoveId(key) });
}

/**
 * Draws a grid with a box for each region. In a fold, `place` tells those boxes from the page's own.
 * @type {BlockKind<{place: string, layout: string, columns: Record<string, string[]>}>}
 */
function view(container, { place, columns }) {
  const grid = addElement(container, "div");
  for (const [column, regions] of Object.entries(columns)) {
    const wrapper = column ? addElement(grid, "div", { dataset: { testid: "stLayoutWrapper" } }) : null; // Streamlit has one too.
    const parent = wrapper ? addElement(wrapper, "div", { className: `st-key-lab-${column}` }) : grid;
    for (const name of regions) addElement(parent, "div", { className: `st-key-lab-${name}`, dataset: { box: name + place } });
  }
  return ({ layout }) => grid.setAttribute("class", `st-key-lab-${layout}`);
}

/** @type {BlockKind<{title: string, open: boolean}>} */
function fold(container, { key }, page) {
  const details = addElement(container, "details", { className: "stExpander" });
  const summary = addElement(details, "summary", { onclick: () => page.act({ do: "fold", key, open: !details.open }) });
  addElement(details, "div", { dataset: { box: key } });
  return ({ title, open }) => {
    summary.textContent = title;
    details.open = open;
  };
}

/**
 * Draws a menu such as Export. The browser itself closes a popover on Escape, or on a click outside it.
 * @type {BlockKind<{title: string, open: boolean}>}
 */
function popup(container, { key }, page) {
  const button = addElement(container, "button", { type: "button", className: "lab-menu-button" });
  const popover = addElement(container, "div", { popover: "auto", dataset: { box: key, testid: "stPopoverBody" } });
  let isOpen = false;
  button.popoverTargetElement = popover;
  popover.addEventListener("beforetoggle", ({ newState }) => {
    const { left, bottom } = button.getBoundingClientRect();
    popover.style.setProperty("--left", `${left}px`);
    popover.style.setProperty("--top", `${bottom + 4}px`);
    if (isOpen === (newState === "open")) return;
    isOpen = !isOpen;
    page.act({ do: "fold", key, open: isOpen });
  });
  return ({ title, open }) => {
    button.textContent = title;
    if (isOpen === open) return;
    isOpen = open;
    popover.togglePopover(open);
  };
}

/**
 * Draws a theorem, and beside it whether each of its conditions is met in each run.
 * @type {BlockKind<{name: string, statement: string, proof: string, conditions: [string, [boolean, string][]][]}>}
 */
function checklist(container) {
  return whenChanged(({ name, statement, proof, conditions }) => {
    const theorem = createElement("div", {}, renderMarkdown(`**${name}.** ${statement}`));
    const open = container.querySelector("details")?.open;
    addElement(theorem, "details", { open }, createElement("summary", {}, "Proof"), renderMarkdown(proof));
    const list = createElement("div");
    for (const [run, conditionsOfRun] of conditions) {
      if (run) addElement(list, "em", {}, run);
      for (const [isMet, text] of conditionsOfRun) {
        const line = list.appendChild(renderMarkdown(`**${isMet ? "✓ met" : "✗ not met"}.** ${text}`));
        line.className = isMet ? "lab-met" : "lab-unmet";
      }
    }
    if (!conditions.length) addElement(list, "div", { className: "lab-small" }, "This step shows no run that it speaks of.");
    container.replaceChildren(createElement("div", { className: "lab-checklist" }, theorem, list));
  });
}

/** @type {BlockKind<{what: string, link: string}>} */
function installedOnly(container) {
  const note = addElement(container, "div", { className: "lab-message lab-note lab-installed" });
  return whenChanged(({ what, link }) => {
    const page = link.endsWith("?") && location.search ? link + location.search.slice(1) : link.replace(/\?$/, "");
    const linkToApp = createElement("a", { href: INSTALLED_APP + page, target: "_blank" }, "open this page there, with your settings");
    note.replaceChildren(createElement("b", {}, `${what} needs the installed app.`));
    note.append(" With Python 3.11 or later, run these two commands:");
    addElement(note, "pre", {}, `pip install ${new URL(ABOUT.wheel, ROOT)}\nreliable-lab`);
    note.append("Then ", linkToApp, ".");
  });
}

/**
 * Draws the button that saves a lab's notebook, in which the wheel's name becomes its address on this site.
 * @type {BlockKind<{name: string, label: string}>}
 */
function labNotebook(container) {
  const button = addElement(container, "button", { type: "button" });
  button.setAttribute("kind", "primary");
  const note = addElement(container, "div", { className: "lab-small", role: "status" });
  return whenChanged(({ name, label }) => {
    button.textContent = label;
    button.onclick = async () => {
      const response = await fetch(new URL(`labs/${name}`, ROOT)).catch(() => null);
      note.textContent = response?.ok ? "" : "The notebook could not be fetched. Try again when you are online.";
      if (response?.ok) saveFile(name, (await response.text()).replace(ABOUT.wheel, () => new URL(ABOUT.wheel, ROOT).href));
    };
  });
}

/** @type {BlockKind<{plot: string}>} */
function preview(container) {
  const image = addElement(container, "img", { className: "lab-preview", alt: "A preview of the printed figure" });
  let latestPlot = "";
  return whenChanged(async ({ plot }) => {
    latestPlot = plot;
    const svg = await (await drawImage(JSON.parse(plot), "svg")).text();
    if (plot === latestPlot) image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  });
}

/** @type {BlockKind<{markdown: string}>} */
const words = (container) => whenChanged(({ markdown }) => container.replaceChildren(renderMarkdown(markdown)));

/** @type {BlockKind<{html: string}>} page/description/markup.py has escaped all its text. */
const html = (container) =>
  whenChanged((block) => container.replaceChildren(createElement("div", { className: "stHtml", innerHTML: block.html })));

/** @type {BlockKind<{caption: string, text: string}>} */
const code = (container) => whenChanged(({ caption, text }) => {
  container.replaceChildren(createElement("div", { className: "lab-small" }, caption), createElement("pre", {}, text));
});

/** @type {Record<string, BlockKind<any>>} */
export const BLOCK_KINDS = {
  ...CONTROLS,
  component,
  view,
  article: view,
  fold,
  popup,
  checklist,
  installedOnly,
  labNotebook,
  preview,
  words,
  html,
  code,
};
