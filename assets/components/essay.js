// A box for a long answer. It reports while it is typed in, so that a reload loses nothing.

const PAUSE = 500; // milliseconds after a key

export default function ({ data, parentElement: root, setStateValue }) {
  if (!root.querySelector(".lab-essay")) {
    root.insertAdjacentHTML("beforeend", '<label class="lab-essay"><span></span><textarea rows="7"></textarea></label>');
  }
  const [name, box] = root.querySelector(".lab-essay").children;
  const send = () => {
    if (!box.timer) return;
    box.timer = clearTimeout(box.timer);
    setStateValue("move", { value: box.value, id: Math.random() });
  };
  name.textContent = data.label;
  box.maxLength = data.most;
  box.onblur = send;
  box.oninput = () => {
    clearTimeout(box.timer);
    box.timer = setTimeout(send, PAUSE);
  };
  if (document.activeElement !== box && data.value !== box.shown) box.value = data.value;
  box.shown = data.value;
}
