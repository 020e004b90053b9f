// Uses streamlit.js.
// Chooses the largest root font size at which the page fits the window. All sizes are in rem, so
// they scale with it. Within one view the font only shrinks, and never during a drag, so that the
// page holds still.

const FONT_STEP = 0.5; // pixels
const GOALS = ["fitsWithoutScrolling", "fitsVertically", "showsEveryRow"];

function fitsHorizontally(box) {
  return box.scrollWidth <= box.clientWidth;
}

// Temporarily replaces a partly revealed answer by the full one, to measure it. Returns the
// function that undoes this, which runs before anything is painted.
function swapInFullAnswer({ parentElement: part, dataset }) {
  const whole = part.cloneNode();
  whole.innerHTML = dataset.whole;
  part.after(whole);
  part.style.position = "fixed";
  return () => {
    whole.remove();
    part.style.position = "";
  };
}

// Returns a function that restores a box's scroll position, which trying a smaller font resets.
function saveScroll(box) {
  const { scrollLeft, scrollTop } = box;
  return () => Object.assign(box, { scrollLeft, scrollTop });
}

class Fitter {
  root = document.documentElement;
  resizeObserver = new ResizeObserver(() => this.scheduleFit());

  constructor() {
    streamlit.onRunChange(() => this.scheduleFit());
    addEventListener("resize", () => this.restart());
    addEventListener("pointerdown", () => this.setPointerDown(true), true);
    addEventListener("pointerup", () => this.setPointerDown(false), true);
    addEventListener("pointercancel", () => this.setPointerDown(false), true);
  }

  mount({ data: view, parentElement }) {
    const isNew = view !== this.view || !this.anchor.isConnected;
    Object.assign(this, { view, anchor: parentElement });
    this.main = streamlit.main();
    this.resizeObserver.disconnect();
    this.resizeObserver.observe(streamlit.mainContent());
    if (isNew) this.restart();
  }

  restart() {
    this.isFresh = true;
    this.scheduleFit();
  }

  setPointerDown(isPointerDown) {
    this.isPointerDown = isPointerDown;
    this.scheduleFit();
  }

  scheduleFit() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.fit());
  }

  get fitsVertically() {
    return this.main.scrollHeight <= this.main.clientHeight;
  }

  // A wide table or trellis scrolls in a box of its own.
  get fitsWithoutScrolling() {
    return this.fitsVertically && [...this.main.querySelectorAll(".bx .scroll")].every(fitsHorizontally);
  }

  // The table editor also scrolls by itself. Its blank last row need not be visible.
  get showsEveryRow() {
    return [...this.main.querySelectorAll(".grid .sheet")].every((sheet) => {
      const last = [...sheet.querySelectorAll("tbody tr:not(.new)")].at(-1);
      const end = (last?.getBoundingClientRect().bottom ?? 0) + sheet.scrollTop;
      const edge = Math.min(sheet.getBoundingClientRect().bottom, innerHeight - this.main.scrollTop);
      return fitsHorizontally(sheet) && end <= edge;
    });
  }

  fit() {
    // Wait for the rerun to end, since until then the old page's elements are still there.
    const isIdle = streamlit.isIdle() && !this.isPointerDown;
    if (!this.anchor.isConnected || !isIdle) return;
    if (this.isFresh) {
      this.root.style.removeProperty("--type");
      this.widenTable(false);
    }
    this.isFresh = false;
    const restoreScrolls = [this.main, ...this.main.querySelectorAll(".grid .sheet")].map(saveScroll);
    const restoreAnswers = [...this.main.querySelectorAll("template[data-whole]")].map(swapInFullAnswer);
    if (!(this.fitsWithoutScrolling && this.showsEveryRow)) this.shrink();
    for (const undo of [...restoreAnswers, ...restoreScrolls]) undo();
  }

  shrink() {
    const style = getComputedStyle(this.root);
    const start = parseFloat(style.fontSize);
    const least = Math.min(start, parseFloat(style.getPropertyValue("--least-type")));
    this.setFontSize(least);
    // Aim only for goals that the smallest font meets. A page that must scroll keeps its large
    // font.
    const goals = this.reachableGoals();
    let size = start;
    this.setFontSize(size);
    while (!goals.every((goal) => this[goal]) && size > least) {
      size = Math.max(least, size - FONT_STEP);
      this.setFontSize(size);
    }
  }

  // Returns the goals that are met at this font size, after widening the table if that meets more.
  reachableGoals() {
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

  setFontSize(size) {
    this.root.style.setProperty("--type", `${size}px`);
  }
}

export default function (component) {
  window.bayesFitter ??= new Fitter();
  window.bayesFitter.mount(component);
}
