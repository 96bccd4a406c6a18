// The last element of every run: it tells the sliders that the page has caught up with them.

export default function ({ data }) {
  if (document.body.dataset.labRun === data.run) return;
  document.body.dataset.labRun = data.run;
  requestAnimationFrame(() => setTimeout(() => window.dispatchEvent(new Event("lab:settled"))));
}
