// Every component, under the name by which Python asks for it. types.d.ts says what a component is.

import copy from "./copy.js";
import field from "./field.js";
import gallery from "./gallery.js";
import lecture from "./lecture.js";
import onward from "./onward.js";
import options from "./options.js";
import painter from "./painter.js";
import picture from "./picture.js";
import player from "./player.js";
import present from "./present.js";
import slider from "./slider.js";
import steps from "./steps.js";
import stops from "./stops.js";
import typeset from "./typeset.js";

/** @type {Record<string, import("./types.js").Component<any>>} */
export const COMPONENTS = { copy, field, gallery, lecture, onward, options, painter, picture, player, present, slider, steps, stops, typeset };
