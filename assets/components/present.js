// Presenter mode's way out, by a button or by Escape. It follows fit.js, and keeps the page within the window.

export default function ({ data, parentElement: root, setTriggerValue }) {
  const leave = () => setTriggerValue("leave", true);
  if (!root.querySelector(".lab-leave")) {
    root.insertAdjacentHTML("beforeend", '<button type="button" class="lab-leave" aria-label="Leave presenter mode">Esc ✕</button>');
  }
  Object.assign(root.querySelector(".lab-leave"), { onclick: leave, hidden: data.locked });

  root.stop?.();
  const escape = (event) => event.key === "Escape" && !data.locked && leave();
  addEventListener("keydown", escape);
  const stopFitting = keepFitted(document.querySelector('[data-testid="stMainBlockContainer"]'));
  root.stop = () => {
    removeEventListener("keydown", escape);
    stopFitting();
  };
  return () => root.stop();
}
