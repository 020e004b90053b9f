// One tab's memory: the record that a reload brings back, and the entries that it has written.

const TAB = "bayes-tab";

function randomName() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function workOf(record) {
  return `${record.origin} ${record.table}`;
}

class Tab {
  // `written` holds, for each piece of work, its key in the list and the revision last seen there.
  memory = { written: {} };

  recall() {
    const memory = JSON.parse(sessionStorage.getItem(TAB));
    if (memory?.time > Number(localStorage.getItem(FORGOTTEN))) this.memory = memory;
  }

  remember(changes) {
    Object.assign(this.memory, changes, { time: Date.now() });
    sessionStorage.setItem(TAB, JSON.stringify(this.memory));
  }

  forget() {
    sessionStorage.removeItem(TAB);
  }

  // The key of a work's entry, unless another tab has written there since this one did.
  keyOf(record) {
    const { key, revision } = this.memory.written[workOf(record)] ?? {};
    return key && readEntry(key)?.revision === revision ? key : null;
  }

  adopt(work, { key, revision }) {
    this.memory.written[work] = { key, revision };
  }

  keep(record, address, done) {
    const last = this.memory.record;
    if (last && last.origin === record.origin && last.table !== record.table) this.retire(last);
    this.remember({ record, address, done });
    const { courses, ...lesson } = record;
    for (const course of courses) this.listCourse(course, last);
    const key = this.keyOf(record);
    if (record.listed) this.list(lesson, key ?? randomName());
    else if (key) removeEntry(key);
  }

  // Only a change is written, so a tab that lies idle never overwrites what another has done.
  listCourse({ key, listed, ...record }, last) {
    const isUnchanged = last?.courses?.some(({ text }) => text === record.text);
    if (listed && !isUnchanged) writeEntry(key, { record, whole: true, time: Date.now() });
  }

  list(record, key) {
    const old = readEntry(key);
    if (old?.whole && old.record.text === record.text) return;
    // A link that is opened twice is listed once.
    const lessonOf = ({ text }) => JSON.stringify(JSON.parse(text).lesson);
    const twins = old ? [] : listedEntries().filter((e) => lessonOf(e.record) === lessonOf(record));
    for (const twin of twins) removeEntry(twin.key);
    const revision = randomName();
    writeEntry(key, { record, revision, whole: !record.touring, time: Date.now() });
    this.adopt(workOf(record), { key, revision });
    this.remember({});
  }

  // The rest of a lesson has gone on with the next table, so only the table is still worth a place.
  retire(record) {
    const key = this.keyOf(record);
    if (key && record.label.own_table) writeEntry(key, { ...readEntry(key), whole: false });
    else if (key) removeEntry(key);
  }

  // The entries to offer: not the work on show, and not tables that the server still has.
  others(known) {
    const current = this.memory.record;
    const isOurs = ({ key, record }) => this.keyOf(record) === key;
    const offered = ({ record }) => known.includes(record.table) || workOf(record) === workOf(current);
    return listedEntries().filter((entry) => !(current && isOurs(entry) && offered(entry)));
  }
}
