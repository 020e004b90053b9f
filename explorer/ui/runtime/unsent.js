// What the user has done and the server has not confirmed. autosave.js carries it over a reload.

window.bayesUnsent ??= { parts: {}, earlier: {} };
const unsent = window.bayesUnsent;

// `collect` returns what is unsent, or nothing. `replay` returns false if it must wait.
function surviveReload(name, collect, replay) {
  unsent.parts[name] = { collect, replay };
  replayEarlier();
}

function replayEarlier() {
  for (const [name, value] of Object.entries(unsent.earlier)) {
    const part = unsent.parts[name];
    if (part && part.replay(value) !== false) delete unsent.earlier[name];
  }
}

function collectUnsent() {
  const collected = Object.entries(unsent.parts).map(([name, part]) => [name, part.collect()]);
  return { ...unsent.earlier, ...Object.fromEntries(collected.filter(([, value]) => value)) };
}

// After a restart the server begins a new visit, which knows nothing of this page's work.
function isAnotherVisit(visit) {
  unsent.visit ??= visit;
  return visit !== unsent.visit;
}
