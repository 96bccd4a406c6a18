// A button that copies a link to this page, or the HTML that embeds it.

async function copy(text, field) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    field.select(); // the clipboard API needs HTTPS, which a lecture hall's laptop does not have
    return document.execCommand("copy");
  }
}

export default function ({ data, parentElement: root }) {
  if (!root.querySelector(".lab-copy")) {
    root.insertAdjacentHTML("beforeend", '<div class="lab-copy"><input readonly><button type="button"></button></div>');
  }
  const [field, button] = root.querySelector(".lab-copy").children;
  const link = `${location.origin}${location.pathname}?${data.query}`;
  const frame = `<iframe src="${link.replaceAll("&", "&amp;")}" title="Reliable Lab" width="100%" height="760"></iframe>`;
  field.value = data.embed ? frame : link;
  field.setAttribute("aria-label", data.embed ? "HTML for a course page" : "Link to this picture");
  button.textContent = data.label;
  button.onclick = async () => {
    button.textContent = (await copy(field.value, field)) ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = data.label), 1500);
  };
}
