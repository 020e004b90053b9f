// Asks for a rerun when a lost connection is back. Streamlit would wait for the next click, and
// only then learn that the server no longer knows this visit.
export default function ({ setTriggerValue }) {
  const app = document.querySelector(".stApp");
  const changes = new MutationObserver(() => {
    const connected = app.dataset.testConnectionState === "CONNECTED";
    document.documentElement.toggleAttribute("data-offline", !connected);
    if (connected) setTriggerValue("rerun", true);
  });
  changes.observe(app, { attributeFilter: ["data-test-connection-state"] });
  return () => changes.disconnect();
}
