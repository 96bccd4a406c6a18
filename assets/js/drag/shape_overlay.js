// A shape that the user moves. There are four ways, which all change the same few numbers: dragging a handle, tapping
// a handle and then its new place, the buttons for fine steps, and a hidden slider for each number, which is what the
// keyboard and a screen reader find.

import { addElement, clamp, isShortcut } from "../utils.js";
import { contains, cut } from "./geometry.js";
import { Layers } from "./layers.js";
import { SHAPES } from "./shapes.js";

/** @import { Panel } from "../picture/panel.js" */
/** @import { Answer, Geometry, HalfspacesData, Overlay, Point, Report, ShapeData } from "./types.js" */

const TINT = 0.2; // This is the opacity of a region, as in figures/views/disc.py.
const INKS = { "+": "positive", "−": "negative", "?": "muted" };
const MAX_TAP_SLIP = 4; // A pointer that moves fewer pixels than this has tapped, and not dragged.
const STEPS_WITH_SHIFT = 10;
/** @type {Record<string, [number, number]>} Each arrow has an axis and a sign. */
const ARROWS = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowUp: [1, 1], ArrowDown: [1, -1] };

/**
 * Returns the nearest value that a coordinate can take. A direction wraps round, and any other stops at its ends.
 * @param {number} value
 * @param {ShapeData["coordinates"][number]} coordinate
 */
function snap(value, { low, high, step, unit }) {
  const rounded = Number((Math.round(value / step) * step).toFixed(6)) + 0;
  const isWithin = low <= rounded && rounded <= high;
  return unit === "°" && !isWithin ? low + ((((rounded - low) % 360) + 360) % 360) : clamp(rounded, low, high);
}

/** @type {(value: number, coordinate: ShapeData["coordinates"][number]) => string} */
const format = (value, { step, unit }) => (value.toFixed(step < 0.01 ? 3 : step < 1 ? 2 : 0) + unit).replace("-", "−");

/** @implements {Overlay} */
export class ShapeOverlay {
  #panel;
  #report;
  #layers;
  #data;
  #values;
  #sliders;
  #steppers;
  #handles;
  #lifetime = new AbortController();
  #isFixed = false;
  #isDragging = false;
  #touched = 0; // This is the handle whose numbers the buttons change.
  #isPickedUp = false; // That handle has been tapped, so the next tap on the plot moves it there.

