// Uses unsent.js.
// The browser's end of forms.py. Edits are numbered, and sent again until they are confirmed.
const PAUSE = 700; // milliseconds without a key, after which a cell is reported

// Changes only what differs, so that the cell in hand keeps its focus, caret and keyboard.
function patch(old, fresh) {
  const children = [...fresh.childNodes];
  children.forEach((child, i) => {
    const own = old.childNodes[i];
    if (!own) return old.append(child);
    if (own.nodeName !== child.nodeName) return own.replaceWith(child);
    if (own.nodeType !== Node.ELEMENT_NODE) return (own.nodeValue = child.nodeValue);
    for (const name of own.getAttributeNames()) {
      // What the user has unfolded stays so.
      if (name !== "open" && !child.hasAttribute(name)) own.removeAttribute(name);
    }
    for (const { name, value } of child.attributes) {
      if (own.getAttribute(name) !== value) own.setAttribute(name, value);
    }
    patch(own, child);
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

// The cell so many rows below and columns to the right, in the same table.
function neighbour(cell, down, right) {
  const box = cell.closest("td, th");
  const row = box?.closest("table").rows[box.parentElement.rowIndex + down];
  return row?.cells[box.cellIndex + right]?.querySelector("input");
}

const STOPS = "input, select, button, summary, a[href], [tabindex]";
// A key that is meant for a cell would delete something at one of these, or choose from it.
const RISKY = `.remove, select, [data-action='["drop"]']`;

// Tab goes through all the cells, then the other controls, and the risky ones last. Someone who
// is typing never reaches those: it takes a Tab from a control at which nothing was typed.
function tab(root, event, isTyping) {
  const all = [...root.querySelectorAll(STOPS)];
  const shown = all.filter((stop) => stop.tabIndex >= 0 && !stop.disabled && stop.checkVisibility());
  const cells = shown.filter((stop) => stop.matches("input"));
  if (!cells.length) return;
  const stops = shown.slice(shown.indexOf(cells[0]));
  const risky = stops.filter((stop) => stop.matches(RISKY));
  const safe = stops.filter((stop) => !cells.includes(stop) && !risky.includes(stop));
  // Where no button lies between the cells and the risky controls, the form itself does.
  const order = [...cells, ...(safe.length ? safe : [root]), ...risky];
  if (!risky.length || !order.includes(event.target)) return;
  const next = order[order.indexOf(event.target) + (event.shiftKey ? -1 : 1)];
  if (next && !(isTyping && risky.includes(next))) {
    event.preventDefault();
    if (next === root) root.tabIndex = -1;
    next.focus();
  } else {
    // Past either end, the browser goes on from that end of the form.
    stops.at(event.shiftKey ? 0 : -1).focus({ preventScroll: true });
  }
}

class Form {
  waiting = [];
  number = 0;
  stroke = 0; // the edits of one stroke are one step of Undo
  typing = null; // the cell whose text is not yet reported
  hasTyped = false; // at the control that has the focus

  constructor(root) {
    this.root = root;
    root.addEventListener("focusin", ({ target }) => {
      this.stroke = performance.timeOrigin + performance.now();
      this.hasTyped = false;
      target.select?.();
    });
    root.addEventListener("focusout", () => this.report());
    root.addEventListener("blur", () => root.removeAttribute("tabindex"));
    root.addEventListener("input", (event) => this.typed(event));
    root.addEventListener("compositionend", (event) => this.typed(event));
    root.addEventListener("keydown", (event) => this.pressed(event));
    root.addEventListener("paste", (event) => this.pasted(event));
    root.addEventListener("click", (event) => this.clicked(event));
  }

  typed({ target, isComposing }) {
    if (target.matches("select")) return this.send([this.edit(target)]);
    clearTimeout(this.timer);
    this.typing = target;
    if (!isComposing) this.timer = setTimeout(() => this.report(), PAUSE);
  }

  pressed(event) {
    if (event.key === "Tab" && !event.isComposing) return tab(this.root, event, this.hasTyped);
    if (event.key.length === 1 && event.key !== " ") this.hasTyped = true;
    // A part of a drawing is no real button, so it gets no click from these keys.
    if (event.target.matches("g[data-action]") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      return this.clicked(event);
    }
    const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!down || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    this.report();
    neighbour(event.target, down, 0)?.focus();
  }

  // The server splits a block. A name may hold spaces, and so may a sum around its signs.
  pasted(event) {
    const cell = event.target;
    const text = event.clipboardData.getData("text").replace(/[\r\n]+$/, "");
    const isSpaced = /[\w%][,;]?\s+-?[\w.]/.test(text) && !/\s[-+*×x]\s/.test(text);
    const isBlock = /[\t\r\n]/.test(text) || (isSpaced && !cell.matches(".name"));
    if (!isBlock || !cell.matches("table input")) return;
    event.preventDefault();
    this.report();
    this.send([{ action: ["paste", text, ...JSON.parse(cell.dataset.action)] }]);
  }

  clicked({ target, detail }) {
    const button = target.closest("[data-action]:not(input, select)");
    // After a removal another row's × lies under the pointer.
    if (!button || (detail > 1 && button.matches(".remove"))) return;
    this.report();
    this.send([{ action: JSON.parse(button.dataset.action), deletes: button.dataset.deletes }]);
  }

  edit(cell) {
    return { action: JSON.parse(cell.dataset.action), text: cell.value, stroke: this.stroke };
  }

  report() {
    const cell = this.typing;
    clearTimeout(this.timer);
    this.typing = null;
    if (cell) this.send([this.edit(cell)]);
  }

  send(edits) {
    for (const edit of edits) {
      this.number = Math.max(this.number + 1, Date.now());
      this.waiting.push({ ...edit, number: this.number });
    }
    this.deliver([...this.waiting]);
  }

  unsent() {
    const edits = this.typing ? [...this.waiting, this.edit(this.typing)] : this.waiting;
    return this.root.isConnected && edits.length > 0 && edits;
  }

  show({ html, confirmed }) {
    this.number = Math.max(this.number, confirmed);
    this.waiting = this.waiting.filter((edit) => edit.number > confirmed);
    if (html !== this.html) {
      const fresh = document.createElement("template");
      fresh.innerHTML = this.html = html;
      patch(this.root, fresh.content);
    }
    if (this.waiting.length) return; // the cells are ahead of the server
    for (const cell of this.root.querySelectorAll("input")) {
      const differs = cell.value.trim() !== cell.defaultValue;
      if (differs && cell !== this.typing) cell.value = cell.defaultValue;
    }
    for (const option of this.root.querySelectorAll("option")) {
      option.selected = option.defaultSelected;
    }
  }
}

export default function ({ data, parentElement, setStateValue }) {
  if (isAnotherVisit(data.visit)) return;
  let root = parentElement.querySelector(".bx");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "bx form";
    root.controller = new Form(root);
  }
  const form = root.controller;
  form.deliver = (edits) => setStateValue("edits", edits);
  form.show(data);
  surviveReload(
    `form ${data.key}`,
    () => form.unsent(),
    (edits) => form.send(edits),
  );
}
