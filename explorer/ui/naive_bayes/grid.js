// The table editor: a window of the server's table, with our unconfirmed edits laid over it.

// On the window, so that an edit outlives a switch to another page.
const log = (window.bayesEdits ??= { pending: [], count: 0 });

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A cell that is being typed in keeps what was typed.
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
    this.root = make("div", { className: "bx grid" }, make("div", { className: "sheet" }, table));
    this.root.append(this.pager);
    parent.append(this.root);
    const onCell = (handler) => (event) => event.target.matches("input") && handler(event.target, event);
    table.addEventListener("pointerdown", () => (this.runStart = undefined));
    table.addEventListener("focusin", onCell((input) => input.select()));
    table.addEventListener("focusout", onCell((input, event) => this.leave(input, event)));
    table.addEventListener("keydown", onCell((input, event) => this.key(input, event)));
    table.addEventListener("paste", onCell((input, event) => this.paste(input, event)));
  }

  receive(data, report) {
    const returning = !this.data;
    const shape = [data.table, data.left, data.columns.length, data.words.row].join();
    const added = log.pending.some(({ action }) => action[0] === "add column");
    const names = this.data?.columns.map((column) => column.name);
    if (data.table !== this.data?.table) this.newRow = 0;
    Object.assign(this, { data, report, newRow: Math.max(this.newRow, data.nextRow) });
    log.count = Math.max(log.count, data.done);
    log.pending = log.pending.filter((edit) => edit.number > data.done && edit.table === data.table);
    if (shape !== this.shape) this.build(shape);
    this.draw();
    if (added && names) this.inputs().find((input) => input.row === null && !names.includes(input.value))?.focus();
    if (returning && log.pending.length) report([...log.pending]);
  }

  send(...action) {
    log.pending.push({ number: ++log.count, table: this.data.table, action });
    (this.outside ? log.reportOutside : this.report)([...log.pending]);
    this.draw();
  }

  button(text, title, ...action) {
    const onclick = () => this.send(...action);
    return make("button", { title, ariaLabel: title, onclick }, text);
  }

  cell(row, column) {
    const input = make("input", { size: 1, autocomplete: "off", autocapitalize: "off" });
    Object.assign(input, { row, column, saved: "", spellcheck: false });
    return make("label", {}, input);
  }

  build(shape) {
    const { columns, left, kinds, words } = this.data;
    const { row, column } = this.root.contains(document.activeElement) ? document.activeElement : {};
    this.shape = shape;
    this.building = true; // a removed cell loses the focus, which is no edit
    this.body.replaceChildren();
    const headers = columns.map((_, j) => {
      const options = Object.entries(kinds).map(([value, text]) => new Option(text, value));
      const kind = make("select", { ariaLabel: words.kind }, ...options);
      kind.onchange = () => this.send("kind", left + j, kind.value);
      const drop = this.button("×", words.drop, "drop", left + j);
      const name = make("div", {}, this.cell(null, left + j), drop);
      return make("th", { scope: "col" }, name, kind);
    });
    const add = make("td", {}, this.button("+", words.add, "add column"));
    this.head.replaceChildren(make("td"), ...headers, add);
    this.building = false;
    this.draw();
    this.inputs().find((input) => input.row === row && input.column === column)?.focus();
  }

  inputs() {
    return [...this.root.querySelectorAll("table input")];
  }

  // The server's rows, as they will be once it has seen our edits.
  rows() {
    const { rows, left, top, size, columns } = this.data;
    const empty = (id) => ({ id, cells: columns.map(() => ""), mark: "" });
    const byId = new Map(rows.map((row) => [row.id, { ...row, cells: [...row.cells] }]));
    for (const [verb, id, column, text] of log.pending.map((edit) => edit.action)) {
      if (verb === "delete") byId.delete(id);
      if (verb !== "write") continue;
      if (!byId.has(id)) byId.set(id, empty(id));
      byId.get(id).cells[column - left] = text;
      this.newRow = Math.max(this.newRow, id + 1);
    }
    const atEnd = top + rows.length === size[0];
    return [...byId.values(), ...(atEnd ? [{ ...empty(this.newRow), isNew: true }] : [])];
  }

  draw() {
    const { columns, words, markColour, top } = this.data;
    this.root.classList.toggle("typed", this.data.typed);
    this.root.style.setProperty("--class", markColour ?? "gray");
    // Until the server has dropped a column, positions mean different things here and there.
    this.root.inert = log.pending.some(({ action }) => ["drop", "add column"].includes(action[0]));
    columns.forEach((column, j) => {
      const header = this.head.cells[j + 1];
      const [name, kind] = header.querySelectorAll("input, select");
      header.className = column.kind;
      name.ariaLabel = `${words.name} ${j + 1}`;
      if (!log.pending.some(({ action }) => ["rename", "kind"].includes(action[0]))) {
        show(name, column.name);
        kind.value = column.kind;
      }
      kind.title = column.reason;
      kind.disabled = column.kind === "class";
    });

    const rows = this.rows();
    const wanted = new Set(rows.map((row) => row.id));
    this.building = true;
    for (const line of [...this.body.rows]) if (!wanted.has(line.rowId)) line.remove();
    this.building = false;
    rows.forEach((row, i) => {
      if (this.body.rows[i]?.rowId !== row.id) {
        const line = [...this.body.rows].find((line) => line.rowId === row.id) ?? this.line(row.id);
        this.body.insertBefore(line, this.body.rows[i] ?? null);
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
    // Touching a row that is as it was would have the browser style and paint it again.
    const state = JSON.stringify([row, number, columns]);
    if (line.state === state) return;
    line.state = state;
    const [glyph, colour] = row.class ?? ["", ""];
    line.className = row.isNew ? "new" : row.mark;
    const ask = line.cells[0].firstChild;
    ask.replaceChildren(row.isNew ? "+" : number, make("span", { style: `color:${colour}` }, glyph));
    ask.disabled = Boolean(row.isNew);
    line.querySelectorAll("input").forEach((input, j) => {
      input.ariaLabel = `${columns[j].name}, ${row.isNew ? words.new : `${words.row} ${number}`}`;
      line.cells[j + 1].className = `${columns[j].kind} ${columns[j].marked ? "marked" : ""}`;
      show(input, row.cells[j]);
    });
  }

  drawPager() {
    const { top, left, size, window: span, words } = this.data;
    const place = [top, left, ...size, words.row].join();
    if (place === this.place) return;
    this.place = place;
    const pagers = [words.rows, words.columns].map((word, axis) => {
      const [first, total, step] = [[top, left][axis], size[axis], span[axis]];
      if (total <= step && !first) return "";
      const go = (text, title, to) => {
        const at = Math.max(0, Math.min(to, total - Math.ceil(step / 2)));
        const button = this.button(text, title, "look", ...(axis ? [top, at] : [at, left]));
        return Object.assign(button, { disabled: to > first ? first + step >= total : !first });
      };
      const from = make("input", { type: "number", min: 1, value: first + 1, ariaLabel: word });
      from.onchange = () => {
        const at = Math.max(0, Math.floor(from.value) - 1);
        this.send("look", ...(axis ? [top, at] : [at, left]));
      };
      const rest = `– ${Math.min(first + step, total)} / ${total}`;
      const steps = [go("‹", words.previous, first - step), go("›", words.next, first + step)];
      return make("div", {}, word, from, rest, ...steps, go("»", words.last, total));
    });
    this.pager.replaceChildren(...pagers);
    this.root.firstChild.scrollTop = top === this.top ? this.root.firstChild.scrollTop : 0;
    this.top = top;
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
    // The page turns with a row added at its foot, so that typing can go on.
    const full = row === this.newRow && this.body.rows.length > this.data.window[0];
    this.send(...(row === null ? ["rename", column, value] : ["write", row, column, value]));
    if (full) this.send("look", this.data.top + (this.data.window[0] >> 1), this.data.left);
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
    if (step && !(event.key === "Tab" && (input.row === null || this.leaving))) {
      this.commit(input);
      const inputs = this.inputs();
      // As in a spreadsheet, Enter after a run of Tabs returns to where the run began.
      const back = step === width ? (this.runStart ?? input.column) - input.column : 0;
      const next = inputs[inputs.indexOf(input) + step + (event.key === "Enter" ? back : 0)];
      const runs = event.key === "Tab" && next?.row === input.row;
      this.runStart = runs ? (this.runStart ?? input.column) : undefined;
      next?.focus();
      if (next) event.preventDefault();
    } else if (event.key === "Escape") {
      input.value = input.saved;
      input.select();
    } else if (event.key === "z" && (event.ctrlKey || event.metaKey) && input.value === input.saved) {
      event.preventDefault();
      this.send("undo");
    }
    // After Escape, Tab goes to the row's buttons and not to the next cell.
    if (event.key !== "Shift") this.leaving = event.key === "Escape" || (this.leaving && event.key === "Tab");
  }

  paste(input, event) {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\r\n]/.test(text.replace(/\r?\n$/, ""))) return;
    event.preventDefault();
    input.value = input.saved;
    this.send("paste", input.row, input.column, text);
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const report = (edits) => setStateValue("edits", edits);
  if (data) (parentElement.grid ??= new Grid(parentElement)).receive(data, report);
  else log.reportOutside = report;
}