  /**
   * @param {Panel} panel
   * @param {ShapeData} data
   * @param {Report} report
   */
  constructor(panel, data, report) {
    this.#panel = panel;
    this.#data = data;
    this.#values = data.values;
    this.#report = report;
    this.#layers = new Layers(panel);
    const { handles } = this.#geometry();
    this.#handles = handles.map(({ at, name = "", className = "" }, i) => {
      const properties = { className: `${at.length === 2 ? "lab-grip" : "lab-knob"} ${className}`, ariaHidden: "true" };
      const element = addElement(this.#layers.handles, "div", properties, name);
      element.onpointerdown = (event) => this.#startDrag(event, i);
      return element;
    });
    this.#sliders = data.coordinates.map((_, i) => this.#addSlider(i));
    const row = addElement(this.#layers.tools, "div", { className: "lab-steppers" });
    this.#steppers = handles[0].steps.map((_, slot) => this.#addStepper(row, slot));
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !this.#isPickedUp) return;
      this.#isPickedUp = false;
      this.draw();
    }, { capture: true, signal: this.#lifetime.signal });
    panel.onTap((point) => this.#isPickedUp && this.#putDown(point), this.#lifetime.signal);
  }

  /** @type {Overlay["update"]} */
  update(data, { isFixed, isAhead }) {
    [this.#data, this.#isFixed] = [data, isFixed];
    if (!isAhead && !this.#isDragging) this.#values = data.values;
    this.draw();
  }

  remove() {
    this.#lifetime.abort();
    this.#layers.remove();
  }

  draw() {
    const geometry = this.#geometry();
    this.#drawRegions(geometry);
    this.#layers.stroke(geometry.lines, this.#data.style);
    this.#layers.tally(this.#data, (place) => {
      const found = Object.entries(geometry.regions).find(([, halves]) => halves.every((half) => contains(half, place)));
      return /** @type {Answer} */ (found?.[0] ?? geometry.rest);
    });
    this.#drawHandles(geometry);
    this.#drawNumbers(geometry);
  }

  #geometry() {
    return SHAPES[this.#data.kind](this.#data, this.#values);
  }

  /** @param {Geometry} geometry */
  #drawRegions({ regions, rest }) {
    const { outline, style, hatched } = /** @type {HalfspacesData} */ (this.#data);
    /** @type {(answer: string, rings: Point[][]) => void} */
    const fill = (answer, rings) => {
      const isHatched = hatched || answer === "?";
      const colour = style.colours[hatched ? "accent" : INKS[/** @type {Answer} */ (answer)]];
      this.#layers.fill(answer, rings, { colour, opacity: isHatched ? 0.8 : TINT, hatched: isHatched });
    };
    const polygons = Object.entries(regions).map(([answer, halves]) => {
      const polygon = halves.reduce((left, half) => cut(left, half).inside, outline);
      fill(answer, [polygon]);
      return polygon;
    });
    if (rest && !hatched) fill(rest, [outline, ...polygons]);
  }

  /** @param {Geometry} geometry */
  #drawHandles({ handles }) {
    const focused = this.#sliders.findIndex((slider) => slider.matches(":focus"));
    for (const [i, { at, keys }] of handles.entries()) {
      const [[x, y], [endX, endY]] = [at[0], at[1] ?? at[0]].map((point) => this.#panel.toPixels(point));
      const element = this.#handles[i];
      element.style.translate = `${(x + endX) / 2}px ${(y + endY) / 2}px`;
      if (at.length === 2) {
        element.style.setProperty("--length", `${Math.hypot(endX - x, endY - y)}px`);
        element.style.rotate = `${Math.atan2(endY - y, endX - x)}rad`;
      }
      for (const key of keys) {
        this.#sliders[key].style.translate = element.style.translate;
        this.#sliders[key].ariaRoleDescription = keys.length === 2 ? "two-dimensional slider" : null;
      }
      element.hidden = this.#isFixed && this.#data.kind !== "points"; // Points have no other drawing.
      element.classList.toggle("lab-focused", keys.includes(focused));
      element.classList.toggle("lab-picked-up", this.#isPickedUp && i === this.#touched);
    }
  }

  /** @param {Geometry} geometry */
  #drawNumbers({ handles }) {
    for (const [i, coordinate] of this.#data.coordinates.entries()) {
      const { label, low, high, step } = coordinate;
      const value = this.#values[i];
      const shown = { ariaLabel: label, ariaValueText: format(value, coordinate), disabled: this.#isFixed };
      Object.assign(this.#sliders[i], { min: low, max: high, step, value, ...shown });
    }
    for (const [slot, { name, number, less, more }] of this.#steppers.entries()) {
      const i = handles[this.#touched].steps[slot];
      const coordinate = this.#data.coordinates[i];
      const { sides = [] } = /** @type {HalfspacesData} */ (this.#data);
      name.textContent = `${sides.length === 2 && slot === 0 ? `${sides[i / 2]} side: ` : ""}${coordinate.label.split(" of ")[0]}`;
      number.textContent = format(this.#values[i], coordinate);
      Object.assign(less, { ariaLabel: `${coordinate.label}: less`, disabled: this.#isFixed });
      Object.assign(more, { ariaLabel: `${coordinate.label}: more`, disabled: this.#isFixed });
    }
  }

  /**
   * Moves the shape, shows that at once, and then tells Python.
   * @param {number[]} values
   * @param {boolean} isLast
   */
  #moveTo(values, isLast) {
    const snapped = values.map((value, i) => snap(value, this.#data.coordinates[i]));
    const hasMoved = String(snapped) !== String(this.#values);
    this.#values = snapped;
    this.draw();
    if (hasMoved || isLast) this.#report({ [this.#data.setting]: String(snapped) }, isLast);
  }

  /**
   * @param {number} i This is the place of a value.
   * @param {number} steps
   * @param {boolean} isLast
   */
  #step(i, steps, isLast) {
    this.#moveTo(this.#values.with(i, this.#values[i] + steps * this.#data.coordinates[i].step), isLast);
  }

  /**
   * @param {PointerEvent} press
   * @param {number} index
   */
  #startDrag(press, index) {
    if (press.button !== 0 || this.#isFixed || this.#isDragging) return;
    press.preventDefault();
    const [handle, element, from] = [this.#geometry().handles[index], this.#handles[index], this.#panel.pointUnder(press)];
    const pickedUp = this.#isPickedUp ? this.#touched : null;
    let hasMoved = false;
    [this.#isDragging, this.#isPickedUp] = [true, false];
    this.#sliders[handle.keys[0] ?? handle.steps[0]].focus({ preventScroll: true }); // The arrow keys can go on from here.
    this.#touched = index;
    element.setPointerCapture(press.pointerId);
    element.onpointermove = (event) => {
      hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= MAX_TAP_SLIP;
      if (hasMoved && event.pointerId === press.pointerId) this.#moveTo(handle.drag(from, this.#panel.pointUnder(event)), false);
    };
    element.onlostpointercapture = () => {
      [element.onpointermove, this.#isDragging] = [null, false];
      if (hasMoved) return this.#moveTo(this.#values, true);
      // A tap picks a handle up. The next puts it down, also on a line or another handle, but not on the same knob.
      [this.#isPickedUp, this.#touched] = [pickedUp === null, pickedUp ?? index];
      return pickedUp === null || (pickedUp === index && handle.at.length === 1) ? this.draw() : this.#putDown(from);
    };
    this.draw();
  }

  /** @param {Point} point */
  #putDown(point) {
    const handle = this.#geometry().handles[this.#touched];
    this.#isPickedUp = false;
    this.#moveTo(handle.drag(handle.at[0], point), true);
  }

  /** @param {number} i This is the place of the slider's value. */
  #addSlider(i) {
    const slider = addElement(this.#layers.handles, "input", { type: "range" });
    const ownHandle = () => {
      const { handles } = this.#geometry();
      return handles[this.#touched].keys.includes(i) ? this.#touched : handles.findIndex(({ keys }) => keys.includes(i));
    };
    slider.oninput = () => this.#moveTo(this.#values.with(i, slider.valueAsNumber), false);
    slider.onfocus = () => {
      this.#touched = ownHandle();
      this.draw();
    };
    slider.onblur = () => {
      this.#report({}, true); // What the user does next, such as pressing Check, must find the shape where it is now.
      this.draw();
    };
    slider.onkeydown = (event) => {
      if (!(event.key in ARROWS) || isShortcut(event)) return;
      event.preventDefault();
      const [[axis, sign], { keys }] = [ARROWS[event.key], this.#geometry().handles[ownHandle()]];
      const changed = keys[axis] ?? i;
      this.#sliders[changed].focus({ preventScroll: true }); // A screen reader speaks only the one that has the focus.
      this.#step(changed, sign * (event.shiftKey ? STEPS_WITH_SHIFT : 1), false);
    };
    return slider;
  }

  /**
   * Adds a number with its − and + buttons. The keyboard skips those, since it has the sliders.
   * @param {HTMLElement} row
   * @param {number} slot This says which of the touched handle's numbers it shows.
   */
  #addStepper(row, slot) {
    const stepper = addElement(row, "span");
    /** @type {(text: string, steps: number) => HTMLButtonElement} */
    const addButton = (text, steps) => {
      const onclick = () => this.#step(this.#geometry().handles[this.#touched].steps[slot], steps, true);
      return addElement(stepper, "button", { type: "button", tabIndex: -1, onclick }, text);
    };
    return { name: addElement(stepper, "span"), less: addButton("−", -1), number: addElement(stepper, "b"), more: addButton("+", 1) };
  }
}
