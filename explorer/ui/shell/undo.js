// The Undo and Redo buttons and their keys, which are the same on every page.

const ARROW = "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11";
const TEXT_FIELDS = "textarea, input:not([type=range], [type=checkbox], [type=radio], [readonly])";

// Returns "undo", "redo" or null for a key press. With Caps Lock on, the key is "Z".
function stepFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  const letter = key?.toLowerCase();
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey ? "redo" : null;
}

class HistoryButtons {
  constructor(take) {
    this.root = Object.assign(document.createElement("div"), { className: "bx history" });
    this.buttons = ["undo", "redo"].map((step) => {
      const button = this.root.appendChild(document.createElement("button"));
      button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ARROW}"/></svg>`;
      return Object.assign(button, { step, className: step, onclick: () => take(step) });
    });
    document.addEventListener("keydown", (event) => {
      const step = stepFor(event);
      if (!step || event.defaultPrevented || event.target.matches(TEXT_FIELDS)) return;
      event.preventDefault();
      take(step);
    });
  }

  show(state, words) {
    for (const button of this.buttons) {
      button.disabled = !state[button.step];
      button.title = words[button.step];
      button.ariaLabel = words[button.step];
    }
  }
}
