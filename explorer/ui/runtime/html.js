// Uses wire.js.
// Shows HTML that the server has escaped, and reports a click on one of its buttons.

// What is too wide for its box must be reachable by keyboard, to be scrolled.
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) sizes.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});

function keepAddress({ address, visit }) {
  window.bayesLink ??= { visit };
  const kept = window.bayesLink;
  clearTimeout(kept.timer);
  // The server has forgotten us, and has begun again from the link with which we first came.
  if (visit !== kept.visit) return location.replace(kept.address);
  kept.address = location.pathname + address;
  // Replaced, not pushed, and not for every frame of a drag, so that Back still leaves the page.
  kept.timer = setTimeout(() => history.replaceState(history.state, "", address), 300);
}

function fill(root, { html, language, link }) {
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  if (link) keepAddress(link);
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
  };
  connect(component, (data) => fill(root, data));
}
