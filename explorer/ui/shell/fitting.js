// Makes the type as large as the window allows. Everything is measured in rem, so all follows.
// Within one view the type only shrinks, and never during a drag, so that the page holds still.

const STEP = 0.5; // pixels

class Fitter {
  root = document.documentElement;
  app = document.querySelector(".stApp");
  sizes = new ResizeObserver(() => this.soon());

  constructor() {
    const runs = new MutationObserver(() => this.soon());
    runs.observe(this.app, { attributeFilter: ["data-test-script-state"] });
    addEventListener("resize", () => this.afresh());
    addEventListener("pointerdown", () => this.hold(true), true);
    addEventListener("pointerup", () => this.hold(false), true);
    addEventListener("pointercancel", () => this.hold(false), true);
  }

  mount({ data: view, parentElement }) {
    const isNew = view !== this.view || !this.anchor.isConnected;
    Object.assign(this, { view, anchor: parentElement });
    this.main = parentElement.closest("[data-testid=stMain]");
    this.sizes.disconnect();
    this.sizes.observe(parentElement.closest("[data-testid=stMainBlockContainer]"));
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

  get overflows() {
    return this.main.scrollHeight > this.main.clientHeight;
  }

  fit() {
    // During a run, parts of the last page still stand beside those of the next.
    const isAtRest = this.app.dataset.testScriptState === "notRunning" && !this.isHeld;
    if (!this.anchor.isConnected || !isAtRest) return;
    if (this.isFresh) this.root.style.removeProperty("--type");
    this.isFresh = false;
    if (!this.overflows) return;
    const style = getComputedStyle(this.root);
    const start = parseFloat(style.fontSize);
    const least = parseFloat(style.getPropertyValue("--least-type"));
    // A page that must be scrolled anyway keeps its large type.
    if (start <= least || !this.fitsAt(least)) return this.fitsAt(start);
    let size = start - STEP;
    while (size > least && !this.fitsAt(size)) size -= STEP;
    this.fitsAt(Math.max(size, least));
  }

  fitsAt(size) {
    this.root.style.setProperty("--type", `${size}px`);
    return !this.overflows;
  }
}

export default function (component) {
  window.bayesFitter ??= new Fitter();
  window.bayesFitter.mount(component);
}
