// A link, and a button that copies it. navigator.clipboard does not exist on plain http.
export default function ({ data, parentElement }) {
  const root = document.createElement("div");
  root.className = "bx copy";
  root.innerHTML = "<input readonly><button class='fix' aria-live='polite'></button>";
  const [field, button] = root.children;
  field.value = data.text;
  field.ariaLabel = data.label;
  field.onfocus = () => field.select();
  button.textContent = data.copy;
  button.onclick = () => {
    field.select();
    if (document.execCommand("copy")) button.textContent = data.copied;
  };
  parentElement.querySelector(".copy")?.remove();
  parentElement.append(root);
}
