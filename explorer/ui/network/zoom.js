// Zooms, pans and searches a large network. None of that changes the lesson, so the server is not told.
// The state is kept on the form's root, whose attributes a redraw leaves alone.

const STEP = 1.3;
const [USUAL, LARGEST] = [0.85, 2]; // screen pixels for each pixel of the drawing
const SLIP = 6; // pixels that the pointer may move during a click

let dragged = 0; // pixels, since the button went down

const partsOf = (viewer) => ({
  root: viewer.closest(".bx"),
  pane: viewer.querySelector(".scroll"),
  net: viewer.querySelector(".net"),
});
const scaleOf = (net) => net.getBoundingClientRect().width / net.viewBox.baseVal.width;

function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

function centre(pane, point) {
  const middle = middleOf(pane);
  pane.scrollBy(point.x - middle.x, point.y - middle.y);
}

// Sets the scale, and keeps the same point of the drawing in the middle.
function zoom(viewer, wanted) {
  const { root, pane, net } = partsOf(viewer);
  const { width, height } = net.viewBox.baseVal;
  const fitting = Math.min(pane.offsetWidth / width, pane.offsetHeight / height) * 0.98;
  const [middle, before] = [middleOf(pane), net.getBoundingClientRect()];
  root.style.setProperty("--zoom", Math.min(Math.max(wanted, fitting), LARGEST));
  const after = net.getBoundingClientRect();
  const growth = after.width / before.width;
  centre(pane, {
    x: after.left + (middle.x - before.left) * growth,
    y: after.top + (middle.y - before.top) * growth,
  });
}

function pressed({ target }) {
  const button = target.closest?.(".viewer [data-zoom]");
  if (!button) return;
  const viewer = button.closest(".viewer");
  const factor = { in: STEP, out: 1 / STEP, fit: 0 }[button.dataset.zoom];
  zoom(viewer, scaleOf(partsOf(viewer).net) * factor);
}

function find(event) {
  if (!event.target.matches?.(".viewer select")) return;
  event.stopPropagation(); // or the form would send it as an edit
  if (!event.target.value) return;
  const viewer = event.target.closest(".viewer");
  const { pane, net } = partsOf(viewer);
  const box = net.querySelectorAll(".box")[event.target.value];
  zoom(viewer, Math.max(scaleOf(net), USUAL));
  centre(pane, middleOf(box));
  const ring = { stroke: "#e69f00", strokeWidth: 10 };
  box.querySelector(".frame").animate([ring, ring, {}], 2500);
}

function pan({ target, buttons, pointerType, movementX, movementY }) {
  if (buttons !== 1 || pointerType !== "mouse") return;
  target.closest?.(".viewer .net")?.parentElement.scrollBy(-movementX, -movementY);
  dragged += Math.hypot(movementX, movementY);
}

// A drag ends on the value or the edge where it began, which must not count as a click on it.
function ignoreAfterDrag(event) {
  if (dragged > SLIP && event.target.closest?.(".viewer .net")) event.stopPropagation();
}

// Brings the chosen node into view, when another one is chosen or another network is opened.
function follow() {
  const box = document.querySelector(".viewer .box.chosen");
  if (!box) return;
  const pane = box.closest(".scroll");
  const chosen = `${box.querySelector("title").textContent} ${box.getAttribute("transform")}`;
  if (pane.chosen === chosen || !pane.offsetWidth) return;
  const [inner, outer] = [box.getBoundingClientRect(), pane.getBoundingClientRect()];
  const isAcross = inner.right > outer.left && inner.left < outer.right;
  const isDown = inner.bottom > outer.top && inner.top < outer.bottom;
  if (!pane.chosen || !isAcross || !isDown) centre(pane, middleOf(box));
  pane.chosen = chosen;
}

export default function () {
  follow();
  if (window.bayesZoom) return;
  window.bayesZoom = new MutationObserver(follow);
  window.bayesZoom.observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
  document.addEventListener("click", pressed);
  document.addEventListener("input", find, { capture: true });
  document.addEventListener("pointerdown", () => (dragged = 0));
  document.addEventListener("pointermove", pan);
  document.addEventListener("click", ignoreAfterDrag, { capture: true });
}
