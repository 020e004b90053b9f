// Uses unsent.js.
// A text area that sends its text as the user types, which Streamlit's does not.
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
  if (area !== document.activeElement && !area.timer) area.value = data.text;
  const report = () => {
    if (!area.timer) return;
    clearTimeout(area.timer);
    area.timer = null;
    setStateValue("typed", { text: area.value, at: Date.now() });
  };
  const typed = (event) => {
    clearTimeout(area.timer);
    // Do not send text that an input method (IME) is still composing.
    area.timer = event?.isComposing ? null : setTimeout(report, 300);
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
