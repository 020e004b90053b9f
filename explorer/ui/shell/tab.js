// One tab's memory: the record that a reload brings back, and the entries that it has written.

const TAB = "bayes-tab";

function randomName() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function workOf(record) {
  return `${record.origin} ${record.table}`;
}

// Makes a record for each of a lesson's models, by its id: a lesson that holds only that model.
function itemRecords(record) {
  if (!Object.keys(record?.items ?? {}).length) return new Map();
  const whole = JSON.parse(record.text);
  const { version, work } = (whole.tour?.own ?? whole).lesson;
  const recordOf = (item) => ({
    origin: "item",
    table: item.id,
    label: record.items[item.id],
    changed: item.changed,
    text: JSON.stringify({ version, work: [item] }),
  });
  return new Map(work.map((item) => [item.id, recordOf(item)]));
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
    const { courses, items, ...lesson } = record;
    this.listItems(record, last);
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

  // Each model is listed by itself. One that has gone from this same lesson was deleted.
  listItems(record, last) {
    const [now, before] = [itemRecords(record), itemRecords(last)];
    for (const [id, item] of now) {
      if (item.text !== before.get(id)?.text) this.listItem(item);
    }
    for (const [id, item] of before) {
      const key = !now.has(id) && last.origin === record.origin && this.keyOf(item);
      if (key) removeEntry(key);
    }
  }

  listItem(record) {
    const known = this.keyOf(record);
    const isTwin = ({ key, record: other }) =>
      this.keyOf(other) !== key &&
      other.label.kind === record.label.kind &&
      other.label.checksum === record.label.checksum;
    const twins = known ? [] : listedEntries().filter(isTwin);
    // The same model, opened by its link again, does not replace the one that the user named.
    for (const twin of twins) {
      if (!twin.record.label.name || twin.record.label.name === record.label.name) removeEntry(twin.key);
    }
    this.write(record, known ?? randomName(), { time: record.changed || Date.now() });
  }

  write(record, key, more) {
    const revision = randomName();
    writeEntry(key, { record, revision, ...more });
    this.adopt(workOf(record), { key, revision });
    this.remember({});
  }

  // Renames an entry or, given null, deletes it. A table of this visit is known by its token.
  rename(keyOrToken, name) {
    for (const { key, ...entry } of listedEntries()) {
      const { record } = entry;
      if (key !== keyOrToken && !(record.table === keyOrToken && this.keyOf(record) === key)) continue;
      if (name === null) removeEntry(key);
      else writeEntry(key, { ...entry, record: { ...record, label: { ...record.label, name } } });
    }
  }

  list(record, key) {
    const old = readEntry(key);
    if (old?.whole && old.record.text === record.text) return;
    // A link that is opened twice is listed once.
    const lessonOf = ({ text }) => JSON.stringify({ ...JSON.parse(text).lesson, work: null });
    const twins = old ? [] : listedEntries().filter((e) => lessonOf(e.record) === lessonOf(record));
    for (const twin of twins) removeEntry(twin.key);
    this.write(record, key, { whole: !record.touring, time: Date.now() });
  }

  // The rest of a lesson has gone on with the next table, so only the table is still worth a place.
  retire(record) {
    const key = this.keyOf(record);
    if (key && record.label.own_table) writeEntry(key, { ...readEntry(key), whole: false });
    else if (key) removeEntry(key);
  }

  // The entries that the server does not have already, in its lesson or its history.
  others(known) {
    const current = this.memory.record;
    const isOurs = ({ key, record }) => this.keyOf(record) === key;
    const offered = ({ record }) =>
      known.includes(record.table) || record.table in (current.items ?? {}) || workOf(record) === workOf(current);
    return listedEntries().filter((entry) => !(current && isOurs(entry) && offered(entry)));
  }
}
