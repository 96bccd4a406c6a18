// Draws a scene as figures/screen.py describes it: a heading, a grid of panels, a legend and a caption.
// A lesson's picture and an exported slide both use it. Plotly must have been loaded.

import { addElement, whenChanged } from "../utils.js";
import { Panel } from "./panel.js";

/** @import { PanelData, Readout } from "./panel.js" */

/**
 * @typedef {{name: string, swatch: string}} LegendEntry The swatch is the inside of an SVG, and holds no user's text.
 * @typedef {{description: string, columns: number, panels: PanelData[], legend: LegendEntry[]}} Scene
 */

/**
 * @typedef {object} FigureData
 * @property {string} json This is the scene, in the colours of the light theme.
 * @property {string} [heading]
 * @property {Readout[]} [readouts]
 * @property {boolean} [short] Something stands under the figure, so it leaves room for that.
 */

// These are the beginnings of two colours of figures/palette.py, and of those that replace them in the dark theme.
const LIGHT = { ink: "rgba(28,35,51,", paper: "rgba(255,255,255," };
const DARK = { ink: "rgba(232,235,242,", paper: "rgba(18,22,32," };

/**
 * Returns whether an element is shown in the dark theme, which is so if its text is light.
 * @param {Element} element
 */
export function isDark(element) {
  const [red, green, blue] = getComputedStyle(element).color.match(/[\d.]+/g)?.map(Number) ?? [];
  return red + green + blue > 384;
}

export class Figure {
  /** @type {Panel[]} */
  panels = [];
  #element;
  #heading;
  #grid;
  #drawLegend;
  #caption;
  #container;
  #timesDrawn = 0;

  /**
   * @param {HTMLElement} parent
   * @param {HTMLElement} container This is the flex item that holds the figure, where several stand side by side.
   */
  constructor(parent, container = parent) {
    this.#container = container;
    this.#element = addElement(parent, "figure", { className: "lab-picture" });
    this.#heading = addElement(this.#element, "div", { className: "lab-heading" });
    this.#grid = addElement(this.#element, "div", { className: "lab-panels" });
    const legend = addElement(this.#element, "ul", { className: "lab-legend" });
    /** This holds the caption's text, which a page may follow with more on the same line. */
    this.foot = addElement(this.#element, "figcaption");
    this.#caption = addElement(this.foot, "span", { className: "lab-caption" });
    this.#drawLegend = whenChanged((/** @type {LegendEntry[]} */ entries) => {
      legend.replaceChildren();
      for (const { name, swatch } of entries) {
        addElement(legend, "li", { innerHTML: `<svg viewBox="0 0 26 14" aria-hidden="true">${swatch}</svg>` }, name);
      }
    });
  }

  /**
   * Draws the figure, and then counts that in its attribute `data-drawn`, for which tests and benchmarks wait.
   * @param {FigureData} data
   */
  async draw({ json, heading = "", readouts = [], short = false }) {
    const element = this.#element;
    const themed = isDark(element) ? json.replaceAll(LIGHT.ink, DARK.ink).replaceAll(LIGHT.paper, DARK.paper) : json;
    const { description, columns, panels, legend } = /** @type {Scene} */ (JSON.parse(themed));

    const discs = panels.slice(0, 2).filter((panel) => panel.square && !panel.bits && !panel.movable); // A drag needs room.
    element.classList.toggle("lab-two-discs", discs.length === 2);
    element.classList.toggle("lab-one-disc", panels.length === 1 && panels[0].square);
    element.classList.toggle("lab-short", short);
    element.classList.toggle("lab-builds-rules", panels.some((panel) => panel.movable?.kind === "rules"));
    this.#container.style.setProperty("--columns", String(columns));
    element.style.setProperty("--rows", String(Math.ceil(panels.length / columns)));
    this.#heading.textContent = heading;
    this.#caption.textContent = description;
    element.ariaLabel = description;
    this.#drawLegend(legend);

    for (const panel of this.panels.splice(panels.length)) panel.remove();
    for (const [i, panel] of panels.entries()) {
      this.panels[i] ??= new Panel(this.#grid);
      this.panels[i].label(panel, readouts.find((readout) => readout.panel === i));
    }
    const { fontFamily } = getComputedStyle(element);
    await Promise.all(panels.map((panel, i) => this.panels[i].draw(panel, fontFamily)));
    element.dataset.drawn = String(++this.#timesDrawn);
  }
}
