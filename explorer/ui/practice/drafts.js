// Uses unsent.js.
// Keeps half-typed answers across a reload. Streamlit sends one only on Enter or on blur.

class Drafts {
  texts = new Map(); // unconfirmed answers, by the key of their row
  boxes = [];

  constructor() {
    document.addEventListener("input", ({ target }) => {
      const box = this.boxes.find(({ row }) => target.closest(`.st-key-${row}`));
      if (box) this.texts.set(box.row, { ...box, text: target.value });
    });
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
