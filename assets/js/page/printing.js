// Prepares a page for the browser's Print. A plot cannot be redrawn once printing has begun, so each keeps the size
// that it has on the screen, and css/print.css scales it to the paper by what is recorded here.

const PAPER_WIDTH = 740; // This many of the page's pixels fit between the margins of both A4 and Letter,
const MAX_HEIGHT = 480; // and a picture that is no taller leaves room on its page for some text.

function recordSizes() {
  for (const panels of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".lab-panels"))) {
    const height = panels.offsetHeight;
    const rowWidth = (panels.closest(".st-key-lab-figures") ?? panels).clientWidth; // Two pictures may share a row.
    const { gridTemplateColumns, columnGap, colorScheme } = getComputedStyle(panels);
    panels.style.setProperty("--print-columns", gridTemplateColumns);
    panels.style.setProperty("--print-gap", columnGap);
    panels.style.setProperty("--print-zoom", String(Math.min(1.2, PAPER_WIDTH / rowWidth, MAX_HEIGHT / height)));
    panels.closest(".lab-picture")?.classList.toggle("lab-drawn-dark", colorScheme === "dark");
    for (const plot of /** @type {NodeListOf<HTMLElement>} */ (panels.querySelectorAll(".lab-plot"))) {
      plot.style.setProperty("--print-height", `${plot.offsetHeight}px`);
    }
  }
}

/** Call this once. */
export function preparePrinting() {
  addEventListener("beforeprint", recordSizes);
}
