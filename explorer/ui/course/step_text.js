// Uses unsent.js.
// Keeps a step's caption and task across a reload, since they are sent only on Add or Save.

function fieldWithKey(key) {
  return document.querySelector(`.st-key-${key} :is(textarea, input)`);
}

export default function ({ data, setTriggerValue }) {
  if (isAnotherVisit(data.visit)) return;
  const collect = () => {
    const [caption, task, question] = data.fields.map(fieldWithKey);
    if (!caption || !task) return null;
    return { step: data.step, caption: caption.value, task: task.value, question: question?.checked };
  };
  surviveReload("step text", collect, (typed) => setTriggerValue("typed", typed));
}
