// Access to Streamlit's elements and state, whose names may change with any release.
// Other scripts go through this object, as style sheets go through custom_selectors.py.

const streamlit = {
  app: () => document.querySelector(".stApp"),
  main: () => document.querySelector("[data-testid=stMain]"), // the area that scrolls
  mainContent: () => document.querySelector("[data-testid=stMainBlockContainer]"),
  blockAround: (element) => element.closest("[data-testid=stVerticalBlock]"),

  isIdle: () => streamlit.app().dataset.testScriptState === "notRunning",
  isConnected: () => streamlit.app().dataset.testConnectionState === "CONNECTED",

  // Each calls `callback` whenever that state changes, and returns its MutationObserver.
  onRunChange: (callback) => observeApp("data-test-script-state", callback),
  onConnectionChange: (callback) => observeApp("data-test-connection-state", callback),
};

function observeApp(attribute, callback) {
  const observer = new MutationObserver(callback);
  observer.observe(streamlit.app(), { attributeFilter: [attribute] });
  return observer;
}
