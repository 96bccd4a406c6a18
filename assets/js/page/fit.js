// Makes the plots as tall as the window allows without scrolling, for a projector.

const MIN_HEIGHT = 120; // Heights and margins are in pixels.
const BOTTOM_MARGIN = 10;

/**
 * Returns the room that is left in the window under `content`, which is negative if it overflows.
 * @param {Element} content
 */
function roomBelow(content) {
  let bottom = content.getBoundingClientRect().bottom;
  for (let parent = content.parentElement; parent; parent = parent.parentElement) bottom += parent.scrollTop;
  return innerHeight - BOTTOM_MARGIN - bottom;
}

/**
 * Returns how many of the displayed formulas in `content` are wider than their lines.
 * @param {Element} content
 */
const countTooWide = (content) =>
  [...content.querySelectorAll('math[display="block"], .katex-display')].filter((one) => one.scrollWidth > one.clientWidth + 2).length;

/** @param {number} height */
const setPlotHeight = (height) => document.documentElement.style.setProperty("--fitted-height", `${height}px`);

/**
 * Keeps `content` within the window until `signal` is aborted. The style sheets size the plots by --fitted-height,
 * and this finds its best value by bisection.
 * @param {Element} content
 * @param {AbortSignal} [signal]
 */
export function keepFitted(content, signal) {
  const fit = () => {
    let [low, high] = [MIN_HEIGHT, innerHeight];
    setPlotHeight(low);
    const leastRoom = Math.min(roomBelow(content), 0); // What stands beside the plots may overflow whatever they do.
    const leastTooWide = countTooWide(content);
    while (high - low > 4) {
      const middle = Math.round((low + high) / 2);
      setPlotHeight(middle);
      if (roomBelow(content) < leastRoom || countTooWide(content) > leastTooWide) high = middle;
      else low = middle;
    }
    setPlotHeight(low);
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(content);
  signal?.addEventListener("abort", () => observer.disconnect());
  addEventListener("resize", fit, { signal });
  fit();
}
