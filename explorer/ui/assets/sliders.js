// Sliders that report while they are dragged, which Streamlit's do not.
function slider(sender, name) {
  const label = document.createElement("label");
  label.innerHTML = "<span></span><b aria-hidden='true'></b><input type='range'>";
  const [, output, input] = label.children;
  let sliding = stroke("slide", name);
  input.onchange = () => (sliding = stroke("slide", name));
  input.oninput = () => post(sender, { ...sliding, at: [Number((output.textContent = input.value)), 0] });
  return label;
}

export default function ({ data, parentElement, setStateValue }) {
  const root = (parentElement.sliders ??= parentElement.appendChild(document.createElement("div")));
  root.className = "bx sliders";
  root.report = (gesture) => setStateValue("gesture", gesture);
  confirm(data.done);
  const names = data.sliders.map(({ name }) => name);
  if (root.names !== names.join()) root.replaceChildren(...names.map((name) => slider(root, name)));
  root.names = names.join();
  data.sliders.forEach(({ label, value, steps: [min, max, step] }, i) => {
    const [span, output, input] = root.children[i].children;
    span.textContent = label;
    if (input === document.activeElement && outbox.sent) return; // it is ahead of the server
    Object.assign(input, { min, max, step, value });
    output.textContent = value;
  });
}
