// A term of the text shows its definition while it is pointed at or has the focus, which prose.css does by itself.
// A definition covers other words, so it must also go away on Escape, without the pointer or the focus having to move.

import { closestTarget } from "../utils.js";

/** Starts to watch for Escape. Call it once. */
export function letEscapeCloseDefinitions() {
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") for (const term of document.querySelectorAll(".lab-term:is(:hover, :focus)")) term.classList.add("lab-closed");
  });
  for (const type of ["pointerover", "pointerdown", "focusin"]) {
    addEventListener(type, (event) => closestTarget(event, ".lab-term")?.classList.remove("lab-closed"));
  }
}
