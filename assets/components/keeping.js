// What the browser keeps between visits: the student's workbook, and the theme. Where storage is refused, as in some
// embedded pages, the app works without them.

export const WORKBOOK = "reliable-lab-workbook"; // its format is that of course/workbook.py

export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

// Only what has changed since the last run is written, so that two tabs do not undo each other's work.
export function keepWorkbook({ format, exercises }) {
  const before = window.labExercises ?? {};
  window.labExercises = exercises;
  const changed = Object.entries(exercises).filter(([name, now]) => JSON.stringify(now) !== JSON.stringify(before[name]));
  if (changed.length) store(WORKBOOK, { format, exercises: { ...stored(WORKBOOK)?.exercises, ...Object.fromEntries(changed) } });
}

// Streamlit files the theme under the path at which the page was loaded. This copies it to every lesson's.
function keepTheme(path, paths) {
  const key = (pathname) => `stActiveTheme-${pathname}-v2`;
  const root = location.pathname.replace(new RegExp(`/?${path}/?$`), "");
  const theme = stored(key(new URL(performance.getEntriesByType("navigation")[0].name).pathname));
  if (theme) for (const other of paths) store(key(`${root}/${other}`), theme);
}
