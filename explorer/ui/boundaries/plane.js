// Uses gesture_endpoint.js, figure.js.
// Gestures on the plane. Handles are plain elements, so they follow the pointer at once, while
// the server refits and answers with a new figure.
const HIT_RADIUS = 16; // pixels within which a point is hit
const DRAG_THRESHOLD = 8; // pixels that a click may move before it is a pan
const KEY_STEPS = [100, 75]; // presses of an arrow key that cross the window, along each axis
const ZOOMS = { in: "+", out: "−", home: "⌂" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

class Plane {
  constructor(parent) {
    this.root = this.add(parent, "div", "bx plane");
    this.drawing = new Drawing(this.root, () => this.arrange());
    this.surface = this.add(this.root, "div", "surface");
    this.surface.tabIndex = 0;
    this.surface.role = "application";
    this.cursor = this.add(this.root, "div", "cursor");
    this.legend = this.add(this.root, "div", "corner");
    this.handles = [];
    const corner = this.add(this.root, "div", "zooms");
    this.zooms = Object.keys(ZOOMS).map((verb) => this.zoomButton(corner, verb));
    this.surface.onpointerdown = (event) => this.press(event);
    this.surface.onkeydown = (event) => this.key(event);
    this.surface.onblur = () => {
      this.pickedUp = null;
    };
  }

  add(parent, tag, className) {
    const element = document.createElement(tag);
    element.className = className;
    return parent.appendChild(element);
  }

  zoomButton(parent, verb) {
    const button = this.add(parent, "button", "");
    button.verb = verb;
    button.textContent = ZOOMS[verb];
    button.onclick = () => this.send(stroke(verb), this.focusPoint(verb));
    return button;
  }

  label(element, text) {
    element.title = text;
    element.ariaLabel = text;
  }

  receive(data) {
    this.data = data;
    if (this.legend.shown !== data.legend) {
      this.legend.innerHTML = data.legend;
      this.legend.shown = data.legend;
    }
    this.root.dataset.tool = data.tool;
    this.surface.ariaLabel = data.alt;
    for (const button of this.zooms) this.label(button, data.zooms[button.verb]);
    this.arrange();
    this.drawing.show(data);
  }

  // Plotly has no public conversion from pixels to data, so a browser test covers this private one.
  get axes() {
    const layout = this.drawing.element._fullLayout;
    return layout && [layout.xaxis, layout.yaxis];
  }

  get window() {
    return this.axes.flatMap((axis) => axis.range);
  }

  toPixels(at) {
    return this.axes.map((axis, i) => axis._offset + axis.l2p(at[i]));
  }

  toData(event) {
    const { left, top } = this.root.getBoundingClientRect();
    const pixels = [event.clientX - left, event.clientY - top];
    return this.clampToWindow(this.axes.map((axis, i) => axis.p2l(pixels[i] - axis._offset)));
  }

  // Clamps a point to the window, and rounds it to about the precision of a pixel.
  clampToWindow(at) {
    return this.axes.map(({ range: [low, high] }, i) => {
      const digits = Math.ceil(2.7 - Math.log10(high - low));
      const value = clamp(at[i], low, high);
      return Number(value.toFixed(clamp(digits, 0, 100)));
    });
  }

  put(element, at) {
    element.at = at;
    const [x, y] = this.toPixels(at);
    element.style.translate = `${x}px ${y}px`;
  }

  // Returns the centre for a zoom: the probe when zooming in, or else the window's centre.
  focusPoint(verb) {
    if (verb === "in" && this.data.probe) return this.data.probe;
    return this.axes.map(({ range }) => (range[0] + range[1]) / 2);
  }

  // Positions the overlays on the plot's axes.
  arrange() {
    if (!this.axes) return;
    const [x, y] = this.axes;
    const box = { left: x._offset, top: y._offset, width: x._length, height: y._length };
    for (const side in box) this.surface.style[side] = `${box[side]}px`;
    this.zooms[0].parentElement.style.translate = `${box.left + box.width}px ${box.top}px`;
    this.legend.style.translate = `${box.left}px ${box.top}px`;
    this.put(this.cursor, this.clampToWindow(this.cursor.at ?? this.focusPoint()));
    const { handles } = this.data;
    while (this.handles.length > handles.length) this.handles.pop().remove();
    handles.forEach(({ verb, target, at, label, colour }, i) => {
      this.handles[i] ??= this.handle(verb, target);
      const handle = this.handles[i];
      this.label(handle, label);
      handle.style.setProperty("--class", colour);
      const moving = handle.held || (handle === document.activeElement && endpoint.busy);
      if (!moving) this.put(handle, this.clampToWindow(at));
    });
  }

  handle(verb, target) {
    const handle = this.add(this.root, "button", `handle ${verb}`);
    handle.onpointerdown = (event) => this.drag(event, handle, stroke(verb, target));
    handle.onkeydown = (event) => {
      const moved = this.nudge(event, handle);
      if (moved) this.send(stroke(verb, target), handle.at);
    };
    return handle;
  }

  send(stroke, at) {
    post({ ...stroke, at, window: this.window });
  }

  trackPointer(event, move, end) {
    const source = event.currentTarget;
    source.setPointerCapture(event.pointerId);
    source.onpointermove = move;
    const finish = (last) => {
      source.onpointermove = null;
      source.onpointerup = null;
      source.onpointercancel = null;
      end(last);
    };
    source.onpointerup = finish;
    source.onpointercancel = finish;
  }

  drag(event, element, stroke) {
    element.held = true;
    element.classList.add("held");
    const move = (event) => {
      this.put(element, this.toData(event));
      this.send(stroke, element.at);
    };
    this.trackPointer(event, move, () => {
      element.held = false;
      element.classList.remove("held");
    });
  }

  nearest(at, radius) {
    const [x, y] = this.toPixels(at);
    let best = null;
    for (const point of this.data.points) {
      const [px, py] = this.toPixels(point);
      const distance = Math.hypot(px - x, py - y);
      if (distance > radius) continue;
      best = point;
      radius = distance;
    }
    return best;
  }

  applyTool(at, radius) {
    const { tool } = this.data;
    const point = this.nearest(at, radius);
    if (tool === "probe" || tool === "add") this.send(stroke(tool), at);
    else if (tool === "erase" && point) this.send(stroke(tool, point), at);
  }

  press(event) {
    if (event.button) return;
    const start = this.toData(event);
    const point = this.data.tool === "move" && this.nearest(start, HIT_RADIUS);
    this.put(this.cursor, point || start);
    if (point) return this.drag(event, this.cursor, stroke("move", point));
    const centre = this.focusPoint();
    const pan = stroke("pan");
    const perPixel = this.axes.map((axis) => axis.p2l(1) - axis.p2l(0));
    let panned = false;
    const move = ({ clientX, clientY }) => {
      const moved = [clientX - event.clientX, clientY - event.clientY];
      panned ||= Math.hypot(...moved) > DRAG_THRESHOLD;
      if (!panned || event.pointerType !== "mouse") return; // a finger scrolls the page instead
      const newCentre = centre.map((value, i) => value - moved[i] * perPixel[i]);
      this.send(pan, newCentre);
    };
    this.trackPointer(event, move, ({ type }) => {
      const clicked = type === "pointerup" && !panned;
      if (clicked) this.applyTool(start, HIT_RADIUS);
    });
  }

  // Moves an element for an arrow key, and returns whether the key was one.
  nudge(event, element) {
    const arrow = ARROWS[event.key];
    if (!arrow) return false;
    event.preventDefault();
    const presses = event.shiftKey ? 5 : 1;
    const shares = KEY_STEPS.map((steps) => presses / steps);
    const steps = this.axes.map(({ range }, i) => (range[1] - range[0]) * shares[i] * arrow[i]);
    const at = element.at.map((value, i) => value + steps[i]);
    this.put(element, this.clampToWindow(at));
    return true;
  }

  key(event) {
    const { cursor } = this;
    if (event.altKey && ARROWS[event.key]) {
      const centre = { at: this.focusPoint(), style: {} };
      this.nudge(event, centre);
      this.send(stroke("pan"), centre.at);
    } else if (this.nudge(event, cursor)) {
      if (this.pickedUp) this.send(this.pickedUp, cursor.at);
    } else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      const picking = this.data.tool === "move" && !this.pickedUp;
      const point = picking && this.nearest(cursor.at, Infinity);
      this.pickedUp = point ? stroke("move", point) : null;
      if (point) this.put(cursor, point);
      else this.applyTool(cursor.at, Infinity);
    }
  }
}

export default function (component) {
  const { parentElement } = component;
  parentElement.plane ??= new Plane(parentElement);
  const { plane } = parentElement;
  connect(component, (data) => plane.receive(data));
  return () => plane.drawing.release();
}
