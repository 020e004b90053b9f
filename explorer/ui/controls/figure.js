// Draws a Plotly figure in place, in the colours of the current theme. Shared by plot and plane.
function plotly(address) {
  return (window.plotlyLoading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => reject((window.plotlyLoading = undefined));
    document.head.append(script);
  }));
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
    const Plotly = window.Plotly ?? (await plotly(data.library));
    const { element } = this;
    const { figure, alt, interactive } = this.data;
    if (!this.look?.width) return;
    const { color } = this.look.font;
    const state = JSON.stringify(this.look) + figure;
    if (state === this.state) return;
    this.state = state;
    element.ariaLabel = alt;
    const { data: traces, layout } = JSON.parse(figure.replaceAll('"currentColor"', `"${color}"`));
    // The margins hold the axes' labels, so they grow with the type, which is usually 13 px.
    for (const side of layout.margin ? "lb" : "") layout.margin[side] *= Math.max(1, this.look.font.size / 13);
    const look = { ...this.look, paper_bgcolor: "#0000", plot_bgcolor: "#0000" };
    const config = { staticPlot: !interactive, displayModeBar: false };
    await Plotly.react(element, traces, { ...look, ...layout }, config);
    this.drawn();
  }

  // Streamlit may call this for a new rendering too, so it waits to see the element go.
  release() {
    setTimeout(() => {
      if (this.element.isConnected) return;
      this.resizes.disconnect();
      window.Plotly?.purge(this.element);
    });
  }
}
