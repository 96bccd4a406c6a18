// The last element of every run: it tells the sliders that the page has caught up with them.

// Streamlit adds a history entry for each change of the address, so one drag would bury the Back button under dozens.
// Here a change within a page replaces the entry. That takes the browser a while, so it waits for the picture.
if (!history.labPatched) {
  history.labPatched = true;
  const push = history.pushState.bind(history);
  let waiting = null;
  let timer;
  const flush = () => {
    clearTimeout(timer);
    try {
      if (waiting?.url.pathname === location.pathname) history.replaceState(waiting.state, "", waiting.url);
    } catch {
      // Safari refuses more than 100 changes in 10 seconds; the next one that it takes brings the address up to date.
    }
    waiting = null;
  };
  history.pushState = (state, unused, address) => {
    const url = new URL(address, location.href);
    if (url.pathname !== location.pathname) {
      flush();
      return push(state, unused, url);
    }
    clearTimeout(timer);
    [waiting, timer] = [{ state, url }, setTimeout(flush, 300)];
  };
  window.addEventListener("lab:settled", flush);
}

// After a restart Streamlit reconnects but runs nothing, so the next move would be spent on starting the new session.
function rerunOnReconnecting(rerun) {
  const app = document.querySelector("[data-test-connection-state]");
  window.labReconnecting?.disconnect();
  window.labReconnecting = new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && rerun());
  if (app) window.labReconnecting.observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export default function ({ data, setStateValue }) {
  rerunOnReconnecting(() => setStateValue("reconnected", Date.now()));
  if (document.body.dataset.labRun === data.run) return;
  document.body.dataset.labRun = data.run;
  requestAnimationFrame(() => setTimeout(() => window.dispatchEvent(new Event("lab:settled"))));
}
