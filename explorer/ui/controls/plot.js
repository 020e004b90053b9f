// Uses wire.js, figure.js.
export default function (component) {
  const { parentElement } = component;
  const drawing = (parentElement.drawing ??= new Drawing(parentElement));
  connect(component, (data) => drawing.show(data));
  return () => drawing.release();
}
