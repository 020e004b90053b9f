// Reports a step's fields in each pause of the typing, since their form sends them only on Save.

const PAUSE = 400; // milliseconds

export default function ({ data, setTriggerValue }) {
  const [caption, task, question] = data.fields.map((key) => `.st-key-${key} :is(textarea, input)`);
  const field = (selector) => document.querySelector(selector);
  let timer;

  function report() {
    if (!field(caption)) return;
    const texts = { caption: field(caption).value, task: field(task).value };
    setTriggerValue("typed", { ...texts, question: field(question)?.checked });
  }

  function onInput({ target }) {
    if (!target.matches([caption, task, question].join())) return;
    clearTimeout(timer);
    timer = setTimeout(report, PAUSE);
  }

  // One listener serves the page, however often this component is drawn.
  document.removeEventListener("input", window.bayesStepPreview);
  window.bayesStepPreview = onInput;
  document.addEventListener("input", onInput);
}
