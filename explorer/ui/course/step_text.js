// Uses unsent.js.
// A step's caption and task reach the server only on Add or Save, so a reload would lose them.

function typedIn(key) {
  return document.querySelector(`.st-key-${key} :is(textarea, input)`);
}

export default function ({ data, setTriggerValue }) {
  if (isAnotherVisit(data.visit)) return;
  const collect = () => {
    const [caption, task, question] = data.fields.map(typedIn);
    if (!caption || !task) return null;
    return { step: data.step, caption: caption.value, task: task.value, question: question?.checked };
  };
  surviveReload("step text", collect, (typed) => setTriggerValue("typed", typed));
}
