// Uses unsent.js.
// The table editor. It shows one page of the server's table, with unconfirmed edits applied on top.

// The log of edits is global, so that an edit survives a switch to another page.
window.bayesEdits ??= { pending: [], count: 0 };
const log = window.bayesEdits;

function isPending(...verbs) {
  return log.pending.some(({ action }) => verbs.includes(action[0]));
}

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Sets a cell's saved text, without overwriting what the user is typing in it.
function show(input, text) {
  const typing = input === document.activeElement && input.value !== input.saved;
  if (!typing && input.value !== text) input.value = text;
  input.saved = text;
  input.parentElement.dataset.text = text; // the style sheet sizes the column by this
}

class Grid {
  constructor(parent) {
    this.head = make("tr");
    this.body = make("tbody");
    this.pager = make("div", { className: "pager" });
    const table = make("table", {}, make("thead", {}, this.head), this.body);
    this.sheet = make("div", { className: "sheet" }, table);
    this.cues = [-1, 1].map((side) => {
      return make("button", { hidden: true, onclick: () => this.scrollColumns(side) });
    });
    const cues = make("div", { className: "more-columns" }, ...this.cues);
    this.root = make("div", { className: "bx grid" }, cues, this.sheet, this.pager);
    parent.append(this.root);
    this.sheet.addEventListener("scroll", () => this.drawCues());
    const resizes = new ResizeObserver(() => this.drawCues());
    resizes.observe(this.sheet);
    resizes.observe(table);
    table.addEventListener("pointerdown", () => {
      this.tabStartColumn = undefined;
      this.leaving = false;
    });
    const onCell = (type, handler) => {
      table.addEventListener(type, (event) => {
        if (event.target.matches("input")) handler(event.target, event);
      });
    };
    onCell("focusin", (input) => input.select());
    onCell("input", (input) => {
      this.leaving = false;
      this.lastEdited = input;
    });
    onCell("focusout", (input, event) => this.leave(input, event));
    onCell("keydown", (input, event) => this.key(input, event));
    onCell("paste", (input, event) => this.paste(input, event));
  }

  receive(data, report) {
    const isFirstData = !this.data;
    const shape = [data.table, data.left, data.columns.length, data.words.row].join();
    const added = isPending("add column");
    const names = this.data?.columns.map((column) => column.name);
    if (data.table !== this.data?.table) this.newRow = 0;
    this.newRow = Math.max(this.newRow, data.nextRow);
    this.data = data;
    this.report = report;
    log.count = Math.max(log.count, data.done);
    log.pending = log.pending.filter(
      (edit) => edit.number > data.done && edit.table === data.table,
    );
    if (shape !== this.shape) this.build(shape);
    this.draw();
    if (data.pointing && data.pointing !== this.pointing) this.showPointedCell();
    this.pointing = data.pointing;
    if (added && names) {
      const headers = this.inputs().filter((input) => input.row === null);
      const newHeader = headers.find((input) => !names.includes(input.value));
      newHeader?.focus();
    }
    if (isFirstData && log.pending.length) report([...log.pending]);
    surviveReload("edits", () => this.unsentEdits(), (edits) => this.replay(edits));
  }

