// What the browser keeps between visits: the student's workbook, a lecture or a homework's answers, and the theme.
// Where storage is refused, as in some embedded pages, the app works without them.

const WORKBOOK = "reliable-lab-workbook"; // its format is that of course/workbook.py
const KEPT = "reliable-lab-kept"; // and this one's that of course/kept.py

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

export function allKept() {
  return { workbook: stored(WORKBOOK), kept: stored(KEPT) };
}

export function whenKeptElsewhere(restore) {
  window.onstorage = ({ key }) => key === KEPT && restore();
}

// Only what has changed since the last run is written, so that two tabs do not undo each other's work.
export function keep({ workbook, kept: { format, writes } }) {
  keepWorkbook(workbook);
  const done = (window.labWrites ??= new Set());
  const news = Object.entries(writes).filter(([, { id }]) => !done.has(id) && done.add(id));
  if (news.length) store(KEPT, { format, values: { ...stored(KEPT)?.values, ...Object.fromEntries(news.map(([name, { value }]) => [name, value])) } });
}

function keepWorkbook({ format, exercises }) {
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
