// Mends two habits of Streamlit's page. It stands outside the step's fragment, which a restarted server would not know.

// Streamlit adds a history entry for each change of the address, so one drag would bury the Back button under dozens.
// Here a change within a page replaces the entry. It must do so at once: Streamlit compares each new address with the
// browser's, and says nothing if they are the same, so one that was still waiting could overwrite a later one.
if (!history.labPatched) {
  history.labPatched = true;
  const push = history.pushState.bind(history);
  let retry;
  const replace = (state, url) => {
    try {
      if (url.pathname === location.pathname) history.replaceState(state, "", url);
    } catch {
      retry = setTimeout(() => replace(state, url), 1000); // Safari refuses more than 100 changes in 10 seconds
    }
  };
  history.pushState = (state, unused, address) => {
    clearTimeout(retry);
    const url = new URL(address, location.href);
    return url.pathname === location.pathname ? replace(state, url) : push(state, unused, url);
  };
}

// After a restart Streamlit reconnects but runs nothing, so the next move would be spent on starting the new session.
function rerunOnReconnecting(rerun) {
  const app = document.querySelector("[data-test-connection-state]");
  window.labReconnecting?.disconnect();
  window.labReconnecting = new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && rerun());
  if (app) window.labReconnecting.observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export default function ({ setStateValue }) {
  rerunOnReconnecting(() => setStateValue("reconnected", Date.now()));
}
