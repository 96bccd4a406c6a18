// Back, Play and Step, which go through the moments of an algorithm. While it plays, it asks for the next moment only
// once the page shows this one, so it never runs ahead. A proof has its own names for the buttons, and no Play.

import { addElement } from "../utils.js";

const PAUSE_MS = 1300; // Each moment is shown for so long.

/** @type {import("./types.js").Component<{at: number, last: number, disabled?: boolean, onward?: string}>} */
export default function createPlayer(root, host, data) {
  const player = addElement(root, "div", { className: "lab-player" });
  const [back, play, step] = ["Back", "Play", "Step"].map((text) => addElement(player, "button", {}, text));
  let isPlaying = false;
  let timer = 0;

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearTimeout(timer);
    isPlaying = playing;
    play.textContent = playing ? "Pause" : "Play";
  }

  for (const button of [back, play, step]) {
    button.onclick = () => {
      setPlaying(button === play && !isPlaying);
      // The moment after the last is the first, so Play at the end starts again.
      if (button !== play || isPlaying) host.send(data.at + (button === back ? -1 : 1));
    };
  }
  host.signal.addEventListener("abort", () => setPlaying(false));
  return (latest) => {
    const { at, last, disabled = false, onward } = latest;
    player.classList.toggle("lab-by-lines", Boolean(onward));
    play.hidden = Boolean(onward);
    [back.textContent, step.textContent] = onward ? ["← Previous", onward] : ["Back", "Step"];
    if (at !== data.at) {
      setPlaying(isPlaying && at < last);
      if (isPlaying) timer = setTimeout(() => host.send(at + 1), PAUSE_MS);
    }
    data = latest;
    [back.disabled, play.disabled, step.disabled] = [disabled || at === 0, disabled, disabled || at === last];
  };
}
