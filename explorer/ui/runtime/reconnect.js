// Uses streamlit.js.
// Asks for a rerun when a lost connection is back. Streamlit would wait for the next click, and
// only then learn that the server no longer knows this session.
export default function ({ setTriggerValue }) {
  const observer = streamlit.onConnectionChange(() => {
    const connected = streamlit.isConnected();
    document.documentElement.toggleAttribute("data-offline", !connected);
    if (connected) setTriggerValue("rerun", true);
  });
  return () => observer.disconnect();
}
