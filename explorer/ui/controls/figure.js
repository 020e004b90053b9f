// Draws a Plotly figure in place, in the colours of the current theme. Shared by plot and plane.
const BASE_FONT_SIZE = 13; // pixels
const SCENE_ASPECT = 1.35; // width over height, at which a 3-D scene and its labels just fit

function loadPlotly(address) {
  window.plotlyLoading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = address;
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      window.plotlyLoading = undefined; // so that the next figure tries again
      reject(new Error(`${address} could not be loaded`));
    };
    document.head.append(script);
  });
  return window.plotlyLoading;
}

// A shape with an outline has only points in its path, and the outline is drawn around each.
function outlined({ outline, ...shape }) {
  if (!outline) return shape;
  const around = (_, x, y) => {
    const corners = outline.map(([dx, dy]) => [Number(x) + dx, Number(y) + dy]);
    return `M${corners.join("L")}Z`;
  };
  return { ...shape, path: shape.path.replace(/M(.*?),(.*?)Z/g, around) };
}

class Drawing {
  constructor(parent, drawn = () => {}) {
    this.element = parent.appendChild(document.createElement("div"));
    this.element.className = "plot";
    this.element.role = "img";
    this.drawn = drawn;
    // Measuring forces a layout, so it is done when the size or theme changes, and not per figure.
    const redraw = () => {
      const { color, fontFamily: family, fontSize } = getComputedStyle(this.element);
      const font = { color, family, size: parseFloat(fontSize) * 0.87 };
      this.look = { width: this.element.clientWidth, height: this.element.clientHeight, font };
      if (this.data) this.show(this.data);
    };
    this.resizes = new ResizeObserver(redraw);
    this.resizes.observe(this.element);
    // The style sheet gives the colour a transition, which tells us of a change of theme.
    this.element.addEventListener("transitionend", redraw);
  }

  async show(data) {
    this.data = data;
    this.element.ariaLabel = data.alt; // now, since Plotly may be slow to load
    const Plotly = window.Plotly ?? (await loadPlotly(data.library));
    const { figure, interactive } = this.data; // the newest, which may have come during the wait
    if (!this.look?.width) return;
    const state = JSON.stringify(this.look) + figure;
    if (state === this.state) return;
    this.state = state;
    const { color, size } = this.look.font;
    const themed = figure.replaceAll('"currentColor"', `"${color}"`);
    const { data: traces, layout } = JSON.parse(themed);
    layout.shapes &&= layout.shapes.map(outlined);
    if (layout.margin) {
      // The margins hold the axes' labels, so they grow with the font.
      const growth = Math.max(1, size / BASE_FONT_SIZE);
      layout.margin.l *= growth;
      layout.margin.b *= growth;
    }
    if (layout.scene) {
      // The camera's field of view is vertical, so move it back when the picture is narrow.
      const zoomOut = Math.max(1, (SCENE_ASPECT * this.look.height) / this.look.width);
      for (const axis of "xyz") layout.scene.camera.eye[axis] *= zoomOut;
    }
    const look = { ...this.look, paper_bgcolor: "#0000", plot_bgcolor: "#0000" };
    const config = { staticPlot: !interactive, displayModeBar: false };
    await Plotly.react(this.element, traces, { ...look, ...layout }, config);
    this.drawn();
  }

  // Frees the plot once its element is removed. Streamlit also calls this on a mere re-render.
  release() {
    setTimeout(() => {
      if (this.element.isConnected) return;
      this.resizes.disconnect();
      window.Plotly?.purge(this.element);
    });
  }
}
