// The stops of a lecture, to order and to write on. The list lives here while it is edited, and is sent whole.

const PAUSE = 400; // milliseconds after a key, before the list is sent
const ROW = `<b></b><a target="_blank"></a>
  <span class="lab-stop-tools">
    <label>minute <input name="minute" type="number" min="0" max="1000" step="any" placeholder=" "></label>
    <button name="play" title="Play from here">▶</button><button name="up" title="Move up">↑</button>
    <button name="down" title="Move down">↓</button><button name="remove" title="Remove">✕</button>
  </span>
  <textarea name="ask" rows="2" placeholder="A question for the room"></textarea>
  <textarea name="notes" rows="2" placeholder="Notes, which only you see"></textarea>`;

function build(root) {
  const list = root.appendChild(Object.assign(document.createElement("ol"), { className: "lab-stops" }));
  const editor = { stops: [], sent: null, timer: null };

  const send = (more = {}) => {
    clearTimeout(editor.timer);
    editor.timer = null;
    const id = (editor.sent = Math.random().toString(36).slice(2));
    editor.report("move", { value: { id, stops: editor.stops.map((stop) => stop.table), ...more }, id });
  };
  editor.show = () => {
    const { editable, most } = editor.data;
    while (list.children.length > editor.stops.length) list.lastChild.remove();
    while (list.children.length < editor.stops.length) list.appendChild(document.createElement("li")).innerHTML = ROW;
    list.classList.toggle("lab-fixed", !editable);
    editor.stops.forEach(({ table, place, link }, at) => {
      const row = list.children[at];
      row.querySelector("b").textContent = at + 1;
      Object.assign(row.querySelector("a"), { textContent: place, title: link, href: location.pathname.replace(/\/lecture(\/(index\.html)?)?$/, "") + link });
      for (const box of row.querySelectorAll("input, textarea")) {
        const text = String(table[box.name] ?? "");
        if (box.value.trim() !== text.trim()) box.value = text;
        Object.assign(box, { readOnly: !editable, ariaLabel: `Stop ${at + 1}: ${box.name}` });
        if (box.name in most) box.maxLength = most[box.name];
      }
      for (const button of row.querySelectorAll("button")) {
        button.ariaLabel = `Stop ${at + 1}: ${button.title}`;
        button.disabled = (button.name === "up" && at === 0) || (button.name === "down" && at === editor.stops.length - 1);
      }
    });
  };

  const placeOf = (target) => [...list.children].indexOf(target.closest("li"));
  list.oninput = ({ target }) => {
    const { table } = editor.stops[placeOf(target)];
    target.value === "" ? delete table[target.name] : (table[target.name] = target.value);
    clearTimeout(editor.timer);
    editor.timer = setTimeout(send, PAUSE);
  };
  list.addEventListener("focusout", () => editor.timer !== null && send());
  list.onclick = ({ target, detail }) => {
    if (target.localName !== "button" || (target.name === "remove" && detail > 1)) return; // a double click removes one
    const at = placeOf(target);
    if (target.name === "play") return send({ play: at });
    const [stop] = editor.stops.splice(at, 1);
    const to = { up: at - 1, down: at + 1 }[target.name];
    if (to !== undefined) editor.stops.splice(to, 0, stop);
    editor.show();
    list.children[to]?.querySelector(`[name=${target.name}]`).focus();
    send();
  };
  return editor;
}

export default function ({ data, parentElement: root, setStateValue }) {
  const editor = (root.editor ??= build(root));
  Object.assign(editor, { data, report: setStateValue });
  if (data.heard === editor.sent) editor.sent = null;
  if (editor.sent === null && editor.timer === null) editor.stops = structuredClone(data.stops);
  editor.show();
}
