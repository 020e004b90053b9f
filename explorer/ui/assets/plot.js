export default function ({ data, parentElement }) {
  const drawing = (parentElement.drawing ??= new Drawing(parentElement));
  drawing.show(data);
  return () => drawing.release();
}
