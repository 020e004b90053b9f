// Uses unsent.js.
// The client of forms.py. Edits are numbered, and resent until the server confirms them.
const DEBOUNCE = 700; // ms without a key press, after which a cell's text is sent

// Updates the DOM in place, so that the focused cell keeps its caret and on-screen keyboard.
function patch(old, fresh) {
  const children = [...fresh.childNodes];
  children.forEach((child, i) => {
    const existing = old.childNodes[i];
    if (!existing) return old.append(child);
    if (existing.nodeName !== child.nodeName) return existing.replaceWith(child);
    if (existing.nodeType !== Node.ELEMENT_NODE) return (existing.nodeValue = child.nodeValue);
    for (const name of existing.getAttributeNames()) {
      // A details element that the user has opened stays open.
      if (name !== "open" && !child.hasAttribute(name)) existing.removeAttribute(name);
    }
    for (const { name, value } of child.attributes) {
      if (existing.getAttribute(name) !== value) existing.setAttribute(name, value);
    }
    patch(existing, child);
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

// Returns the input that is `down` rows below and `right` columns to the right, in the same table.
function neighbour(cell, down, right) {
  const box = cell.closest("td, th");
  const row = box?.closest("table").rows[box.parentElement.rowIndex + down];
  return row?.cells[box.cellIndex + right]?.querySelector("input");
}

const TAB_STOPS = "input, select, button, summary, a[href], [tabindex]";
// Controls at which a key press meant for a cell would delete something or change a choice.
const DESTRUCTIVE = `.remove, select, [data-action='["drop"]']`;

// Moves the focus on Tab: through the cells, then the other controls, and the destructive ones
// last. To protect someone who types ahead, only a Tab from a control where nothing was typed
// reaches a destructive one.
function tab(root, event, isTyping) {
  const all = [...root.querySelectorAll(TAB_STOPS)];
  const shown = all.filter((stop) => stop.tabIndex >= 0 && !stop.disabled && stop.checkVisibility());
  const cells = shown.filter((stop) => stop.matches("input"));
  if (!cells.length) return;
  const stops = shown.slice(shown.indexOf(cells[0]));
  const destructive = stops.filter((stop) => stop.matches(DESTRUCTIVE));
  const safe = stops.filter((stop) => !cells.includes(stop) && !destructive.includes(stop));
  // If no safe control follows the cells, the form itself is the stop between.
  const between = safe.length || !destructive.length ? safe : [root];
  const order = [...cells, ...between, ...destructive];
  if (!order.includes(event.target)) return;
  const next = order[order.indexOf(event.target) + (event.shiftKey ? -1 : 1)];
  if (next && !(isTyping && destructive.includes(next))) {
    event.preventDefault();
    if (next === root) root.tabIndex = -1;
    next.focus();
  } else {
    // Focus the form's first or last control, so that the browser's own Tab leaves the form.
    stops.at(event.shiftKey ? 0 : -1).focus({ preventScroll: true });
  }
}

class Form {
  pending = []; // edits that the server has not confirmed
  number = 0;
  stroke = 0; // identifies one visit to a cell, whose edits are one step of Undo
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
    if (!isComposing) this.timer = setTimeout(() => this.report(), DEBOUNCE);
  }

  pressed(event) {
    if (event.key === "Tab" && !event.isComposing) return tab(this.root, event, this.hasTyped);
    if (event.key.length === 1 && event.key !== " ") this.hasTyped = true;
    // An SVG group is not a real button, so these keys do not click it by themselves.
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

  // Sends a pasted block of cells to the server, which splits it. Spaces separate cells, except in
  // a name and around the operators of an expression.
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
    // Ignore the second click of a double-click, which lands on the next row's ×.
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
      this.pending.push({ ...edit, number: this.number });
    }
    this.deliver([...this.pending]);
  }

  unsent() {
    const edits = this.typing ? [...this.pending, this.edit(this.typing)] : this.pending;
    return this.root.isConnected && edits.length > 0 && edits;
  }

  show({ html, confirmed }) {
    this.number = Math.max(this.number, confirmed);
    this.pending = this.pending.filter((edit) => edit.number > confirmed);
    if (html !== this.html) {
      const fresh = document.createElement("template");
      fresh.innerHTML = this.html = html;
      patch(this.root, fresh.content);
    }
    if (this.pending.length) return; // the cells hold newer text than the server has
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
