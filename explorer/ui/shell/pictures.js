// Uses streamlit.js, tracing.js.
// Gives each plot and graph on the page two buttons, which save it as SVG and as PNG.

const DRAWINGS = ".plot, .bx svg[role], .bx .trellis";
// Containers that are saved with a drawing, since they hold its title, scale or legend. Outermost
// first.
const FRAMES = [".beliefs", ".natural", ".card", ".plane", ".pair > div"];
const CONTROLS = ".outline .box, [data-action], button, input";
const WORDS = "text, .legend, .ends, caption, th, td, b";
const BUTTON_HEIGHTS = [0, 1, 0.5, 0.25, 0.75]; // as shares of the picture's height, the best first
const CAN_HOVER = matchMedia("(hover: hover)");
const PNG_SCALE = 2;
const SCAN_PAUSE = 250; // ms; a drag redraws far more often than that

function frameOf(drawing) {
  return FRAMES.map((frame) => drawing.closest(frame)).find(Boolean) ?? drawing;
}

// Returns the entries of a picture's legend that lie outside its frame.
function legendEntriesOf(frame) {
  if (!frame.matches(".plane")) {
    const above = (frame.closest(".scroll") ?? frame).previousElementSibling;
    return above?.querySelectorAll(":is(.facts.aside, .legend) > *, .meaning") ?? [];
  }
  if (document.querySelectorAll(".plane").length === 1) {
    return document.querySelectorAll(".st-key-errors .model");
  }
  // Side by side, each plane has its model's name above it, and they share the classes' legend.
  const name = streamlit.blockAround(frame).querySelectorAll(".model");
  const classes = frame.querySelector(".legend") ? [] : document.querySelectorAll(".plane .chip");
  return [...name, ...classes];
}

async function rasterised(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  URL.revokeObjectURL(image.src);
  const [width, height] = [image.width * PNG_SCALE, image.height * PNG_SCALE];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function boxesOf(frame, selector) {
  return [...frame.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
}

function overlapArea(place, boxes) {
  let area = 0;
  for (const box of boxes) {
    const across = Math.min(place.right, box.right) - Math.max(place.left, box.left);
    const down = Math.min(place.bottom, box.bottom) - Math.max(place.top, box.top);
    area += Math.max(0, across) * Math.max(0, down);
  }
  return area;
}

// The SVG and PNG buttons of one picture.
class Saver {
  root = Object.assign(document.createElement("div"), { className: "saver", role: "group" });

  constructor(frame, pictures) {
    Object.assign(this, { frame, pictures });
    for (const kind of ["svg", "png"]) {
      const button = this.root.appendChild(document.createElement("button"));
      Object.assign(button, { kind, textContent: `↓ ${kind.toUpperCase()}` });
      button.onclick = () => this.save(kind);
      button.onfocus = () => button.matches(":focus-visible") && this.revealForKeyboard();
    }
    // Attach the buttons beside the component's root, whose content is replaced at each redraw.
    this.host = (frame.closest(".bx") ?? frame).parentElement;
    this.host.append(this.root);
  }

  get title() {
    return (this.frame.querySelector(DRAWINGS) ?? this.frame).ariaLabel ?? "";
  }

  label(words) {
    this.root.ariaLabel = this.title;
    for (const button of this.root.children) button.title = button.ariaLabel = words[button.kind];
  }

  revealForKeyboard() {
    this.place();
    this.root.scrollIntoView({ block: "nearest" });
  }

  show(isShown) {
    this.root.classList.toggle("shown", isShown);
    if (isShown) this.place();
  }

  // Moves the buttons to the place on the picture's edge where they cover the least.
  place() {
    this.root.style.translate = "";
    const buttons = this.root.getBoundingClientRect();
    const box = (this.frame.closest(".viewer .scroll") ?? this.frame).getBoundingClientRect();
    const room = this.host.getBoundingClientRect(); // a wide graph scrolls within it
    const right = Math.min(box.right, room.right) - buttons.width;
    const sides = [right, Math.max(box.left, room.left)];
    const tops = BUTTON_HEIGHTS.map((share) => box.top + share * (box.height - buttons.height));
    const placeAt = (x, y) => new DOMRect(x, y, buttons.width, buttons.height);
    const places = tops.flatMap((y) => sides.map((x) => placeAt(x, y)));
    const [controls, words] = [CONTROLS, WORDS].map((kind) => boxesOf(this.frame, kind));
    const little = (buttons.width * buttons.height) / 4;
    const isFree = (at) => !overlapArea(at, controls) && overlapArea(at, words) < little;
    const free = places.filter(isFree);
    free.sort((a, b) => overlapArea(a, words) - overlapArea(b, words));
    const { x, y } = free[0] ?? { x: right, y: box.bottom };
    this.root.style.translate = `${x - buttons.x}px ${y - buttons.y}px`;
  }

  async save(kind) {
    const text = await toSvgFile(this.frame, legendEntriesOf(this.frame), this.title);
    const svg = new Blob([text], { type: "image/svg+xml" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(kind === "svg" ? svg : await rasterised(svg));
    link.download = `${this.pictures.data.name}.${kind}`;
    link.click();
    // The browser may first ask where to save.
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}

// Keeps a Saver for each picture on the page, and shows the one that is pointed at.
class Pictures {
  savers = new Map(); // by frame

  constructor() {
    const changes = new MutationObserver(() => {
      this.pause ??= setTimeout(() => this.scan(), SCAN_PAUSE);
    });
    changes.observe(streamlit.app(), { childList: true, subtree: true });
    addEventListener("pointerover", ({ pointerType, target }) => {
      if (pointerType !== "touch") this.pointAt(target);
    });
    // On a touch screen, show the buttons after the tap, which would otherwise land on one of them.
    // A tap on a control in the picture does not show them, since they could hide its result.
    addEventListener("click", ({ target, isTrusted }) => {
      const isUsingControl = !CAN_HOVER.matches && target.closest(`.bx :is(${CONTROLS})`);
      if (isTrusted) this.pointAt(isUsingControl ? null : target);
    });
  }

  scan() {
    this.pause = null;
    const frames = new Set([...document.querySelectorAll(DRAWINGS)].map(frameOf));
    for (const [frame, saver] of this.savers) {
      if (frames.has(frame) && saver.root.isConnected) continue;
      saver.root.remove();
      this.savers.delete(frame);
    }
    for (const frame of frames) {
      if (!this.savers.has(frame)) this.savers.set(frame, new Saver(frame, this));
      this.savers.get(frame).label(this.data.words);
    }
    const hovered = [...frames].find((frame) => CAN_HOVER.matches && frame.matches(":hover"));
    this.pointAt(hovered ?? this.pointed?.root);
  }

  pointAt(target) {
    const holds = ({ frame, root }) => frame.contains(target) || root.contains(target);
    const pointed = target && [...this.savers.values()].find(holds);
    if (pointed === this.pointed) return;
    this.pointed?.show(false);
    this.pointed = pointed;
    this.pointed?.show(true);
  }
}

export default function ({ data }) {
  window.bayesPictures ??= new Pictures();
  window.bayesPictures.data = data;
  window.bayesPictures.scan();
}
