// The options of a question, of which one may be chosen. Each has its text, which is the answer, and a label in HTML.

import { addElement, createElement } from "../utils.js";
import { showTypeset } from "./typeset.js";

/** @type {import("./types.js").Component<{label: string, options: string[], labels: string[], value: string}>} */
export default function createOptions(root, host, { label, options }) {
  const group = addElement(root, "div", { className: "lab-options", role: "radiogroup", ariaLabel: label });
  const rows = options.map(() => {
    const input = createElement("input", { type: "radio", name: "lab-option", value: "", onchange: () => host.send(input.value) });
    const text = createElement("span", { className: "lab-typeset" });
    addElement(group, "label", {}, input, text);
    return { input, text };
  });
  return (data) => {
    for (const [i, option] of data.options.entries()) {
      if (rows[i].input.value !== option) showTypeset(rows[i].text, data.labels[i]);
      Object.assign(rows[i].input, { value: option, checked: option === data.value });
    }
  };
}
