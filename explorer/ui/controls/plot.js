// Uses gesture_endpoint.js, figure.js.
// The component that shows one Plotly figure.
export default function (component) {
  const { parentElement } = component;
  parentElement.drawing ??= new Drawing(parentElement);
  const { drawing } = parentElement;
  connect(component, (data) => drawing.show(data));
  return () => drawing.release();
}
