// A teacher's or a student's text, as HTML that reliable_core/teaching/typesetting has made safe. In the app its
// formulas arrive as MathML. On the published site they arrive as LaTeX, and KaTeX typesets them here.

import { addElement, whenChanged } from "../utils.js";

/** @param {HTMLElement} formula */
function finishFormula(formula) {
  const [latex, displayMode] = [formula.textContent ?? "", formula.dataset.kind === "display"];
  try {
    formula.innerHTML = katex.renderToString(latex, { displayMode, strict: false, maxSize: 20 });
  } catch (error) {
    const dollars = displayMode ? "$$" : "$";
    formula.replaceChildren();
    addElement(formula, "code", { className: "lab-untypeset", title: String(error) }, dollars + latex + dollars);
  }
}

/**
 * Fills an element with the text, and returns the element.
 * @param {Element} element
 * @param {string} html
 */
export function showTypeset(element, html) {
  element.innerHTML = html;
  for (const formula of element.querySelectorAll(".lab-tex")) finishFormula(/** @type {HTMLElement} */ (formula));
  return element;
}

/** @type {import("./types.js").Component<{html: string}>} */
export default function createTypeset(root) {
  const element = addElement(root, "div");
  const show = whenChanged((/** @type {string} */ html) => showTypeset(element, html));
  return ({ html }) => show(html);
}
