// Uses unsent.js, recent_work.js, tab.js, trail.js, undo.js, notices.js.
// The browser's end of autosave.py. It keeps the address bar and the user's work up to date, and
// after a reload hands that work back to the server.

const ADDRESS_PAUSE = 300; // ms; browsers limit how often the address may be replaced

class Autosave {
  tab = new Tab();
  trail = new Trail((to) => this.trigger("travel", to));
  buttons = new HistoryButtons((step) => this.step(step));
  notices = new Notices(() => this.step("undo"));
  stepFor = stepFor;
  phase = "arriving"; // then "restoring" after a reload, then "keeping", and at last "leaving"
  fetching = new Map(); // bases, by name
  failed = false;
  requests = {}; // to rename or delete an entry, which have been carried out
  steps = []; // of Undo and Redo, until the server has taken them

  constructor() {
    addEventListener("pagehide", () => this.stored(() => this.keepUnsent()));
    addEventListener("storage", ({ key }) => key === FORGOTTEN && this.startAfresh());
  }

  get atRest() {
    return this.phase === "keeping" && !this.data.wanted && this.serverHasTheList;
  }

  // Streamlit merges triggers that come close together, so each carries all that are not yet taken.
  step(step) {
    this.steps.push({ step, number: this.state.steps + this.steps.length + 1 });
    this.trigger("step", [...this.steps]);
  }

  mount({ data, parentElement, setTriggerValue }) {
    Object.assign(this, { data, trigger: setTriggerValue });
    this.notices.translate(data.words);
    const shown = [this.buttons.root, this.notices.root];
    if (!parentElement.contains(this.notices.root)) parentElement.append(...shown);
    this.receive(data.state);
    if (this.phase === "arriving") this.arrive();
    else if (this.phase === "keeping") this.answer();
  }

  receive(state) {
    if (this.phase === "leaving") return;
    if (isAnotherVisit(state.visit)) return this.reload();
    if (state.serial < this.state?.serial) return;
    this.state = state;
    this.steps = this.steps.filter(({ number }) => number > state.steps);
    this.buttons.show(state, this.data.words);
    this.notices.showDeletion(state.deletion);
    if (state.forget) return this.forget();
    if (this.phase === "restoring" && state.restored) this.resume();
    if (this.phase === "keeping") this.keep();
  }

  // This tab's own work comes back, unless the user has come by another link.
  async arrive() {
    this.phase = "restoring";
    this.stored(() => this.tab.recall());
    const { record, address, unsent: left = {} } = this.tab.memory;
    const [{ type, name }] = performance.getEntriesByType("navigation");
    const cameBack = type === "reload" || name === location.origin + address;
    this.stored(() => sweep(record));
    if (record && cameBack) {
      this.left = left;
      const courses = record.courses?.map(({ text }) => text);
      return this.report({ purpose: "reload", courses, ...(await this.contentsOf(record)) });
    }
    this.tab.memory = { written: {} };
    this.resume();
    this.keep();
    this.answer();
    if (this.serverHasTheList && (this.state.awaited || this.failed)) this.report({});
  }

  resume() {
    this.phase = "keeping";
    this.notices.restoring.hidden = true;
    unsent.earlier = this.left ?? {};
    replayEarlier();
  }

  keep() {
    const { record, address, done, requests } = this.state;
    this.address = location.pathname + address;
    this.trail.follow(this.state, this.address);
    this.showAddress();
    this.stored(() => this.tab.keep(record, this.address, done));
    for (const [key, name] of Object.entries(requests)) {
      if (this.requests[key] !== name) this.stored(() => this.tab.rename(key, name));
    }
    this.requests = requests;
    for (const [name, path] of Object.entries(record.bases)) {
      if (!this.fetching.has(name)) this.fetching.set(name, this.fetchBase(name, path));
    }
  }

  async fetchBase(name, path) {
    const kept = await this.stored(() => storeBase(name, path));
    if (kept === false) this.fetching.delete(name);
  }

  // Replaced, not pushed, so that Back still leaves the page.
  showAddress() {
    if (this.pause || location.pathname + location.search === this.address) return;
    history.replaceState(history.state, "", this.address);
    this.pause = setTimeout(() => {
      this.pause = null;
      if (this.address.startsWith(`${location.pathname}?`)) this.showAddress();
    }, ADDRESS_PAUSE);
  }

  keepUnsent() {
    if (this.phase !== "keeping") return;
    const left = collectUnsent();
    const { done, record } = this.tab.memory;
    left.edits &&= left.edits.filter((edit) => edit.number > done && edit.table === record.table);
    if (!left.edits?.length) delete left.edits;
    this.tab.remember({ unsent: left });
  }

  // Tells the server of an entry that it has asked for, or of a list that it does not yet have.
  async answer() {
    const { wanted, listed } = this.data;
    const asked = wanted && wanted !== this.wanted;
    this.wanted = wanted;
    if (!wanted) this.notices.restoring.hidden = true;
    if (asked) return this.report({ purpose: "wanted", ...(await this.opened(wanted)) });
    const keys = this.entries().map(({ key }) => key);
    this.serverHasTheList = [...listed].sort().join() === keys.sort().join();
    if (!wanted && !this.serverHasTheList) this.report({});
  }

  async opened(key) {
    const entry = this.stored(() => readEntry(key));
    if (!entry) return {};
    const { record, whole, revision } = entry;
    const origin = whole ? record.origin : this.state.record.origin;
    if (!record.label.kind) this.tab.adopt(workOf({ ...record, origin }), { key, revision });
    return { whole, ...(await this.contentsOf(record)) };
  }

  async contentsOf(record) {
    this.notices.restoring.hidden = !Object.keys(record.bases ?? {}).length;
    await this.stored(() => sendBases(record, this.data.inbox));
    return { text: record.text };
  }

  entries() {
    const others = this.stored(() => this.tab.others(this.data.known)) ?? [];
    return others.map(({ key, record, time }) => ({ key, label: record.label, time }));
  }

  report(more) {
    this.trigger("report", { entries: this.entries(), failed: this.failed, ...more });
  }

  // Storage may be full or switched off. The app then goes on without it, and says so.
  stored(use) {
    const fail = () => {
      if (this.failed) return;
      this.failed = true;
      if (this.phase === "keeping") this.report({});
    };
    try {
      const result = use();
      return result?.catch?.(fail) ?? result;
    } catch {
      fail();
    }
  }

  reload() {
    this.stored(() => this.keepUnsent());
    this.phase = "leaving";
    if (this.address) history.replaceState(history.state, "", this.address);
    location.reload();
  }

  async forget() {
    this.phase = "leaving";
    await this.stored(forgetEverything);
    this.startAfresh();
  }

  startAfresh() {
    this.phase = "leaving";
    this.stored(() => this.tab.forget());
    location.replace(`${location.pathname}?lang=${document.documentElement.lang}`);
  }
}

export default function (component) {
  window.bayesAutosave ??= new Autosave();
  window.bayesAutosave.mount(component);
}
