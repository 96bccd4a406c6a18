// Presenter mode's keys: PageDown and PageUp, which clickers send, and Escape. It follows fit.js, and keeps the page
// within the window.

const MOVES = { PageDown: 1, PageUp: -1 };

export default function ({ data, parentElement: root, setStateValue }) {
  const send = (value) => setStateValue("move", { value, id: Math.random() });
  if (!root.querySelector(".lab-presenting")) {
    const leave = '<button type="button" class="lab-leave" aria-label="Leave presenter mode">Esc ✕</button>';
    root.insertAdjacentHTML("beforeend", `<div class="lab-presenting"><span></span>${leave}</div>`);
  }
  const [title, leave] = root.querySelector(".lab-presenting").children;
  title.textContent = data.title;
  Object.assign(leave, { onclick: () => send("leave"), hidden: !data.canLeave });

  // Quick presses add up, and one that a change of lesson swallowed is sent again.
  if (window.labWanted === data.at) window.labWanted = undefined;
  if (window.labWanted !== undefined && root.at !== data.at) send(window.labWanted);
  root.at = data.at;

  const pressed = (event) => {
    if (event.key === "Escape" && data.canLeave) {
      window.labWanted = undefined;
      send("leave");
    }
    if (!(event.key in MOVES) || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault(); // or a slider that has the focus would move too
    const from = window.labWanted ?? data.at;
    const to = Math.max(0, Math.min(from + MOVES[event.key], data.last));
    if (data.canMove && to !== from) send((window.labWanted = to));
  };

  root.stop?.();
  addEventListener("keydown", pressed, true);
  const stopFitting = keepFitted(document.querySelector('[data-testid="stMainBlockContainer"]'));
  root.stop = () => {
    removeEventListener("keydown", pressed, true);
    stopFitting();
  };
  return () => root.stop();
}
