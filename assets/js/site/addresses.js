// Where the site's pages and files are. The address changes from lesson to lesson, so none of these is relative.

import { findElement } from "../utils.js";

/**
 * What site/publish.py writes into each page.
 * @typedef {object} About
 * @property {{path: string, title: string, question: string, listed: boolean}[]} lessons
 *   A page is `listed` if the menu shows it.
 * @property {string} runtime This is the folder of other people's libraries.
 * @property {string} wheel This is the file from which a student can install the app.
 * @property {string[]} files The site needs these, and its pages, to work offline.
 */

/** @type {About} */
export const ABOUT = JSON.parse(findElement("#about").textContent);

// This file is published at ROOT/lab-FINGERPRINT/js/site/addresses.js.
export const OUR_FILES = new URL("../..", import.meta.url);
export const ROOT = new URL("..", OUR_FILES);
export const RUNTIME = new URL(`${ABOUT.runtime}/`, ROOT);

/** @type {(parameter: [string, string]) => boolean} */
const isForEmbedding = ([name]) => name === "embed" || name === "embed_options";

/** A frame in someone's course page keeps these parameters, wherever it leads. */
export const EMBEDDING = new URLSearchParams([...new URLSearchParams(location.search)].filter(isForEmbedding));

/**
 * Returns the address of a lesson, with these queries joined.
 * @param {string} path
 * @param {(string | URLSearchParams)[]} queries
 */
export function addressOf(path, ...queries) {
  const url = new URL(path && `${path}/`, ROOT);
  url.search = queries.map(String).filter(Boolean).join("&");
  return url;
}

/** Returns the lesson's path and the settings that the address bar holds. */
export function currentPlace() {
  const path = location.pathname.slice(ROOT.pathname.length).replace(/\/?(index\.html)?$/, "");
  const settings = [...new URLSearchParams(location.search)].filter((parameter) => !isForEmbedding(parameter));
  return { path, address: Object.fromEntries(settings) };
}
