// A registry of user input that the server has not confirmed. autosave.js saves it before a reload,
// and replays it afterwards.

window.bayesUnsent ??= { parts: {}, earlier: {} };
const unsent = window.bayesUnsent;

// Registers a component. `collect` returns its unconfirmed input, or a falsy value if there is
// none. `replay` takes that input after a reload, and returns false to be called again later.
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

// Returns whether `visit`, the session's token, differs from the first one that this page saw. It
// does after a server restart, when the new session knows nothing of this page's work.
function isAnotherVisit(visit) {
  unsent.visit ??= visit;
  return visit !== unsent.visit;
}
