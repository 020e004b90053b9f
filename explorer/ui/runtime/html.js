// Uses unsent.js, gesture_endpoint.js.
// Shows HTML that the server has escaped, and reports a click on one of its buttons.

// What is too wide for its box must be reachable by keyboard, to be scrolled.
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) sizes.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});

function fill(root, { html, language, state }) {
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  if (state) window.bayesAutosave?.receive(state);
  if (root.shown === html) return;

  // Someone at the keyboard keeps their place.
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.action;
  root.innerHTML = html;
  root.shown = html;
  for (const box of root.querySelectorAll(".scroll, .card")) sizes.observe(box);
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
    // The list shows a choice once the server has taken it, so a refused one does not stay.
    for (const option of target.options) option.selected = option.defaultSelected;
  };
  connect(component, (data) => fill(root, data));
}
