// What stands round every lesson of the site: the menu, the theme, the drawer of settings on a phone, and the
// card that shows progress. assets/site_page.html has their elements.

import { showTypeset } from "../components/typeset.js";
import { readJson, writeJson } from "../store/local_storage.js";
import { addElement, findElement, whenChanged } from "../utils.js";
import { ABOUT, EMBEDDING, addressOf } from "./addresses.js";

const THEME_KEY = "reliable-lab-theme";
const menu = findElement("nav");
const progressCard = findElement("#progress");

/**
 * Brings the frame to life. Call it once.
 * @param {{follow: (path: string) => void, cancel: () => void}} handlers
 */
export function buildFrame({ follow, cancel }) {
  // These links are relative to the page that was loaded, and the address will change.
  for (const link of document.querySelectorAll("link[rel=icon], footer a[href], .lab-notes-link")) {
    link.setAttribute("href", /** @type {HTMLAnchorElement} */ (link).href);
  }
  for (const { path, listed } of ABOUT.lessons) {
    addElement(menu, "a", { href: addressOf(path).href, hidden: !listed, dataset: { path } });
  }
  for (const link of menu.querySelectorAll("a")) {
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      follow(link.dataset.path ?? "");
    };
  }
  for (const button of document.querySelectorAll(".lab-drawer-button")) {
    button.addEventListener("click", () => document.body.classList.toggle("lab-drawer-open"));
  }
  findElement("main").addEventListener("pointerdown", () => document.body.classList.remove("lab-drawer-open"));
  findElement("button", progressCard).onclick = cancel;
  document.body.classList.toggle("lab-embedded", EMBEDDING.get("embed") === "true");

  const themeInLink = ["light", "dark"].find((theme) => EMBEDDING.getAll("embed_options").includes(`${theme}_theme`));
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const chooseTheme = () => showTheme(themeInLink ?? readJson(THEME_KEY) ?? (systemIsDark.matches ? "dark" : "light"));
  systemIsDark.onchange = chooseTheme;
  chooseTheme();
}

/** @param {string} theme */
function showTheme(theme) {
  const [button, other] = [findElement("#theme"), theme === "dark" ? "light" : "dark"];
  document.documentElement.style.colorScheme = theme;
  Object.assign(button, { textContent: "◐", title: `Use the ${other} theme`, ariaLabel: `Use the ${other} theme` });
  button.onclick = () => {
    writeJson(THEME_KEY, other);
    showTheme(other);
  };
}

/**
 * Shows a lesson's title, and its place in the menu.
 * @type {(head: {path: string} & Partial<import("./types.js").Head>) => void}
 */
export const showLesson = whenChanged(({ path, heading, presenting = false, ticks = {} }) => {
  const index = ABOUT.lessons.findIndex((other) => other.path === path);
  const [lesson, menuLinks] = [ABOUT.lessons[index], menu.querySelectorAll("a")];
  document.title = `${lesson.title} · Reliable Lab`;
  if (heading) showTypeset(findElement("h1"), heading);
  else findElement("h1").textContent = lesson.question;
  findElement("#presenter-sheet").setAttribute("media", presenting ? "all" : "not all");
  document.body.classList.toggle("lab-presenter-mode", presenting);
  for (const [i, other] of ABOUT.lessons.entries()) {
    menuLinks[i].textContent = other.title + (ticks[other.path] ?? "");
    menuLinks[i].ariaCurrent = i === index ? "page" : null;
  }
  menu.scrollLeft = menuLinks[index].offsetLeft - menu.offsetLeft - 60;
});

/**
 * Shows the card of progress, or hides it if there is nothing to say.
 * @param {{text: string, html?: string, share?: number | null, canCancel?: boolean, failed?: boolean} | null} progress
 *   Its `html` shows what has been found so far, and comes from page/description/markup.py.
 */
export function showProgress(progress) {
  progressCard.hidden = !progress;
  if (!progress) return;
  const { text, html = "", share = null, canCancel = false, failed = false } = progress;
  const [bar] = progressCard.querySelectorAll("progress");
  findElement(":scope > div", progressCard).innerHTML = html;
  findElement(":scope > span", progressCard).textContent = text;
  findElement(":scope > button", progressCard).hidden = !canCancel;
  progressCard.classList.toggle("lab-error", failed);
  bar.hidden = failed;
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
}
