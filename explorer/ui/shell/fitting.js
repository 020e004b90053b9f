// Uses streamlit.js.
// Makes the type as large as the window allows. Everything is measured in rem, so all follows.
// Within one view the type only shrinks, and never during a drag, so that the page holds still.

const STEP = 0.5; // pixels
const GOALS = ["isWhole", "isLowEnough", "showsEveryRow"];

function isNarrowEnough(box) {
  return box.scrollWidth <= box.clientWidth;
}

// Puts the end of a reveal in the place of its present step, for measuring. It is never painted.
function showWhole({ parentElement: part, dataset }) {
  const whole = part.cloneNode();
  whole.innerHTML = dataset.whole;
  part.after(whole);
  part.style.position = "fixed";
  return () => {
    whole.remove();
    part.style.position = "";
  };
}

// Trying a smaller type would scroll a box back toward its start.
function keepPlace(box) {
  const { scrollLeft, scrollTop } = box;
  return () => Object.assign(box, { scrollLeft, scrollTop });
}

class Fitter {
  root = document.documentElement;
  sizes = new ResizeObserver(() => this.soon());

  constructor() {
    streamlit.onRunChange(() => this.soon());
    addEventListener("resize", () => this.afresh());
    addEventListener("pointerdown", () => this.hold(true), true);
    addEventListener("pointerup", () => this.hold(false), true);
    addEventListener("pointercancel", () => this.hold(false), true);
  }

  mount({ data: view, parentElement }) {
    const isNew = view !== this.view || !this.anchor.isConnected;
    Object.assign(this, { view, anchor: parentElement });
    this.main = streamlit.main();
    this.sizes.disconnect();
    this.sizes.observe(streamlit.mainContent());
    if (isNew) this.afresh();
  }

  afresh() {
    this.isFresh = true;
    this.soon();
  }

  hold(isHeld) {
    this.isHeld = isHeld;
    this.soon();
  }

  soon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.fit());
  }

  get isLowEnough() {
    return this.main.scrollHeight <= this.main.clientHeight;
  }

  // A wide table or trellis scrolls in a box of its own.
  get isWhole() {
    return this.isLowEnough && [...this.main.querySelectorAll(".bx .scroll")].every(isNarrowEnough);
  }

  // So do the rows, whose last one is only a place to type.
  get showsEveryRow() {
    return [...this.main.querySelectorAll(".grid .sheet")].every((sheet) => {
      const last = [...sheet.querySelectorAll("tbody tr:not(.new)")].at(-1);
      const end = (last?.getBoundingClientRect().bottom ?? 0) + sheet.scrollTop;
      const edge = Math.min(sheet.getBoundingClientRect().bottom, innerHeight - this.main.scrollTop);
      return isNarrowEnough(sheet) && end <= edge;
    });
  }

  fit() {
    // During a run, parts of the last page still stand beside those of the next.
    const isAtRest = streamlit.isIdle() && !this.isHeld;
    if (!this.anchor.isConnected || !isAtRest) return;
    if (this.isFresh) {
      this.root.style.removeProperty("--type");
      this.widenTable(false);
    }
    this.isFresh = false;
    const places = [this.main, ...this.main.querySelectorAll(".grid .sheet")].map(keepPlace);
    const putBack = [...this.main.querySelectorAll("template[data-whole]")].map(showWhole);
    if (!(this.isWhole && this.showsEveryRow)) this.shrink();
    for (const undo of [...putBack, ...places]) undo();
  }

  shrink() {
    const style = getComputedStyle(this.root);
    const start = parseFloat(style.fontSize);
    const least = Math.min(start, parseFloat(style.getPropertyValue("--least-type")));
    this.setType(least);
    // The most that any size achieves. What must be scrolled anyway keeps its large type.
    const goals = this.mostGoals();
    let size = start;
    this.setType(size);
    while (!goals.every((goal) => this[goal]) && size > least) {
      size = Math.max(least, size - STEP);
      this.setType(size);
    }
  }

  // The table takes width from the working only if all of it then shows, and nothing is lost.
  mostGoals() {
    const [usual, widened] = [false, true].map((isWide) => {
      this.widenTable(isWide);
      return GOALS.filter((goal) => this[goal]);
    });
    const helps = widened.length > usual.length;
    this.widenTable(helps);
    return helps ? widened : usual;
  }

  widenTable(isWide) {
    this.root.classList.toggle("wide-table", isWide);
  }

  setType(size) {
    this.root.style.setProperty("--type", `${size}px`);
  }
}

export default function (component) {
  window.bayesFitter ??= new Fitter();
  window.bayesFitter.mount(component);
}
