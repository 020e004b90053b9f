// A text area that reports as one types, which Streamlit's does not.
export default function ({ data, parentElement, setStateValue }) {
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
  area.onblur = report;
  area.oninput = () => {
    clearTimeout(area.waiting);
    area.waiting = setTimeout(report, 300);
  };
}
