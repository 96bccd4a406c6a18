// Back and Next at the end of a step, with the way to the exercises after a lesson's last step on the main path.

import { addElement, createElement, findElement, whenChanged } from "../utils.js";
import { createButtonTo } from "./steps.js";

/** @typedef {import("./steps.js").Ways & {exercises: import("./steps.js").Place | null}} OnwardData */

/** @type {import("./types.js").Component<OnwardData>} */
export default function createOnward(root, host) {
  const row = addElement(root, "div", { className: "lab-onward" });
  // These buttons go with their step, so the keyboard starts again from the top of the next.
  row.addEventListener("click", () => Object.assign(findElement("h1"), { tabIndex: -1 }).focus());
  return whenChanged((/** @type {OnwardData} */ ways) => {
    const { back, next, exercises } = ways;
    row.replaceChildren(
      createButtonTo(host, ways, next, { className: "lab-next" }, createElement("b", {}, "Next: "), `${next?.title} →`),
      createButtonTo(host, ways, exercises, {}, "Try this lesson’s exercises"),
      createButtonTo(host, ways, back, {}, `← Back: ${back?.title}`),
    );
  });
}
