// Keeps the address bar in step with the page, without burying the Back button.
//
// Streamlit adds an entry to the history for each change of the address, so one drag would add dozens. Here a change
// within a page replaces the entry instead. That takes the browser a while, so it waits until the run has been drawn.

const MAX_WAIT_MS = 300; // The address does not wait longer than this for a slow run.

let timer = 0;

/** @param {URL} url */
function replaceAddress(url) {
  clearTimeout(timer);
  try {
    if (url.pathname === location.pathname && url.href !== location.href) history.replaceState(history.state, "", url);
  } catch {
    timer = setTimeout(replaceAddress, 1000, url); // Safari refuses more than 100 changes in 10 seconds.
  }
}

/** Takes over Streamlit's changes of the address. Call it once. */
export function interceptHistory() {
  const pushState = history.pushState.bind(history);
  history.pushState = (state, unused, address) => {
    // On the way out of a page Streamlit strips its address. That change is dropped here, or Back would return to it.
    clearTimeout(timer);
    const url = new URL(address ?? "", location.href);
    if (url.pathname === location.pathname) timer = setTimeout(replaceAddress, MAX_WAIT_MS, url);
    else pushState(state, unused, url);
  };
}

/**
 * Writes the address of a run that has ended. Every run must do so, because Streamlit says nothing of an address that
 * the browser already has, even while another is waiting to overwrite it.
 * @param {string} path
 * @param {string} query
 */
export function writeAddress(path, query) {
  const embedding = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));
  const url = new URL(path, location.href);
  url.search = [query, String(new URLSearchParams(embedding))].filter(Boolean).join("&");
  replaceAddress(url);
}