  showPointedCell() {
    const cell = this.body.querySelector(".pointed");
    cell?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  // Returns the edges between which columns are not covered by the row numbers or the class.
  openSpan() {
    const pinned = this.head.querySelector(".class:nth-last-child(2)") ?? this.head.lastChild;
    const left = this.head.firstChild.getBoundingClientRect().right;
    return { left, right: pinned.getBoundingClientRect().left, pinned };
  }

  // Returns the headers that are cut off or hidden on the left, and those on the right.
  hiddenColumns() {
    const { left, right, pinned } = this.openSpan();
    const headers = [...this.head.querySelectorAll("th")].filter((header) => header !== pinned);
    const slack = 4; // pixels of padding, which may be covered
    return [
      headers.filter((header) => header.getBoundingClientRect().left < left - slack),
      headers.filter((header) => header.getBoundingClientRect().right > right + slack),
    ];
  }

  drawCues() {
    if (!this.head.firstChild) return;
    this.hiddenColumns().forEach(({ length }, side) => {
      const text = this.data.words.more.replace("#", length);
      this.cues[side].hidden = length === 0;
      this.cues[side].textContent = side ? `${text} →` : `← ${text}`;
    });
  }

  // Scrolls until the nearest hidden column on one side is at the other edge.
  scrollColumns(side) {
    const { left, right } = this.openSpan();
    const [before, after] = this.hiddenColumns();
    const box = (side < 0 ? before.at(-1) : after[0]).getBoundingClientRect();
    const distance = side < 0 ? right - box.right : box.left - left;
    // A column that is wider than the span is passed a span at a time.
    this.sheet.scrollLeft += side * (distance > 4 ? distance : right - left);
  }

  unsentEdits() {
    if (this.lastEdited) this.commit(this.lastEdited);
    return log.pending.length > 0 && log.pending;
  }

  replay(edits) {
    if (edits[0].table !== this.data.table) return false;
    for (const edit of edits) {
      log.count += 1;
      log.pending.push({ ...edit, number: log.count, replayed: true });
    }
    this.report([...log.pending]);
  }

  // Returns the position of an action's row after all earlier edits, or null if it has no row.
  positionOf([verb, row]) {
    const onRow = ["write", "paste", "delete", "ask"].includes(verb) && row !== null;
    const at = onRow ? this.rows().findIndex(({ id }) => id === row) : -1;
    return at < 0 ? null : this.data.top + at;
  }

  send(...action) {
    log.count += 1;
    const position = this.positionOf(action);
    log.pending.push({ number: log.count, table: this.data.table, action, position });
    const report = this.outside ? log.reportOutside : this.report;
    report([...log.pending]);
    this.draw();
  }

  button(text, title, ...action) {
    const onclick = (event) => {
      // The second click of a double-click would land on the row or column that has moved up.
      if (event.detail < 2 || action[0] === "look") this.send(...action);
    };
    return make("button", { title, ariaLabel: title, onclick }, text);
  }

  cell(row, column) {
    const input = make("input", { size: 1, autocomplete: "off", autocapitalize: "off" });
    Object.assign(input, { row, column, saved: "", spellcheck: false });
    return make("label", {}, input);
  }

  build(shape) {
    const { columns, left, kinds, words } = this.data;
    const hasFocus = this.root.contains(document.activeElement);
    const { row, column } = hasFocus ? document.activeElement : {};
    this.shape = shape;
    this.building = true; // so that a removed cell's blur does not count as an edit
    this.body.replaceChildren();
    const headers = columns.map((_, j) => {
      const options = Object.entries(kinds).map(([value, text]) => new Option(text, value));
      const kind = make("select", {}, ...options);
      kind.onchange = () => this.send("kind", left + j, kind.value);
      const drop = this.button("×", words.drop, "drop", left + j);
      const name = make("div", {}, this.cell(null, left + j), drop);
      return make("th", { scope: "col" }, name, kind);
    });
    const add = make("td", {}, this.button("+", words.add, "add column"));
    this.head.replaceChildren(make("td"), ...headers, add);
    this.building = false;
    this.draw();
    this.drawCues();
    const sameCell = this.inputs().find((input) => input.row === row && input.column === column);
    sameCell?.focus();
  }

  inputs() {
    return [...this.root.querySelectorAll("table input")];
  }

  // Returns the visible rows as they will be once the server has applied the pending edits.
  rows() {
    const { rows, left, top, size, columns } = this.data;
    const empty = (id) => ({ id, cells: columns.map(() => ""), mark: "" });
    const optimistic = log.pending.filter((edit) => !edit.replayed);
    const byId = new Map(rows.map((row) => [row.id, { ...row, cells: [...row.cells] }]));
    for (const [verb, id, column, text] of optimistic.map((edit) => edit.action)) {
      if (verb === "delete") byId.delete(id);
      if (verb !== "write") continue;
      if (!byId.has(id)) byId.set(id, empty(id));
      byId.get(id).cells[column - left] = text;
      this.newRow = Math.max(this.newRow, id + 1);
    }
    const atEnd = top + rows.length === size[0];
    const shown = [...byId.values()];
    if (atEnd) shown.push({ ...empty(this.newRow), isNew: true });
    return shown;
  }

  draw() {
    const { columns, words, markColour, top } = this.data;
    this.root.classList.toggle("typed", this.data.typed);
    this.root.style.setProperty("--class", markColour ?? "gray");
    // Block input while a column is added or dropped, since our positions differ from the server's.
    this.root.inert = isPending("drop", "add column");
    columns.forEach((column, j) => {
      const header = this.head.cells[j + 1];
      const [name, kind] = header.querySelectorAll("input, select");
      header.className = column.kind;
      name.ariaLabel = `${words.name} ${j + 1}`;
      if (!isPending("rename", "kind")) {
        show(name, column.name);
        kind.value = column.kind;
      }
      kind.ariaLabel = `${words.kind} ${column.name}`;
      kind.title = column.reason;
      kind.disabled = column.kind === "class";
    });

    const rows = this.rows();
    const wanted = new Set(rows.map((row) => row.id));
    this.building = true;
    for (const line of [...this.body.rows]) {
      if (!wanted.has(line.rowId)) line.remove();
    }
    this.building = false;
    rows.forEach((row, i) => {
      if (this.body.rows[i]?.rowId !== row.id) {
        const existing = [...this.body.rows].find((line) => line.rowId === row.id);
        this.body.insertBefore(existing ?? this.line(row.id), this.body.rows[i] ?? null);
      }
      this.drawRow(this.body.rows[i], row, top + i + 1);
    });
    this.drawPager();
  }

  line(id) {
    const { columns, left, words } = this.data;
    const ask = this.button("", words.ask, "ask", id);
    const cells = columns.map((_, j) => make("td", {}, this.cell(id, left + j)));
    const remove = make("td", {}, this.button("×", words.delete, "delete", id));
    return make("tr", { rowId: id }, make("th", { scope: "row" }, ask), ...cells, remove);
  }

  drawRow(line, row, number) {
    const { columns, words } = this.data;
    // Skip an unchanged row, which the browser would otherwise restyle and repaint.
    const state = JSON.stringify([row, number, columns]);
    if (line.state === state) return;
    line.state = state;
    const [glyph, colour] = row.class ?? ["", ""];
    line.className = row.isNew ? "new" : row.mark;
    const ask = line.cells[0].firstChild;
    const classMark = make("span", { style: `color:${colour}` }, glyph);
    ask.replaceChildren(row.isNew ? "+" : number, classMark);
    ask.disabled = Boolean(row.isNew);
    const rowName = row.isNew ? words.new : `${words.row} ${number}`;
    line.querySelectorAll("input").forEach((input, j) => {
      input.ariaLabel = `${columns[j].name}, ${rowName}`;
      input.ariaInvalid = row.wrong?.includes(j) ? "true" : null;
      line.cells[j + 1].className = `${columns[j].kind} ${columns[j].marked ? "marked" : ""}`;
      line.cells[j + 1].classList.toggle("pointed", Boolean(row.pointed?.includes(j)));
      show(input, row.cells[j]);
    });
  }

  drawPager() {
    const { top, left, size, words } = this.data;
    const place = [top, left, ...size, words.row].join();
    if (place === this.place) return;
    this.place = place;
    const rows = this.axisPager(0, words.rows, top, (at) => this.send("look", at, left));
    const columns = this.axisPager(1, words.columns, left, (at) => this.send("look", top, at));
    this.pager.replaceChildren(rows, columns);
    if (top !== this.top) this.sheet.scrollTop = 0;
    this.top = top;
  }

  // Returns the paging controls for one axis, or nothing if everything is in view.
  axisPager(axis, name, first, look) {
    const { words } = this.data;
    const total = this.data.size[axis];
    const step = this.data.window[axis];
    if (total <= step && first === 0) return "";
    const furthest = total - Math.ceil(step / 2);
    const button = (text, title, to, disabled) => {
      const onclick = () => look(Math.max(0, Math.min(to, furthest)));
      return make("button", { title, ariaLabel: title, onclick, disabled }, text);
    };
    const atEnd = first + step >= total;
    const buttons = [
      button("‹", words.previous, first - step, first === 0),
      button("›", words.next, first + step, atEnd),
      button("»", words.last, total, atEnd),
    ];
    const from = make("input", { type: "number", min: 1, value: first + 1, ariaLabel: name });
    from.onchange = () => look(Math.max(0, Math.floor(from.value) - 1));
    const last = Math.min(first + step, total);
    return make("div", {}, name, from, `– ${last} / ${total}`, ...buttons);
  }

  leave(input, { relatedTarget }) {
    this.outside = !this.root.contains(relatedTarget);
    this.commit(input);
    this.outside = false;
  }

  commit(input) {
    if (this.building || input.value === input.saved) return;
    const { row, column, value } = input;
    input.saved = value;
    input.closest("tr").state = null;
    // Adding a row to a full page scrolls on by half a page, so that typing can continue.
    const full = row === this.newRow && this.body.rows.length > this.data.window[0];
    if (row === null) this.send("rename", column, value);
    else this.send("write", row, column, value);
    const halfPage = Math.floor(this.data.window[0] / 2);
    if (full) this.send("look", this.data.top + halfPage, this.data.left);
  }

  key(input, event) {
    if (event.isComposing || event.keyCode === 229) return; // the key belongs to an input method
    const width = this.data.columns.length;
    const whole = input.selectionEnd - input.selectionStart === input.value.length;
    const step = {
      Enter: event.shiftKey ? -width : width,
      Tab: event.shiftKey ? -1 : 1,
      ArrowDown: width,
      ArrowUp: -width,
      ArrowRight: whole || input.selectionStart === input.value.length ? 1 : 0,
      ArrowLeft: whole || input.selectionEnd === 0 ? -1 : 0,
    }[event.key];
    const plainTab = event.key === "Tab" && this.leaving;
    const hasTyping = input.value !== input.saved;
    const historyStep = window.bayesAutosave?.stepFor(event);
    if (step && !plainTab) {
      this.commit(input);
      const inputs = this.inputs();
      // As in a spreadsheet, Enter after a run of Tabs returns to where the run began.
      const tabStartColumn = this.tabStartColumn ?? input.column;
      const returns = event.key === "Enter" && !event.shiftKey;
      const back = returns ? tabStartColumn - input.column : 0;
      const next = inputs[inputs.indexOf(input) + step + back];
      const runs = event.key === "Tab" && next?.row === input.row;
      this.tabStartColumn = runs ? tabStartColumn : undefined;
      next?.focus();
      if (next) event.preventDefault();
      // After the last cell, focus its row's ×, so that the browser's own Tab continues from there.
      else if (event.key === "Tab" && step > 0) input.closest("tr").lastChild.firstChild.focus();
    } else if (event.key === "Escape") {
      input.value = input.saved;
      input.select();
    } else if (historyStep && input.value === input.saved) {
      event.preventDefault();
      this.send(historyStep);
    }
    // After Escape in an unchanged cell, Tab goes to the buttons and lists instead of the next
    // cell.
    if (event.key === "Escape") this.leaving = !hasTyping;
    else if (event.key !== "Tab" && event.key !== "Shift") this.leaving = false;
  }

  paste(input, event) {
    const text = event.clipboardData.getData("text/plain");
    const trimmed = text.replace(/\r?\n$/, "");
    const severalCells = /[\t\r\n]/.test(trimmed);
    if (!severalCells) return;
    event.preventDefault();
    input.value = input.saved;
    this.send("paste", input.row, input.column, text);
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const report = (edits) => setStateValue("edits", edits);
  if (data && isAnotherVisit(data.visit)) return;
  if (data) {
    parentElement.grid ??= new Grid(parentElement);
    parentElement.grid.receive(data, report);
  } else {
    // The hidden second instance, outside the fragment. See `tools` in editor.py.
    log.reportOutside = report;
  }
}
