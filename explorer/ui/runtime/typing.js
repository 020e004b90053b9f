// Uses unsent.js.
// A text area that reports as one types, which Streamlit's does not.
export default function ({ data, parentElement, setStateValue }) {
  if (isAnotherVisit(data.visit)) return;
  let label = parentElement.querySelector("label");
  if (!label) {
    label = parentElement.appendChild(document.createElement("label"));
    label.className = "bx typing";
    label.innerHTML = "<span></span><textarea rows='3' spellcheck='false'></textarea>";
  }
  const [span, area] = label.children;
  span.textContent = data.label;
  area.maxLength = data.most;
  if (area !== document.activeElement && !area.waiting) area.value = data.text;
  const report = () => {
    if (!area.waiting) return;
    clearTimeout(area.waiting);
    area.waiting = null;
    setStateValue("typed", { text: area.value, at: Date.now() });
  };
  const typed = (event) => {
    clearTimeout(area.waiting);
    // What an input method is still composing is not yet the user's text.
    area.waiting = event?.isComposing ? null : setTimeout(report, 300);
  };
  area.onblur = report;
  area.oninput = typed;
  if (!area.listening) area.addEventListener("compositionend", () => area.oninput());
  area.listening = true;
  surviveReload(
    `typing ${data.key}`,
    () => area.value.trim() !== data.text.trim() && { text: area.value },
    ({ text }) => {
      area.value = text;
      typed();
    },
  );
}
