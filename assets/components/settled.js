// The last element of every run: it tells the sliders that the page has caught up with them.

// Streamlit adds a history entry for each change of the address, so one drag would bury the Back button under dozens.
if (!history.labPatched) {
  history.labPatched = true;
  const push = history.pushState.bind(history);
  history.pushState = (state, unused, url) => {
    const samePage = new URL(url, location.href).pathname === location.pathname;
    try {
      samePage ? history.replaceState(state, unused, url) : push(state, unused, url);
    } catch {
      // Safari refuses more than 100 changes in 10 seconds; the next one that it takes brings the address up to date.
    }
  };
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
  setTimeout(() => window.dispatchEvent(new Event("lab:settled")));
}
