// Uses streamlit.js.
// The presenter's keys. A control keeps the focus after a click, so the focus alone does not say
// whose a key is: the control's only if it was reached by Tab, or is being typed in.

const CLICKER = ["pagedown", "pageup"];
const ARROWS = ["arrowleft", "arrowright"];
const MODIFIERS = ["shift", "control", "alt", "meta", "capslock"];
const FIELD = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
const WITHOUT_ARROWS = "body, a, summary, [type=checkbox], button:not([role], .handle), g";
const TYPING_PAUSE = 4000; // ms without a key, after which a clicked field counts as finished

class Keys {
  waiting = []; // presses, until the server has taken them
  sent = 0; // the number of the press that is on its way
  byTab = false; // whether the keyboard, and not the pointer, has led to the focus
  typingUntil = 0;

  constructor() {
    streamlit.onRunChange(() => {
      if (!streamlit.isIdle()) return;
      this.sent = 0; // the run has taken it or, if another page was chosen meanwhile, lost it
      this.send();
    });
    addEventListener("pointerdown", (event) => this.pointed(event), true);
    addEventListener("keydown", (event) => this.anchor.isConnected && this.pressed(event), true);
  }

  mount({ data, parentElement, setTriggerValue }) {
    Object.assign(this, { data, anchor: parentElement, trigger: setTriggerValue });
    this.waiting = this.waiting.filter(({ number }) => number > data.done);
    if (data.done >= this.sent) this.sent = 0;
    this.send();
  }

  // What a press means depends on how many steps the page has, so it waits until that is drawn.
  // A page without steps is not waited for, since Evaluate can take long.
  send() {
    if (!this.waiting.length || this.sent || (this.data.reveals && !streamlit.isIdle())) return;
    if (!this.anchor.isConnected) {
      this.waiting = []; // presenting has ended
      return;
    }
    this.sent = this.waiting[0].number;
    this.trigger("press", this.waiting[0]);
  }

  pointed({ target }) {
    this.byTab = false;
    const control = target.closest("label")?.control ?? target;
    this.typingUntil = control.matches(FIELD) ? Infinity : 0;
  }

  pressed(event) {
    const key = event.key?.toLowerCase();
    if (MODIFIERS.includes(key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.isPresenters(key, event)) return this.follow(key);
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return; // a thumb that rests on the clicker would run through the course
    // A field hands in its text as it loses the focus, and a clicked control would show its ring.
    if (!this.byTab || event.target.matches(FIELD)) event.target.blur();
    this.waiting.push({ key, number: this.data.done + this.waiting.length + 1 });
    this.send();
  }

  isPresenters(key, { target, isComposing, keyCode }) {
    if (isComposing || keyCode === 229) return false; // the key belongs to an input method
    if (CLICKER.includes(key)) return true;
    if (key !== "h" && !ARROWS.includes(key)) return false;
    if (target.matches("[role=combobox]")) return !this.byTab && target.ariaExpanded !== "true";
    if (target.matches(FIELD)) return this.data.reveals && performance.now() > this.typingUntil;
    if (!this.byTab) return true;
    return key === "h" ? !target.matches("select") : target.matches(WITHOUT_ARROWS);
  }

  // Enter finishes a field, even though the focus goes on to the cell below.
  follow(key) {
    if (key === "tab") this.byTab = true;
    if (key === "enter" || key === "escape") this.typingUntil = 0;
    else this.typingUntil = this.byTab ? Infinity : performance.now() + TYPING_PAUSE;
  }
}

export default function (component) {
  window.bayesKeys ??= new Keys();
  window.bayesKeys.mount(component);
  const release = ({ target }) => {
    // A list would go on showing its caret to the room.
    if (target.closest("[role=option]")) setTimeout(() => document.activeElement.blur(), 100);
  };
  document.addEventListener("pointerup", release, true);
  return () => document.removeEventListener("pointerup", release, true);
}
