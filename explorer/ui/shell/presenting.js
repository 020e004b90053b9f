// Uses streamlit.js.
// Keyboard shortcuts for presenting. A control keeps the focus after a click, so focus alone does
// not decide who gets a key. The control gets it only if it was reached by Tab or is being typed
// in.

const CLICKER = ["pagedown", "pageup"];
const ARROWS = ["arrowleft", "arrowright"];
const MODIFIERS = ["shift", "control", "alt", "meta", "capslock"];
const FIELD = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
const WITHOUT_ARROWS = "body, a, summary, [type=checkbox], button:not([role], .handle), g";
const TYPING_PAUSE = 4000; // ms without a key, after which a clicked field counts as finished

class Keys {
  queue = []; // key presses that the server has not confirmed
  sent = 0; // the number of the press in transit, or 0
  byTab = false; // whether the focus was last moved by Tab, and not by the pointer
  typingUntil = 0;

  constructor() {
    streamlit.onRunChange(() => {
      if (!streamlit.isIdle()) return;
      this.sent = 0; // the rerun has handled the press, or a page switch has lost it
      this.send();
    });
    addEventListener("pointerdown", (event) => this.pointed(event), true);
    addEventListener("keydown", (event) => this.anchor.isConnected && this.pressed(event), true);
  }

  mount({ data, parentElement, setTriggerValue }) {
    Object.assign(this, { data, anchor: parentElement, trigger: setTriggerValue });
    this.queue = this.queue.filter(({ number }) => number > data.done);
    if (data.done >= this.sent) this.sent = 0;
    this.send();
  }

  // Sends the next press. Its meaning depends on how many steps the page reveals, so it waits for
  // the rerun to end. On a page without steps it does not wait, since Evaluate can take long.
  send() {
    if (!this.queue.length || this.sent || (this.data.reveals && !streamlit.isIdle())) return;
    if (!this.anchor.isConnected) {
      this.queue = []; // presenting has ended
      return;
    }
    this.sent = this.queue[0].number;
    this.trigger("press", this.queue[0]);
  }

  pointed({ target }) {
    this.byTab = false;
    const control = target.closest("label")?.control ?? target;
    this.typingUntil = control.matches(FIELD) ? Infinity : 0;
  }

  pressed(event) {
    const key = event.key?.toLowerCase();
    if (MODIFIERS.includes(key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.isShortcut(key, event)) return this.trackTyping(key);
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return; // holding the clicker down would run through the whole course
    // Blur, so that a field commits its text and a clicked control shows no focus ring.
    if (!this.byTab || event.target.matches(FIELD)) event.target.blur();
    this.queue.push({ key, number: this.data.done + this.queue.length + 1 });
    this.send();
  }

  isShortcut(key, { target, isComposing, keyCode }) {
    if (isComposing || keyCode === 229) return false; // the key belongs to an input method
    if (CLICKER.includes(key)) return true;
    if (key !== "h" && !ARROWS.includes(key)) return false;
    if (target.matches("[role=combobox]")) return !this.byTab && target.ariaExpanded !== "true";
    if (target.matches(FIELD)) return this.data.reveals && performance.now() > this.typingUntil;
    if (!this.byTab) return true;
    return key === "h" ? !target.matches("select") : target.matches(WITHOUT_ARROWS);
  }

  // Enter finishes a field, even though the focus goes on to the cell below.
  trackTyping(key) {
    if (key === "tab") this.byTab = true;
    if (key === "enter" || key === "escape") this.typingUntil = 0;
    else this.typingUntil = this.byTab ? Infinity : performance.now() + TYPING_PAUSE;
  }
}

export default function (component) {
  window.bayesKeys ??= new Keys();
  window.bayesKeys.mount(component);
  const release = ({ target }) => {
    // Blur a list after a choice, or its caret would keep blinking on the projector.
    if (target.closest("[role=option]")) setTimeout(() => document.activeElement.blur(), 100);
  };
  document.addEventListener("pointerup", release, true);
  return () => document.removeEventListener("pointerup", release, true);
}
