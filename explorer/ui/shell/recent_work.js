// The browser's storage: a list of records that all tabs share, and the larger tables they name.

const LIST = "bayes-work:";
const FORGOTTEN = "bayes-forgotten";
const DAY = 24 * 60 * 60 * 1000;

function readEntry(key) {
  return JSON.parse(localStorage.getItem(LIST + key));
}

function writeEntry(key, entry) {
  askToPersist();
  localStorage.setItem(LIST + key, JSON.stringify(entry));
}

function removeEntry(key) {
  localStorage.removeItem(LIST + key);
}

// The newest first.
function listedEntries() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(LIST));
  const keys = names.map((name) => name.slice(LIST.length));
  return keys.map((key) => ({ key, ...readEntry(key) })).sort((a, b) => b.time - a.time);
}

// Unless it is asked not to, a browser may clear a site's storage. Firefox asks its user in turn.
function askToPersist() {
  window.bayesPersisting ??= navigator.storage?.persist?.().catch(() => false);
}

// Tables go to IndexedDB, which has the room. Records go to localStorage, which writes at once.
function inTables(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("bayes-tables");
    opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("tables", mode);
      const request = act(transaction.objectStore("tables"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

async function storeBase(name, path) {
  if (await inTables("readonly", (tables) => tables.count(name))) return;
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) return false; // it is asked for again with the next change
  const base = { name, text: await response.blob(), time: Date.now() };
  await inTables("readwrite", (tables) => tables.put(base, name));
}

// The server says so if one of them does not arrive.
async function sendBases(record, inbox) {
  for (const name of Object.keys(record.bases)) {
    const base = await inTables("readonly", (tables) => tables.get(name));
    const request = { method: "POST", body: base?.text };
    if (base) await fetch(`${inbox}/${encodeURIComponent(name)}`, request).catch(() => null);
  }
}

// A base that no record names may still be another tab's, so it is given a day.
async function sweep(current) {
  const entries = listedEntries();
  const records = [current, ...entries.map((entry) => entry.record)];
  const named = records.flatMap((record) => Object.keys(record?.bases ?? {}));
  for (const { name, time } of await inTables("readonly", (tables) => tables.getAll())) {
    const stale = !named.includes(name) && time < Date.now() - DAY;
    if (stale) await inTables("readwrite", (tables) => tables.delete(name));
  }
}

async function forgetEverything() {
  for (const { key } of listedEntries()) removeEntry(key);
  localStorage.setItem(FORGOTTEN, Date.now()); // which tells the other tabs
  await inTables("readwrite", (tables) => tables.clear());
}
