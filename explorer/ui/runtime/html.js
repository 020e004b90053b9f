// Uses gesture_endpoint.js.
// Shows HTML that the server has escaped, and reports a click on one of its buttons.

// Make a box that overflows focusable, so that it can be scrolled by keyboard.
const resizeObserver = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) resizeObserver.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});

function render(root, { html, language, state }) {
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  if (state) window.bayesAutosave?.receive(state);
  if (root.shown === html) return;

  // Restore the focus to the same button after the HTML is replaced.
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.action;
  root.innerHTML = html;
  root.shown = html;
  for (const box of root.querySelectorAll(".scroll, .card")) resizeObserver.observe(box);
  if (!focused) return;
  for (const button of root.querySelectorAll("[data-action]")) {
    if (button.dataset.action === focused) button.focus({ preventScroll: true });
  }
}

export default function (component) {
  const { parentElement, setTriggerValue } = component;
  let root = parentElement.querySelector(".bx");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "bx";
  }
  root.onclick = (event) => {
    const action = event.target.closest("[data-action]:not(select)")?.dataset.action;
    if (action) setTriggerValue("action", JSON.parse(action));
  };
  root.onchange = ({ target }) => {
    setTriggerValue("action", [...JSON.parse(target.dataset.action), target.value]);
    // Reset the list until the server accepts the choice, so that a rejected one does not stay.
    for (const option of target.options) option.selected = option.defaultSelected;
  };
  connect(component, (data) => render(root, data));
}
