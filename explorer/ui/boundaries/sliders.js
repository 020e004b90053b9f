// Uses gesture_endpoint.js.
// Sliders that report while they are dragged, which Streamlit's do not.

function slider(name) {
  const label = document.createElement("label");
  label.innerHTML = "<span></span><b aria-hidden='true'></b><input type='range'>";
  const [, output, input] = label.children;
  let sliding = stroke("slide", name);
  input.onchange = () => {
    sliding = stroke("slide", name);
  };
  input.oninput = () => {
    output.textContent = input.value;
    post({ ...sliding, at: [Number(input.value), 0] });
  };
  return label;
}

function show(root, sliders) {
  const names = sliders.map(({ name }) => name);
  if (root.names !== names.join()) root.replaceChildren(...names.map(slider));
  root.names = names.join();
  sliders.forEach(({ label, value, steps: [min, max, step] }, i) => {
    const [span, output, input] = root.children[i].children;
    span.textContent = label;
    if (input === document.activeElement && endpoint.busy) return; // newer than the server's value
    Object.assign(input, { min, max, step, value });
    output.textContent = value;
  });
}

export default function (component) {
  const { parentElement } = component;
  parentElement.sliders ??= parentElement.appendChild(document.createElement("div"));
  const root = parentElement.sliders;
  root.className = "bx sliders";
  connect(component, (data) => show(root, data.sliders));
}
