// Uses streamlit.js.
// Scrolls to the teacher's section, once for each press of “Set as a question”.

const SETTLING = 2000; // milliseconds during which the exercise above may still grow

export default function ({ data: arrival, parentElement }) {
  if (arrival === window.bayesArrival) return;
  window.bayesArrival = arrival;
  const section = parentElement.closest(".st-key-practice-section");
  const growth = new ResizeObserver(() => section.scrollIntoView({ block: "nearest" }));
  growth.observe(streamlit.mainContent());
  const stop = () => growth.disconnect();
  setTimeout(stop, SETTLING);
  addEventListener("pointerdown", stop, { once: true });
}
