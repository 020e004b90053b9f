// Uses unsent.js, gesture_endpoint.js, figure.js.
export default function (component) {
  const { parentElement } = component;
  parentElement.drawing ??= new Drawing(parentElement);
  const { drawing } = parentElement;
  connect(component, (data) => drawing.show(data));
  return () => drawing.release();
}
