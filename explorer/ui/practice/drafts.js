// Uses unsent.js.
// Keeps half-typed answers across a reload. Streamlit sends one only on Enter or on blur.

// Tab from a filled box passes over its Hint button, which a right answer takes away.
function tabToNextAnswer(event) {
  const row = event.target.closest?.(".st-key-steps [class*=st-key-step-]");
  if (event.key !== "Tab" || event.shiftKey || !row || event.target.type !== "text") return;
  const inputs = [...row.closest(".st-key-steps").querySelectorAll("input")];
  const next = inputs[inputs.indexOf(event.target) + 1];
  if (!next || !event.target.value) return;
  event.preventDefault();
  next.focus();
}

class Drafts {
  texts = new Map(); // unconfirmed answers, by the key of their row
  boxes = [];

  constructor() {
    document.addEventListener("input", ({ target }) => {
      const box = this.boxes.find(({ row }) => target.closest(`.st-key-${row}`));
      if (box) this.texts.set(box.row, { ...box, text: target.value });
    });
    document.addEventListener("keydown", tabToNextAnswer, true);
  }

  receive(boxes) {
    this.boxes = boxes;
    for (const { row, text } of boxes) {
      if (this.texts.get(row)?.text === text) this.texts.delete(row);
    }
  }
}

export default function ({ data, setTriggerValue }) {
  if (isAnotherVisit(data.visit)) return;
  const drafts = (window.bayesDrafts ??= new Drafts());
  drafts.receive(data.boxes);
  surviveReload(
    "answers",
    () => drafts.texts.size > 0 && [...drafts.texts.values()],
    (answers) => setTriggerValue("answers", answers),
  );
}
