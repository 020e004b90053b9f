// Uses streamlit.js.
// Puts the cursor in the first cell of a blank that New has opened, once it has been drawn.

const CELLS = "td input, textarea";
const PATIENCE = 5000; // ms

export default function ({ data }) {
  if (window.bayesBlanks === data.count) return;
  window.bayesBlanks = data.count;
  const deadline = Date.now() + PATIENCE;
  const timer = setInterval(() => {
    const isTyping = document.activeElement.matches("input, textarea");
    const isDrawn = streamlit.isIdle() && !document.querySelector("[role=dialog]");
    const cell = isDrawn && streamlit.main().querySelector(CELLS);
    if (cell && !isTyping) cell.focus();
    if (cell || Date.now() > deadline) clearInterval(timer);
  }, 150);
}
