// An exported slide: its slider chooses among pictures that were computed beforehand. It follows draw.js and fit.js.

const slide = JSON.parse(document.getElementById("slide").textContent);
const control = document.querySelector(".lab-slider");
const [name, shown, input] = control.children;

function show() {
  shown.textContent = slide.values[input.value];
  input.setAttribute("aria-valuetext", shown.textContent);
  input.style.setProperty("--filled", `${(100 * input.value) / input.max}%`);
  return drawPicture(document.getElementById("picture"), { json: JSON.stringify(slide.frames[input.value]) });
}

name.textContent = slide.label;
Object.assign(input, { max: slide.values.length - 1, value: slide.start, oninput: show });
if (slide.values.length < 2) control.remove();
keepFitted(document.querySelector("main"));
show();
